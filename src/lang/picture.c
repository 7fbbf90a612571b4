/* Pictures: splitting rows into words, and finding each word's column. */
#include "lang/layout.h"

#include "base/utf8.h"

#include <string.h>

enum { TAB_STOP = 8, ZERO_WIDTH_JOINER = 0x200d };

/* The scripts of India share one plan, in which these places hold the signs on a letter. */
static bool is_indic_sign(uint32_t character) {
    uint32_t place = character % 0x80;
    return character >= 0x900 && character < 0xd80 &&
           ((place >= 1 && place <= 3) || place == 0x3c || (place >= 0x3e && place <= 0x4d));
}

/* The size of the first character as a reader sees it: with its accents, or a whole emoji. */
static uint32_t glyph_size(Span text) {
    uint32_t size = 0;
    for (uint32_t previous = ZERO_WIDTH_JOINER; size < text.length;) {
        uint32_t next = 0;
        size_t next_size = utf8_decode(span_text(text) + size, text.length - size, &next);
        if (previous != ZERO_WIDTH_JOINER && character_width(next) > 0 && !is_indic_sign(next))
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

static bool is_double_width(Span glyph) {
    uint32_t character = 0;
    utf8_decode(span_text(glyph), glyph.length, &character);
    return character_width(character) == 2;
}

/* Moves each mark to the column in which a terminal shows it. */
static void widen_columns(Layout *layout) {
    for (uint32_t i = 0, extra = 0; i < layout->marks.count; i++) {
        Mark *mark = &layout->marks.at[i];
        extra =
            i > 0 && mark[-1].row == mark->row ? extra + is_double_width(mark[-1].word.span) : 0;
        mark->column += extra;
    }
}

static bool is_evenly_spaced(const Layout *layout) {
    uint32_t first = layout->marks.at[0].column;
    uint32_t pitch = 0;
    for (uint32_t i = 1; i < layout->marks.count; i++) {
        uint32_t column = layout->marks.at[i].column;
        pitch = common_divisor(pitch, MAX(column, first) - MIN(column, first));
    }
    return pitch != 1;
}

/* A character of double width may have been lined up by counting or by eye. Counting is taken to
 * be meant, unless only the eye finds the columns even. */
static bool place_double_widths(Reader *reader, bool spaced, Layout *layout) {
    Layout seen = *layout;
    seen.marks.at = arena_copy(reader->arena, layout->marks.at, layout->marks.count, sizeof(Mark));
    if (!seen.marks.at)
        return false;
    widen_columns(&seen);
    if (!is_evenly_spaced(&seen))
        return place_by_text_columns(reader, spaced, layout);
    if (spaced && !is_evenly_spaced(layout)) {
        *layout = seen;
        return place_by_text_columns(reader, spaced, layout);
    }
    if (!place_by_text_columns(reader, spaced, layout) ||
        !place_by_text_columns(reader, true, &seen))
        return false;
    uint32_t same = 0;
    while (same < seen.marks.count && seen.marks.at[same].column == layout->marks.at[same].column)
        same++;
    if (same < seen.marks.count)
        reader_warn(reader, layout->marks.at[same].word.span,
                    "a wide character counts as one column, so this is not placed where it looks; "
                    "fill out the rows with '-' to be sure");
    return true;
}

static uint32_t tab_count(const Line *row) {
    Span cells = span_trim(span_of_line(row));
    uint32_t count = 0;
    for (uint32_t at = 0; at < cells.offset + cells.length; at++)
        count += row->text[at] == '\t';
    return count;
}

/* Editors differ on the width of a tab, which matters once tabs and spaces both line things up. */
static void warn_of_tabs(Reader *reader, const Line *rows, uint32_t count) {
    const Line *odd = NULL;
    bool has_spaces = false;
    uint32_t tabs = tab_count(rows);
    for (uint32_t i = 0; i < count; i++) {
        odd = !odd && tab_count(&rows[i]) != tabs ? &rows[i] : odd;
        has_spaces = has_spaces || strchr(rows[i].text, ' ');
    }
    if (odd && has_spaces)
        reader_warn(reader, span_of_line(odd),
                    "these rows are lined up with both tabs and spaces, and a tab is taken to be "
                    "%d columns; use spaces to be sure",
                    TAB_STOP);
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
    warn_of_tabs(reader, rows, layout->rows);
    for (uint32_t i = 0; i < layout->marks.count; i++)
        if (is_double_width(layout->marks.at[i].word.span))
            return place_double_widths(reader, spaced, layout);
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
