/* Writing moves in standard algebraic notation, and games in PGN. */
#include "lang/chess_notation.h"

#include "lang/chess_written.h"
#include "lang/fen.h"

#include <stdio.h>
#include <string.h>

enum { SAN_BYTES = 8, PGN_COLUMNS = 79 };

static const char kind_letters[] = "PNBRQK";

/* As much of a piece's square as tells it from the others that could make the move. */
static char *put_departure(char *out, const ChessPosition *position, ChessMove move) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint64_t alike = position->kinds[chess_kind_at(position, move.from)] & ~bit_at(move.from);
    uint32_t count = chess_moves_between(position, alike, bit_at(move.to % SQUARES), moves);
    uint64_t rivals = 0;
    for (uint32_t i = 0; i < count; i++)
        rivals |= bit_at(moves[i].from);
    bool shares_file = rivals & squares_of_file(move.from % 8U);
    if (rivals && (!shares_file || rivals & squares_of_rank(move.from / 8U)))
        *out++ = (char)('a' + move.from % 8);
    if (shares_file)
        *out++ = (char)('1' + move.from / 8);
    return out;
}

static char *put_plain_move(char *out, const ChessPosition *position, ChessMove move) {
    ChessKind kind = chess_kind_at(position, move.from);
    bool captures = victim_of_move(position, move) != NO_SQUARE;
    if (kind != PAWN) {
        *out++ = kind_letters[kind];
        out = put_departure(out, position, move);
    } else if (captures) {
        *out++ = (char)('a' + move.from % 8);
    }
    if (captures)
        *out++ = 'x';
    *out++ = (char)('a' + move.to % 8);
    *out++ = (char)('1' + move.to / 8);
    if (move.promotion != PAWN) {
        *out++ = '=';
        *out++ = kind_letters[move.promotion];
    }
    return out;
}

static bool has_no_move(const ChessPosition *position) {
    ChessMove moves[MAX_CHESS_MOVES];
    return chess_legal_moves(position, moves) == 0;
}

/* `out` has room for SAN_BYTES. */
static void put_san(char *out, const ChessPosition *position, ChessMove move) {
    unsigned castles = castling_of_move(position, move);
    if (castles)
        out += snprintf(out, SAN_BYTES, "%s", castles == CASTLES_SHORT ? "O-O" : "O-O-O");
    else
        out = put_plain_move(out, position, move);
    ChessPosition after = chess_after(position, move);
    if (chess_in_check(&after, after.to_move))
        *out++ = has_no_move(&after) ? '#' : '+';
    *out = '\0';
}

const char *write_san(Arena *arena, const ChessPosition *position, ChessMove move) {
    char san[SAN_BYTES];
    put_san(san, position, move);
    return arena_string(arena, san, strlen(san));
}

typedef struct MoveWriter {
    Text *text;
    size_t column, columns;
} MoveWriter;

static void add_word(MoveWriter *writer, const char *word, bool spaced) {
    size_t length = strlen(word);
    if (writer->column + spaced + length > writer->columns) {
        text_add(writer->text, "\n");
        writer->column = 0;
    } else if (spaced && writer->column > 0) {
        text_add(writer->text, " ");
        writer->column++;
    }
    text_add(writer->text, word);
    writer->column += length;
}

/* Black's move has a number only where it `resumes` the play. */
static void add_move(MoveWriter *writer, const char *opening, const ChessPosition *position,
                     ChessMove move, bool resumes) {
    char san[SAN_BYTES];
    char numbered[32];
    put_san(san, position, move);
    (void)snprintf(numbered, sizeof numbered, "%s%u%s %s", opening, (unsigned)position->move_number,
                   position->to_move == WHITE ? "." : "...", san);
    add_word(writer, resumes || position->to_move == WHITE ? numbered : san, true);
}

static void add_line(MoveWriter *writer, ChessPosition position, ChessLine line) {
    for (uint32_t i = 0; i < line.count; i++) {
        add_move(writer, "", &position, line.moves[i], i == 0);
        position = chess_after(&position, line.moves[i]);
    }
}

void add_numbered_moves(Text *text, const ChessPosition *start, ChessLine line) {
    add_line(&(MoveWriter){.text = text, .columns = SIZE_MAX}, *start, line);
}

/* The first choice carries the line on, and the others follow it in brackets. This recurs no
 * deeper than the search that found them. */
static void add_choices(MoveWriter *writer, const char *opening, ChessPosition position,
                        const Variation *choices, uint32_t count) {
    for (bool resumes = true; count > 0 && !writer->text->failed; opening = "") {
        add_move(writer, opening, &position, choices->move, resumes);
        for (uint32_t i = 1; i < count; i++) {
            add_choices(writer, "(", position, &choices[i], 1);
            add_word(writer, ")", false);
        }
        resumes = count > 1;
        position = chess_after(&position, choices->move);
        count = choices->child_count;
        choices = choices->children;
    }
}

static const char *result_of(ChessPosition position, ChessLine line, const Variation *keys,
                             uint32_t key_count) {
    for (uint32_t i = 0; !keys && i < line.count; i++)
        position = chess_after(&position, line.moves[i]);
    for (; keys && key_count > 0; key_count = keys->child_count, keys = keys->children)
        position = chess_after(&position, keys->move);
    if (!has_no_move(&position))
        return "*";
    if (!chess_in_check(&position, position.to_move))
        return "1/2-1/2";
    return position.to_move == WHITE ? "0-1" : "1-0";
}

static void add_tag(Text *text, const char *name, const char *value) {
    text_format(text, "[%s \"", name);
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            text_add(text, "\\");
        text_add_bytes(text, (unsigned char)*value < ' ' ? " " : value, 1);
    }
    text_add(text, "\"]\n");
}

void add_pgn(Text *text, const Puzzle *puzzle, ChessLine line, const Variation *keys,
             uint32_t key_count) {
    const ChessPosition *start = &puzzle->chess->start;
    const char *result = result_of(*start, line, keys, key_count);
    const char *fen = write_fen(text->arena, start);
    if (!fen) {
        text->failed = true;
        return;
    }
    add_tag(text, "Event", puzzle->title ? puzzle->title : "?");
    add_tag(text, "Site", "?");
    add_tag(text, "Date", "????.??.??");
    add_tag(text, "Round", "?");
    add_tag(text, "White", "?");
    add_tag(text, "Black", "?");
    add_tag(text, "Result", result);
    if (strcmp(fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1") != 0) {
        add_tag(text, "SetUp", "1");
        add_tag(text, "FEN", fen);
    }
    text_add(text, "\n");
    MoveWriter writer = {.text = text, .columns = PGN_COLUMNS};
    if (keys)
        add_choices(&writer, "", *start, keys, key_count);
    else
        add_line(&writer, *start, line);
    add_word(&writer, result, true);
    text_add(text, "\n");
}
