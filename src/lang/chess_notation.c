/* Reading a game: the moves in turn, and all that PGN and old books put between them. */
#include "lang/chess_notation.h"

#include "base/utf8.h"
#include "lang/chess_written.h"
#include "lang/fen.h"
#include "lang/reader.h"

#include <string.h>

enum { MAX_QUOTED_CHARACTERS = 40 };

/* A function that takes one is false when the reading is over, with the outcome in `read`. */
typedef struct GameReader {
    Arena *arena;
    const char *text, *at;
    TrackedPosition tracked;
    LIST_OF(ChessMove) moves;
    const char *move_end; /* of the last move in the text */
    bool descriptive;     /* that move was */
    bool tagged, copying, ended;
    GameRead read;
} GameReader;

/* A copy that is safe to print, with the same number of bytes. */
static char *printable(Arena *arena, const char *text, size_t length) {
    char *copy = arena_string(arena, text, length);
    for (size_t i = 0; copy && i < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(copy + i, length - i, &character);
        if (size == 0 || character == 0x7f)
            copy[i] = '?';
        else if (character < ' ')
            copy[i] = strchr("\t\r\n", copy[i]) ? ' ' : '?';
        i += MAX(size, 1);
    }
    return copy;
}

static bool fail(GameReader *reader, const char *at, size_t length, const char *message) {
    const char *line = reader->text;
    uint32_t number = 1;
    for (const char *next = line; next < at; next++)
        if (*next == '\n' || (*next == '\r' && next[1] != '\n')) {
            line = next + 1;
            number++;
        }
    size_t before = (size_t)(at - line);
    size_t after = strcspn(at, "\r\n");
    reader->read.status = LF_ERROR;
    reader->read.error = (Diagnostic){
        .place = {number, (uint32_t)utf8_count(line, before) + 1},
        .width = (uint32_t)MAX(utf8_count(at, MIN(length, after)), 1),
        .message = message,
        .line_text = printable(reader->arena, line, before + after),
    };
    return false;
}

static bool fail_unreadable(GameReader *reader) {
    const char *at = reader->at;
    size_t length = utf8_offset(at, MAX(strcspn(at, " \t\r\n;,"), 1), MAX_QUOTED_CHARACTERS);
    const char *word = printable(reader->arena, at, length);
    return word && fail(reader, at, length,
                        arena_format(reader->arena,
                                     "cannot read a move at '%s'; write moves like Nf3, g1-f3, "
                                     "Kt-KB3 or Kt to KB 3rd",
                                     word));
}

static bool fail_second_game(GameReader *reader, const char *at) {
    return fail(reader, at, strcspn(at, " \t"),
                "the game has ended, and a second begins here; give one game at a time");
}

static bool fail_ambiguous(GameReader *reader, const char *start, const char *written,
                           const ChessMove *moves, uint32_t count) {
    Text message = {.arena = reader->arena};
    text_format(&message, "'%s' is ambiguous: it may be ", written);
    for (uint32_t i = 0; i < count; i++) {
        const char *san = write_san(reader->arena, &reader->tracked.position, moves[i]);
        if (!san)
            return false;
        text_format(&message, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", san);
    }
    return fail(reader, start, (size_t)(reader->at - start), text_string(&message));
}

/* Plays the move whose text runs from `start` to where the reader is. */
static bool play(GameReader *reader, const char *start, const WrittenMove *move) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = chess_moves_meant(&reader->tracked, move, moves);
    if (count == 1) {
        chess_track_move(&reader->tracked, moves[0]);
        return LIST_ADD(reader->arena, reader->moves, moves[0]);
    }
    const char *written = printable(reader->arena, start, (size_t)(reader->at - start));
    if (!written)
        return false;
    if (count > 1)
        return fail_ambiguous(reader, start, written, moves, count);
    const ChessPosition *position = &reader->tracked.position;
    const char *cause = chess_why_illegal(reader->arena, &reader->tracked, move);
    if (!cause)
        return false;
    reader->read.status = LF_ILLEGAL;
    reader->read.illegal_move = written;
    reader->read.reason =
        arena_format(reader->arena, "Move %u for %s, %s: %s.", (unsigned)position->move_number,
                     position->to_move == WHITE ? "White" : "Black", written, cause);
    return false;
}

/* Plays the mirror image of the last move. */
static bool play_copy(GameReader *reader, const char *start) {
    if (reader->moves.count == 0)
        return fail(reader, start, (size_t)(reader->at - start), "there is no move yet to copy");
    ChessMove last = reader->moves.at[reader->moves.count - 1];
    WrittenMove copy = any_chess_move();
    copy.mover.kind =
        last.promotion != PAWN ? PAWN : chess_kind_at(&reader->tracked.position, last.to);
    copy.mover.squares = bit_at(last.from ^ 56U);
    copy.to = bit_at(last.to ^ 56U);
    copy.promotion = last.promotion;
    return play(reader, start, &copy);
}

static bool read_move(GameReader *reader) {
    const char *start = reader->at;
    WrittenMove move;
    bool ditto = chess_take_word(&reader->at, "ditto|same|the same");
    if (!ditto && !chess_take_move(&reader->at, reader->tracked.position.to_move, &move))
        return fail_unreadable(reader);
    if (reader->ended)
        return fail_second_game(reader, start);
    reader->move_end = reader->at;
    if (ditto)
        return reader->copying || play_copy(reader, start);
    reader->descriptive = move.descriptive;
    return play(reader, start, &move) && (!reader->copying || play_copy(reader, start));
}

/* The men and the side to move must agree. The rest of a FEN is too often left to chance. */
static bool check_fen_tag(GameReader *reader, const char *value, size_t length) {
    const char *fen = write_fen(reader->arena, &reader->tracked.position);
    if (!fen)
        return false;
    const char *men = value + strspn(value, " /");
    size_t size = strcspn(fen, " ");
    if (strncmp(men, fen, size) == 0) {
        const char *side = men + size + strspn(men + size, " /");
        if (*side == '"' || lower_case(*side) == fen[size + 1])
            return true;
    }
    return fail(reader, value, length,
                arena_format(reader->arena,
                             "the game begins from another position than the puzzle, which "
                             "begins from %s",
                             fen));
}

static bool read_tag(GameReader *reader) {
    const char *start = reader->at;
    if (reader->ended || reader->moves.count > 0)
        return fail_second_game(reader, start);
    const char *at = start + 1;
    bool is_fen = chess_take_word(&at, "fen");
    at += strcspn(at, "\"]\r\n");
    bool quoted = chess_take_sign(&at, "\"");
    const char *value = at;
    while (quoted && !strchr("\"\r\n", *at))
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\') ? 2 : 1;
    size_t length = (size_t)(at - value);
    at += strcspn(at, "]\r\n");
    if (!quoted || value[length] != '"' || *at != ']')
        return fail(reader, start, (size_t)(at - start), "a tag is written [Name \"value\"]");
    reader->at = at + 1;
    reader->tagged = true;
    return !is_fen || check_fen_tag(reader, value, length);
}

static bool skip_comment(GameReader *reader) {
    const char *end = strchr(reader->at, '}');
    if (!end)
        return fail(reader, reader->at, 1, "this comment has no closing '}'");
    reader->at = end + 1;
    return true;
}

static bool begins_line(const GameReader *reader) {
    return reader->at == reader->text || reader->at[-1] == '\n' || reader->at[-1] == '\r';
}

/* In PGN a semicolon begins a comment, and in a book it parts the moves. */
static void skip_semicolon(GameReader *reader) {
    const char *next = chess_past_space(reader->at + 1);
    WrittenMove move;
    bool parts = reader->descriptive || (!reader->tagged && reader->move_end &&
                                         (reader->at == reader->move_end || is_digit(*next) ||
                                          chess_take_move(&next, WHITE, &move)));
    reader->at += parts && !begins_line(reader) ? 1 : strcspn(reader->at, "\r\n");
}

static bool skip_variation(GameReader *reader) {
    const char *start = reader->at;
    size_t depth = 0;
    do {
        char sign = *reader->at;
        if (!sign)
            return fail(reader, start, 1, "this variation has no closing ')'");
        if (sign == '{') {
            if (!skip_comment(reader))
                return false;
        } else if (sign == ';' && reader->tagged) {
            skip_semicolon(reader);
        } else {
            depth = depth + (sign == '(') - (sign == ')');
            reader->at++;
        }
    } while (depth > 0);
    return true;
}

static bool take_result(const char **at) {
    const char *next = *at;
    if (chess_take_sign(at, "*") ||
        chess_take_word(at, "resigns|white resigns|black resigns|drawn|draw"))
        return true;
    const char *other = chess_take_sign(&next, "1/2|½") ? "1/2|½"
                        : chess_take_sign(&next, "1")   ? "0"
                        : chess_take_sign(&next, "0")   ? "1"
                                                        : NULL;
    if (!other || !chess_take_dash(&next) || !chess_take_sign(&next, other))
        return false;
    *at = next;
    return true;
}

/* A move number, or a glyph such as $14. Numbers are not checked, since helpmates count from
 * Black's move. */
static bool take_number(const char **at) {
    const char *digits = *at + (**at == '$');
    const char *end = digits + strspn(digits, "0123456789");
    const char *next = end;
    if (end == digits || chess_take_dash(&next))
        return false;
    *at = end + (*end == ')');
    return true;
}

static bool read_item(GameReader *reader) {
    const char *start = reader->at;
    switch (*start) {
    case '[':
        return read_tag(reader);
    case '{':
        return skip_comment(reader);
    case '(':
        return skip_variation(reader);
    case ';':
        skip_semicolon(reader);
        return true;
    default:
        break;
    }
    if (*start == '%' && begins_line(reader)) {
        reader->at += strcspn(start, "\r\n");
    } else if (take_result(&reader->at)) {
        reader->ended = true;
    } else if (chess_take_word(&reader->at, "copying|black copies white|black copies")) {
        if (reader->moves.count > 0)
            return fail(reader, start, (size_t)(reader->at - start),
                        "this must come before the first move; for one move, write 'ditto'");
        (void)chess_take_sign(&reader->at, ":|;");
        reader->copying = true;
    } else if (!chess_take_sign(&reader->at, ".|,|…|!|?") && !take_number(&reader->at)) {
        return read_move(reader);
    }
    return true;
}

GameRead read_game(Arena *arena, const ChessPosition *start, const char *text) {
    (void)chess_take_sign(&text, "\ufeff");
    GameReader reader = {.arena = arena,
                         .text = text,
                         .at = text,
                         .tracked = chess_track_from(start),
                         .read.status = LF_SOLVED};
    do
        reader.at = chess_past_space(reader.at);
    while (*reader.at && read_item(&reader));
    if (arena->failed)
        return (GameRead){0};
    reader.read.line = (ChessLine){reader.moves.count, reader.moves.at};
    reader.read.end = reader.tracked.position;
    return reader.read;
}
