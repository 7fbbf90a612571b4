/* In a picture `#` is a missing cell and any word may be a piece, so a comment or an indented
 * statement would be read as a row. This file tells them from real rows by how they look. */
#include "lang/layout.h"

#include "base/utf8.h"

#include <string.h>

/* `#top` in a picture without spaces could be four cells; fewer letters than this always are. */
enum { SHORTEST_UNSPACED_COMMENT = 3 };

/* One row, parted at its last `#` that is followed by no sign of a cell. */
typedef struct Row {
    Span first_word, tail;
    uint32_t width, head_width; /* in words: of the whole row, and of what precedes the tail */
    bool head_has_prose, tail_has_prose;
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
        if (is_prose(word))
            *(row.tail.line ? &row.tail_has_prose : &row.head_has_prose) = true;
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

/* Whether the tail is nothing but letters and blanks after its `#`, as in "# top row". */
static bool is_phrase(Span tail) {
    uint32_t prose_words = 0;
    Span rest = span_from(tail, 1);
    for (Span word = span_take_word(&rest); word.length > 0; word = span_take_word(&rest)) {
        if (is_cell_sign(word))
            return false;
        prose_words += is_prose(word);
    }
    return prose_words > 0;
}

/* Whether the text speaks of the word anywhere but after a `#` or in free text: then it is a name.
 */
static bool is_used_as_name(const ParseInput *input, Span word) {
    bool in_prose = false;
    for (size_t at = 0; at + word.length <= input->length; at++) {
        const char *text = input->text + at;
        if (at == 0 || text[-1] == '\n' || text[-1] == '\r') {
            Line line = {.text = text,
                         .length = (uint32_t)MIN(input->length - at, sizeof "source")};
            Span rest = span_of_line(&line);
            Span keyword = span_take_word(&rest);
            in_prose =
                span_is(keyword, "title") || span_is(keyword, "note") || span_is(keyword, "source");
        }
        in_prose = in_prose || *text == '#';
        if (!in_prose && at > 0 && is_blank(text[-1]) &&
            memcmp(text, span_text(word), word.length) == 0 &&
            (at + word.length == input->length || !is_name_byte(text[word.length])))
            return true;
    }
    return false;
}

static bool ends_in_a_name(const Reader *reader, Span tail) {
    Span last = tail;
    for (Span word = span_take_word(&tail); word.length > 0; word = span_take_word(&tail))
        if (is_prose(word))
            last = word;
    return last.length <= MAX_NAME_BYTES && is_used_as_name(reader->input, last);
}

static bool refuse_comment(Reader *reader, Span span) {
    return FAIL(reader, span,
                "a comment cannot stand among a picture's rows, where '#' is a missing cell; move "
                "it above the statement, or write '-' if a missing cell is meant");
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
        has_long_names = has_long_names || row.head_has_prose;
    }
    for (uint32_t i = 0; i < count; i++) {
        Row row = measure(&rows[i], spaced);
        bool sticks_out = spaced ? row.width != width : row.width > width;
        bool is_only_prose = spaced && !has_long_names;
        if (rows[i].begins_with_keyword &&
            (sticks_out || (is_only_prose && span_is(row.first_word, "and"))))
            return FAIL(reader, row.first_word,
                        "'%.*s' is indented, so it would be a row of the picture; begin it at the "
                        "left margin",
                        SPAN_ARGUMENTS(row.first_word));
        if (!row.tail_has_prose)
            continue;
        /* Where every row has a `#` before its long names, no row shows the true width. */
        bool all_alike = row.width == measure(&rows[i == 0 ? count - 1 : 0], spaced).width;
        if (sticks_out && !all_alike)
            return refuse_comment(reader, row.tail);
        if (is_only_prose && is_phrase(row.tail)) {
            if (!ends_in_a_name(reader, row.tail))
                return refuse_comment(reader, row.tail);
            has_long_names = true;
        }
    }
    return true;
}
