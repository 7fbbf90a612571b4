/* In a picture `#` is a missing cell and any word may be a piece, so a comment or an indented
 * statement would be read as a row. This file tells them from real rows by how they look. */
#include "lang/layout.h"

#include "base/utf8.h"

#include <string.h>

/* `#top` in a picture without spaces could be four cells; fewer letters than this always are. */
enum { SHORTEST_UNSPACED_COMMENT = 3 };
enum { MOST_LOOKS_FOR_NAMES = 4 };

/* One row. Its tail runs from the last `#` before any prose, and may be a comment. */
typedef struct Row {
    Span first_word, tail;
    uint32_t width, head_width; /* in words: of the whole row, and of what precedes the tail */
    uint32_t head_prose_words;
    bool tail_has_prose;
} Row;

static bool is_one_character(Span word) {
    return utf8_count(span_text(word), word.length) == 1;
}

static bool is_prose(Span word) {
    uint32_t letters = 0;
    for (uint32_t i = 0; i < word.length; i++)
        letters += is_letter(span_text(word)[i]);
    return letters >= 2;
}

static bool is_cell_sign(Span word) {
    return span_is(word, ".") || span_is(word, "?") || span_is(word, "#");
}

bool comment_looks_like_cells(Span comment) {
    Span rest = span_from(comment, 1);
    for (Span word = span_take_word(&rest); word.length > 0; word = span_take_word(&rest)) {
        bool repeats = memchr(span_text(word), '*', word.length) && *span_text(word) != '*';
        bool is_number = true;
        for (uint32_t i = 0; i < word.length; i++)
            is_number = is_number && (is_digit(span_text(word)[i]) || span_text(word)[i] == '.');
        if (!is_one_character(word) && !is_number && !repeats)
            return false;
    }
    return true;
}

static Row measure_spaced(const Line *line) {
    Span rest = span_of_line(line);
    Row row = {0};
    for (Span word = span_take_word(&rest); word.length > 0; word = span_take_word(&rest)) {
        if (row.width == 0)
            row.first_word = word;
        if (is_cell_sign(word) && !row.tail_has_prose)
            row.tail = NOWHERE;
        if (*span_text(word) == '#' && !row.tail.line) {
            row.tail = span_join(word, rest);
            row.head_width = row.width;
        }
        if (row.tail.line)
            row.tail_has_prose = row.tail_has_prose || is_prose(word);
        else
            row.head_prose_words += is_prose(word);
        row.width++;
    }
    if (!row.tail_has_prose)
        row.head_width = row.width;
    return row;
}

static Row measure_unspaced(const Line *line) {
    Span text = span_trim(span_of_line(line));
    Row row = {.first_word = text, .width = (uint32_t)utf8_count(span_text(text), text.length)};
    uint32_t start = text.length;
    while (start > 0 && span_text(text)[start - 1] >= 'a' && span_text(text)[start - 1] <= 'z')
        start--;
    row.tail_has_prose = start > 0 && span_text(text)[start - 1] == '#' &&
                         text.length - start >= SHORTEST_UNSPACED_COMMENT;
    if (row.tail_has_prose)
        row.tail = span_from(text, start - 1);
    row.head_width = row.width - row.tail.length;
    return row;
}

static Row measure(const Line *line, bool spaced) {
    return spaced ? measure_spaced(line) : measure_unspaced(line);
}

/* Whether the text speaks of the word anywhere but after a `#` or in free text: then it is a name.
 */
static bool is_used_as_name(const Reader *reader, Span word) {
    for (uint32_t i = 0; i < reader->lines.count; i++) {
        Span rest = span_of_line(&reader->lines.at[i]);
        const char *text = span_text(rest);
        Span keyword = span_take_word(&rest);
        if (span_is(keyword, "title") || span_is(keyword, "note") || span_is(keyword, "source"))
            continue;
        for (; *text != '\0' && *text != '#'; text++)
            if (is_blank(*text) && strncmp(text + 1, span_text(word), word.length) == 0 &&
                !is_name_byte(text[1 + word.length]))
                return true;
    }
    return false;
}

static bool is_common_word(Span word) {
    static const char *const common[] = {"the", "this", "these", "is",  "are",  "of",
                                         "to",  "for",  "with",  "row", "here", "comment"};
    for (size_t i = 0; i < LENGTH_OF(common); i++)
        if (span_is(word, common[i]))
            return true;
    return false;
}

/* The word that would show a tail to be prose, unless it is a name; empty if there is none. Among
 * one-letter pieces any long word will do, but among long names only a very common one. */
static Span telltale_word(Span tail, bool among_long_names) {
    Span telltale = NOWHERE;
    Span rest = span_from(tail, 1);
    for (Span word = span_take_word(&rest); word.length > 0; word = span_take_word(&rest)) {
        if (is_common_word(word))
            return word;
        if (is_cell_sign(word))
            return NOWHERE;
        if (!among_long_names && is_prose(word) && word.length <= MAX_NAME_BYTES)
            telltale = word;
    }
    return telltale;
}

static bool refuse_comment(Reader *reader, Span span) {
    return FAIL(reader, span,
                "a comment cannot stand among a picture's rows, where '#' is a missing cell; move "
                "it above the statement, or write '-' if a missing cell is meant");
}

static bool refuse_statement(Reader *reader, Span keyword) {
    return FAIL(reader, keyword,
                "'%.*s' is indented, so it would be a row of the picture; begin it at the left "
                "margin",
                SPAN_ARGUMENTS(keyword));
}

bool picture_check_rows(Reader *reader, const Line *rows, uint32_t count, bool spaced) {
    uint32_t width = 0; /* of the widest row that is beyond suspicion */
    bool has_long_names = false;
    for (uint32_t i = 0; i < count; i++) {
        if (rows[i].text[0] == '#')
            return refuse_comment(reader, span_of_line(&rows[i]));
        Row row = measure(&rows[i], spaced);
        if (rows[i].begins_with_keyword && i > 0)
            continue;
        width = MAX(width, row.head_width);
        has_long_names = has_long_names || row.head_prose_words > 0;
    }
    const Row ends[] = {measure(&rows[0], spaced), measure(&rows[count - 1], spaced)};
    /* Each look for a name reads the whole text, and a few that succeed vouch for the picture. */
    unsigned looks_left = MOST_LOOKS_FOR_NAMES;
    for (uint32_t i = 0; i < count; i++) {
        Row row = measure(&rows[i], spaced);
        /* Where every row has a `#` before its long names, `width` falls short of them all. */
        bool sticks_out =
            (spaced ? row.width != width : row.width > width) && row.width != ends[i == 0].width;
        bool reads_as_and =
            span_is(row.first_word, "and") && row.head_prose_words > 1 && !has_long_names;
        if (rows[i].begins_with_keyword && (sticks_out || reads_as_and))
            return refuse_statement(reader, row.first_word);
        if (row.tail_has_prose && sticks_out)
            return refuse_comment(reader, row.tail);
        Span telltale =
            spaced && row.tail_has_prose ? telltale_word(row.tail, has_long_names) : NOWHERE;
        if (telltale.length == 0 || looks_left == 0)
            continue;
        if (!is_used_as_name(reader, telltale))
            return refuse_comment(reader, row.tail);
        has_long_names = true;
        looks_left--;
    }
    return true;
}
