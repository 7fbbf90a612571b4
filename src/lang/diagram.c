/* Reading FEN as people paste it, and pictures of the board. */
#include "lang/diagram.h"

#include "base/utf8.h"

#include <string.h>

bool diagram_letter(char letter, Value *value) {
    static const char letters[] = FEN_LETTERS;
    const char *found = memchr(letters, letter, sizeof letters - 1);
    if (lower_case(letter) == 's')
        *value = chess_value(letter == 'S' ? WHITE : BLACK, KNIGHT);
    else if (found)
        *value = (Value)(found - letters);
    return found || lower_case(letter) == 's';
}

static bool refuse_letter(Reader *reader, Span rest) {
    uint32_t character = 0;
    Span letter =
        span_part(rest, 0, (uint32_t)utf8_decode(span_text(rest), rest.length, &character));
    return FAIL(reader, letter,
                "'%.*s' is not a chessman: White's are K Q R B N P, Black's are k q r b n p, and "
                "empty squares are a digit or dots",
                SPAN_ARGUMENTS(letter));
}

/* rank = (letter | digit | "." | "?")+ */
static bool read_rank(Reader *reader, Span text, unsigned rank, Diagram *diagram) {
    unsigned file = 0;
    for (uint32_t at = 0; at < text.length; at++) {
        char letter = span_text(text)[at];
        Value value = EMPTY;
        unsigned squares = is_blank(letter) ? 0 : 1;
        if (is_digit(letter) && letter != '0')
            squares = (unsigned)(letter - '0');
        else if (squares > 0 && !diagram_letter(letter, &value))
            return refuse_letter(reader, span_from(text, at));
        for (; squares > 0; squares--, file++) {
            if (file < 8) {
                diagram->values[rank * 8 + file] = value;
                diagram->places[rank * 8 + file] = span_part(text, at, 1);
            }
        }
    }
    return file == 8 ||
           FAIL(reader, text, "rank %u has %u square%s, not 8", rank + 1, file, plural_s(file));
}

static bool check_rank_count(Reader *reader, Span span, unsigned count) {
    return count == 8 ||
           FAIL(reader, span, "the position has %u rank%s, not 8", count, plural_s(count));
}

/* placement = ["/"] rank ("/" rank){7} ["/"] */
static bool read_placement(Reader *reader, Span text, Diagram *diagram) {
    Span rest = span_from(text, *span_text(text) == '/');
    unsigned count = 0;
    for (; rest.length > 0; count++) {
        const char *slash = memchr(span_text(rest), '/', rest.length);
        uint32_t length = slash ? (uint32_t)(slash - span_text(rest)) : rest.length;
        if (count < 8 && !read_rank(reader, span_part(rest, 0, length), 7 - count, diagram))
            return false;
        rest = span_from(rest, length + (slash != NULL));
    }
    return check_rank_count(reader, text, count);
}

static bool read_opening(Reader *reader, Diagram *diagram) {
    static const char men[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    const Line line = {.text = men, .length = sizeof men - 1};
    bool is_read = read_placement(reader, span_of_line(&line), diagram);
    for (unsigned square = 0; square < SQUARES; square++)
        diagram->places[square] = diagram->span;
    diagram->is_opening = true;
    return is_read;
}

static bool read_picture(Reader *reader, const Statement *statement, Diagram *diagram) {
    unsigned count = 0;
    diagram->span = statement->keyword;
    for (uint32_t i = 0; i < statement->body_count; i++) {
        Span row = source_before_comment(span_of_line(&statement->body[i]));
        if (row.length == 0)
            continue;
        if (count == 0)
            diagram->span = row;
        if (count < 8 && !read_rank(reader, row, 7 - count, diagram))
            return false;
        count++;
    }
    return check_rank_count(reader, diagram->span, count);
}

/* Blanks, the underscores of a web address, and what surrounds FEN in a program or in PGN. */
static bool parts_fields(char letter) {
    return strchr(" \t_\"'[]", letter) != NULL;
}

/* It is empty at the end of the text, and at the semicolon that ends an operation of EPD. */
static Span take_field(Span *rest) {
    while (rest->length > 0 && parts_fields(*span_text(*rest)))
        *rest = span_from(*rest, 1);
    Span field = span_part(*rest, 0, 0);
    for (; rest->length > 0 && !parts_fields(*span_text(*rest)) && *span_text(*rest) != ';';
         *rest = span_from(*rest, 1))
        field.length++;
    return field;
}

static bool read_side(Reader *reader, Span field, Diagram *diagram) {
    if (span_is(field, "w") || span_is(field, "white"))
        diagram->to_move = WHITE;
    else if (span_is(field, "b") || span_is(field, "black"))
        diagram->to_move = BLACK;
    else if (memchr(span_text(field), '/', field.length))
        return FAIL(reader, field,
                    "expected the side to move, w or b; the ranks are given only once, in FEN "
                    "without spaces or as a picture");
    else
        return FAIL(reader, field, "the side to move is w or b (or white or black), not '%.*s'",
                    SPAN_ARGUMENTS(field));
    return true;
}

static bool read_castling(Reader *reader, Span field, Diagram *diagram) {
    diagram->castling = field;
    return strspn(span_text(field), FEN_CASTLING "-") >= field.length ||
           FAIL(reader, field, "the castling rights are some of KQkq, or '-', not '%.*s'",
                SPAN_ARGUMENTS(field));
}

static bool read_en_passant(Reader *reader, Span field, Diagram *diagram) {
    const char *name = span_text(field);
    if (span_is(field, "-"))
        return true;
    diagram->en_passant = field;
    return (field.length == 2 && name[0] >= 'a' && name[0] <= 'h' && name[1] >= '1' &&
            name[1] <= '8') ||
           FAIL(reader, field, "the en passant square is one such as e3, or '-', not '%.*s'",
                SPAN_ARGUMENTS(field));
}

/* False if the field is neither a number nor a dash. */
static bool read_counter(Span field, uint16_t *counter) {
    if (field.length == 0 || strspn(span_text(field), "0123456789") < field.length)
        return span_is(field, "-");
    unsigned value = 0;
    for (uint32_t at = 0; at < field.length; at++)
        value = MIN(value * 10 + (unsigned)(span_text(field)[at] - '0'), UINT16_MAX);
    *counter = (uint16_t)value;
    return true;
}

/* The semicolon may lie beyond a `#`, as in "bm Ra8#;". */
static bool begins_operation(Span field) {
    return is_letter(*span_text(field)) &&
           (strchr(span_text(field), ';') || span_is(field, "bm") || span_is(field, "dm"));
}

/* fields = [side [castling [en-passant]] [counter [counter]] operation*] */
static bool read_fields(Reader *reader, Span rest, Diagram *diagram) {
    static bool (*const readers[])(Reader *, Span, Diagram *) = {read_side, read_castling,
                                                                 read_en_passant};
    Span field = take_field(&rest);
    for (size_t i = 0; i < LENGTH_OF(readers) && field.length > 0; i++) {
        if (i > 0 && is_digit(*span_text(field)))
            break;
        if (!readers[i](reader, field, diagram))
            return false;
        field = take_field(&rest);
    }
    if (read_counter(field, &diagram->quiet_plies))
        field = take_field(&rest);
    if (read_counter(field, &diagram->move_number))
        field = take_field(&rest);
    diagram->move_number = MAX(diagram->move_number, 1);
    return field.length == 0 || begins_operation(field) ||
           FAIL(reader, field,
                "unexpected '%.*s': FEN ends with two counters, or with operations such as "
                "'bm Ra8;'",
                SPAN_ARGUMENTS(field));
}

bool diagram_read(Reader *reader, const Statement *statement, Span text, Diagram *diagram) {
    *diagram = (Diagram){.to_move = EITHER_SIDE};
    if (statement->body_count > 0)
        return read_picture(reader, statement, diagram) && read_fields(reader, text, diagram);
    Span field = take_field(&text);
    if (span_is(field, "fen"))
        field = take_field(&text);
    diagram->span = field;
    if (span_is(field, "start") || span_is(field, "startpos"))
        return read_opening(reader, diagram) && read_fields(reader, text, diagram);
    if (!memchr(span_text(field), '/', field.length))
        return FAIL(reader, field,
                    "expected a position: FEN such as '7k/8/6K1/8/8/8/8/R7 w', the word 'start', "
                    "or a picture on indented lines");
    return read_placement(reader, field, diagram) && read_fields(reader, text, diagram);
}
