/* Pictures: splitting rows into words, and finding each word's column. */
#include "lang/layout.h"

#include "base/utf8.h"

#include <string.h>

enum { TAB_STOP = 8, ZERO_WIDTH_JOINER = 0x200d };

/* The size of the first character as a reader sees it: with its accents, or a whole emoji. */
static uint32_t glyph_size(Span text) {
    uint32_t size = 0;
    for (uint32_t previous = ZERO_WIDTH_JOINER; size < text.length;) {
        uint32_t next = 0;
        size_t next_size = utf8_decode(span_text(text) + size, text.length - size, &next);
        if (previous != ZERO_WIDTH_JOINER && character_width(next) > 0)
            break;
        size += (uint32_t)MAX(next_size, 1);
        previous = next;
    }
    return size;
}

/* A formula counts as one character, whatever is in it. */
static uint32_t unit_size(Span text) {
    const char *closing =
        *span_text(text) == '{' ? memchr(span_text(text), '}', text.length) : NULL;
    if (closing)
        return (uint32_t)(closing - span_text(text)) + 1;
    return *span_text(text) == '{' ? text.length : glyph_size(text);
}

static bool any_row_is_spaced(const Line *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Span rest = span_of_line(&rows[i]);
        span_take_word(&rest);
        if (rest.length > 0)
            return true;
    }
    return false;
}

/* row = word+
 * For now each mark is given its text column. */
static bool read_row(Reader *reader, const Line *line, bool spaced, Layout *layout) {
    uint32_t column = 0;
    for (Span rest = span_of_line(line); rest.length > 0;) {
        if (is_blank(*span_text(rest))) {
            column += *span_text(rest) == '\t' ? TAB_STOP - column % TAB_STOP : 1;
            rest = span_from(rest, 1);
            continue;
        }
        Mark mark = {.column = column, .row = layout->rows};
        uint32_t size = 0;
        do {
            size += unit_size(span_from(rest, size));
            column++;
        } while (spaced && size < rest.length && !is_blank(span_text(rest)[size]));
        if (!word_make(reader, span_part(rest, 0, size), &mark.word) ||
            !LIST_ADD(reader->arena, layout->marks, mark))
            return false;
        rest = span_from(rest, size);
    }
    layout->rows++;
    return true;
}

static uint32_t row_length(const Layout *layout, uint32_t first) {
    uint32_t end = first;
    while (end < layout->marks.count && layout->marks.at[end].row == layout->marks.at[first].row)
        end++;
    return end - first;
}

/* The first mark of the first row that differs from the top one, or NULL. */
static const Mark *first_odd_row(const Layout *layout, bool indent_matters) {
    const Mark *marks = layout->marks.at;
    uint32_t length = row_length(layout, 0);
    for (uint32_t first = length; first < layout->marks.count; first += length)
        if (row_length(layout, first) != length ||
            (indent_matters && marks[first].column != marks[0].column))
            return &marks[first];
    return NULL;
}

static bool has_wide_word(const Layout *layout) {
    for (uint32_t i = 0; i < layout->marks.count; i++) {
        Span span = layout->marks.at[i].word.span;
        if (glyph_size(span) < span.length)
            return true;
    }
    return false;
}

static void place_in_order(Layout *layout) {
    for (uint32_t i = 0; i < layout->marks.count; i++) {
        Mark *mark = &layout->marks.at[i];
        mark->column = i > 0 && mark[-1].row == mark->row ? mark[-1].column + 1 : 0;
        layout->columns = MAX(layout->columns, mark->column + 1);
    }
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (b != 0) {
        uint32_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* Evenly spaced text columns keep their distances, so a blank one is a gap in the board. Where
 * spaced words stand apart unevenly, each text column in use is the next column of the board. */
static bool place_by_text_columns(Reader *reader, bool spaced, Layout *layout) {
    uint32_t left = UINT32_MAX;
    uint32_t right = 0;
    for (uint32_t i = 0; i < layout->marks.count; i++) {
        left = MIN(left, layout->marks.at[i].column);
        right = MAX(right, layout->marks.at[i].column);
    }
    uint32_t *used_up_to = ARENA_NEW(reader->arena, uint32_t, right - left + 1);
    if (!used_up_to)
        return false;
    uint32_t pitch = spaced ? 0 : 1;
    for (uint32_t i = 0; i < layout->marks.count; i++) {
        used_up_to[layout->marks.at[i].column - left] = 1;
        pitch = common_divisor(pitch, layout->marks.at[i].column - left);
    }
    bool uneven = spaced && pitch == 1;
    for (uint32_t column = 1; column <= right - left; column++)
        uneven = uneven && !(used_up_to[column] && used_up_to[column - 1]);
    for (uint32_t column = 1; column <= right - left; column++)
        used_up_to[column] += used_up_to[column - 1];
    for (uint32_t i = 0; i < layout->marks.count; i++) {
        Mark *mark = &layout->marks.at[i];
        uint32_t offset = mark->column - left;
        mark->column = uneven ? used_up_to[offset] - 1 : offset / MAX(pitch, 1);
        layout->columns = MAX(layout->columns, mark->column + 1);
    }
    return true;
}

static bool place_on_grid(Reader *reader, const Line *rows, bool spaced, Layout *layout) {
    bool wide = has_wide_word(layout);
    const Mark *odd = first_odd_row(layout, !wide);
    if (!odd) {
        place_in_order(layout);
        return true;
    }
    if (wide) {
        uint32_t length = row_length(layout, (uint32_t)(odd - layout->marks.at));
        return FAIL(reader, span_trim(span_of_line(&rows[odd->row])),
                    "this row has %u word%s, but the first has %u; where a word is wider than one "
                    "character every row needs the same number, with '-' for a missing cell",
                    length, plural_s(length), row_length(layout, 0));
    }
    for (uint32_t i = 1; i < layout->rows; i++)
        if (rows[i].text[0] != rows[0].text[0])
            return FAIL(reader, (Span){&rows[i], 0, 1},
                        "some rows are indented with tabs and some with spaces, so their columns "
                        "are unclear; indent them alike");
    return place_by_text_columns(reader, spaced, layout);
}

/* picture = row+ */
bool picture_read(Reader *reader, const Statement *statement, bool on_grid, Layout *layout) {
    const Line *rows = statement->body;
    uint32_t count = statement->body_count;
    /* A comment at the margin may stand above the picture. The last row is always indented. */
    for (; rows->text[0] == '#' && !comment_looks_like_cells(span_of_line(rows)); count--)
        rows++;
    *layout = (Layout){.is_picture = true, .span = statement->keyword};
    bool spaced = any_row_is_spaced(rows, count);
    if (!picture_check_rows(reader, rows, count, spaced))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!read_row(reader, &rows[i], spaced, layout))
            return false;
    if (on_grid)
        return place_on_grid(reader, rows, spaced, layout);
    place_in_order(layout);
    return true;
}
