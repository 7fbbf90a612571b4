#include "lang/position.h"

#include "base/utf8.h"

#include <string.h>

/* word list = list ("/" list)* */
static bool read_word_list(Reader *reader, const Statement *statement, Layout *layout) {
    Words words;
    if (!words_split(reader, statement->rest, &words) || !words_expand(reader, words, &words))
        return false;
    *layout = (Layout){.span = statement->rest, .comment = statement->comment};
    uint32_t column = 0;
    for (uint32_t i = 0; i < words.count; i++) {
        if (word_is(&words.at[i], "/")) {
            column = 0;
            continue;
        }
        layout->rows += column == 0;
        if (!LIST_ADD(reader->arena, layout->marks, (Mark){words.at[i], column, layout->rows - 1}))
            return false;
        column++;
        layout->columns = MAX(layout->columns, column);
    }
    return true;
}

static bool check_words(Reader *reader, const Layout *layout) {
    for (uint32_t i = 0; i < layout->marks.count; i++) {
        const Word *word = &layout->marks.at[i].word;
        if (mark_is_no_cell(&layout->marks.at[i]) || word_is(word, ".") || word_is(word, "?"))
            continue;
        if (layout->is_picture && is_name_byte(word->text[0]) &&
            (strchr(word->text, '*') || (is_digit(word->text[0]) && strstr(word->text, ".."))))
            return FAIL(reader, word->span,
                        "repeats and ranges belong in a word list; write '%s' out in a picture",
                        word->text);
        if (!word_check_name(reader, word, "a piece"))
            return false;
    }
    return true;
}

static bool refuse_hash(Reader *reader, const Layout *layout) {
    return FAIL(reader, span_part(layout->comment, 0, 1),
                "'#' starts a comment here, and cuts the word list short; write '-' for a missing "
                "cell");
}

static bool ends_in_slash(const Layout *layout) {
    return layout->span.length > 0 && span_text(layout->span)[layout->span.length - 1] == '/';
}

/* Where the list is known to be short, a comment that is at all like cells takes the blame. */
static bool hash_is_to_blame(const Layout *layout) {
    Span comment = layout->comment;
    return comment.length > 0 && (comment_looks_like_cells(comment) || ends_in_slash(layout) ||
                                  memchr(span_text(comment), '/', comment.length));
}

/* The marks of one row, from its first. */
static Span row_span(const Layout *layout, uint32_t first, uint32_t *length) {
    const Mark *marks = layout->marks.at;
    uint32_t last = first;
    while (last + 1 < layout->marks.count && marks[last + 1].row == marks[first].row)
        last++;
    *length = last - first + 1;
    return span_join(marks[first].word.span, marks[last].word.span);
}

static bool shape_grid(Reader *reader, Board *board, const Layout *layout) {
    if (layout->comment.length > 0 &&
        (comment_looks_like_cells(layout->comment) || ends_in_slash(layout)))
        return refuse_hash(reader, layout);
    uint32_t width = 0;
    row_span(layout, 0, &width);
    for (uint32_t first = 0; !layout->is_picture && first < layout->marks.count; first += width) {
        uint32_t length = 0;
        Span row = row_span(layout, first, &length);
        if (length < width && first + length == layout->marks.count && layout->comment.length > 0 &&
            hash_is_to_blame(layout))
            return refuse_hash(reader, layout);
        if (length != width)
            return FAIL(reader, row,
                        "this row has %u cell%s, but the first has %u; write '-' for a missing "
                        "cell",
                        length, plural_s(length), width);
    }
    return grid_make_sites(reader, board, layout->columns, layout->rows, layout->span);
}

/* Whether the layout's rows and columns are the grid's own, so that it may leave sites blank. */
static bool is_drawn_to_size(const Board *board, const Layout *layout) {
    return board->type == &grid_board && layout->is_picture && layout->columns == board->columns &&
           layout->rows == board->rows;
}

/* Whether a layout that is in rows breaks them where `places` does. Marks of no cell count only
 * when `places` are sites. On a grid, a picture's columns must agree as well. */
static bool check_rows(Reader *reader, const Board *board, const Layout *layout,
                       const CellInfo *places, bool are_sites) {
    bool exact = layout->is_picture && board->type == &grid_board;
    if (!board->type->has_rows || (layout->rows == 1 && !exact))
        return true;
    const Mark *previous = NULL;
    const CellInfo *place = places;
    for (uint32_t i = 0; i < layout->marks.count; i++) {
        const Mark *mark = &layout->marks.at[i];
        if (!are_sites && mark_is_no_cell(mark))
            continue;
        bool fits = !previous || (mark->row == previous->row) == (place->row == place[-1].row);
        if (previous && exact)
            fits = fits && mark->column - previous->column == place->column - place[-1].column;
        if (!fits && board->type == &triangle_board)
            return FAIL(reader, mark->word.span,
                        "the rows do not match the triangle's, which have 1, 2, 3... cells");
        if (!fits)
            return FAIL(reader, mark->word.span,
                        "the rows do not match the board, which has %u column%s and %u row%s",
                        board->columns, plural_s(board->columns), board->rows,
                        plural_s(board->rows));
        previous = mark;
        place++;
    }
    return true;
}

static bool refuse_count(Reader *reader, const Board *board, const Layout *layout, uint32_t given) {
    uint32_t wanted = board->cell_count;
    if (!board->cells || (!layout->is_picture && given < layout->marks.count)) {
        given = layout->marks.count;
        wanted = board->sites.count;
    }
    if (given < wanted && hash_is_to_blame(layout))
        return refuse_hash(reader, layout);
    const char *advice = "";
    const char *first = layout->marks.at[0].word.text;
    if (!layout->is_picture && given < wanted && given <= layout->rows &&
        utf8_count(first, strlen(first)) > 1)
        advice = "; a word list needs a space between each word and the next";
    else if (given + 1 == wanted)
        advice = "; an empty cell is written '.'";
    return FAIL(reader, layout->span, "this %s has %u cell%s, but the board has %u%s",
                layout->is_picture ? "picture" : "word list", given, plural_s(given), wanted,
                advice);
}

/* Gives each site its mark, or NULL. A layout may have a mark for every site, or only for every
 * cell; a picture of the second kind may be padded with marks of no cell. */
static bool assign_marks(Reader *reader, const Board *board, const Layout *layout,
                         const Mark **marks) {
    uint32_t given = 0;
    for (uint32_t i = 0; i < layout->marks.count; i++)
        given += !mark_is_no_cell(&layout->marks.at[i]);
    if (is_drawn_to_size(board, layout)) {
        for (uint32_t i = 0; i < layout->marks.count; i++) {
            const Mark *mark = &layout->marks.at[i];
            marks[mark->row * board->columns + mark->column] = mark;
        }
        return true;
    }
    if (layout->marks.count == board->sites.count) {
        for (uint32_t site = 0; site < board->sites.count; site++)
            marks[site] = &layout->marks.at[site];
        return check_rows(reader, board, layout, board->sites.at, true);
    }
    if (given != (board->cells ? board->cell_count : board->sites.count) ||
        (!layout->is_picture && given < layout->marks.count))
        return refuse_count(reader, board, layout, given);
    for (uint32_t site = 0, next = 0; site < board->sites.count; site++) {
        if (board->cells && board->cell_of_site[site] == NO_CELL)
            continue;
        while (mark_is_no_cell(&layout->marks.at[next]))
            next++;
        marks[site] = &layout->marks.at[next++];
    }
    return check_rows(reader, board, layout, board->cells ? board->cells : board->sites.at, false);
}

static bool settle_board(Reader *reader, Board *board, const Mark **marks, Span span) {
    bool *present = ARENA_NEW(reader->arena, bool, board->sites.count);
    for (uint32_t site = 0; present && site < board->sites.count; site++)
        present[site] = marks[site] && !mark_is_no_cell(marks[site]);
    return present && board_settle(reader, board, present, span);
}

static bool collect_words(Reader *reader, const Board *board, const Mark **marks, Span span,
                          Word *words) {
    for (uint32_t site = 0; site < board->sites.count; site++) {
        const Mark *mark = marks[site];
        bool is_given = mark && !mark_is_no_cell(mark);
        Cell cell = board->cell_of_site[site];
        if (cell != NO_CELL && !is_given)
            return FAIL(reader, mark ? mark->word.span : span,
                        "the board has a cell %s, but this position has none there; an empty cell "
                        "is written '.'",
                        board->sites.at[site].name);
        if (cell == NO_CELL && is_given && !word_is(&mark->word, "?"))
            return FAIL(reader, mark->word.span, "the board has no cell at %s; write '-' there",
                        board->sites.at[site].name);
        if (cell != NO_CELL)
            words[cell] = mark->word;
    }
    return true;
}

/* position = word list | picture */
static bool read_layout(Reader *reader, Board *board, const Statement *statement, Layout *layout) {
    if (!(statement->body_count > 0
              ? picture_read(reader, statement, board->type == &grid_board, layout)
              : read_word_list(reader, statement, layout)))
        return false;
    if (layout->marks.count == 0 && layout->comment.length > 0 && hash_is_to_blame(layout))
        return refuse_hash(reader, layout);
    if (layout->marks.count == 0)
        return FAIL(reader, span_end(statement->rest),
                    "expected a position: a word list on this line, or an indented picture below");
    return check_words(reader, layout) &&
           (board->sites.count > 0 || shape_grid(reader, board, layout));
}

const Word *position_read(Reader *reader, Board *board, const Statement *statement) {
    Layout layout;
    if (!read_layout(reader, board, statement, &layout))
        return NULL;
    const Mark **marks = ARENA_NEW(reader->arena, const Mark *, board->sites.count);
    Word *words = ARENA_NEW(reader->arena, Word, board->sites.count);
    bool read = marks && words && assign_marks(reader, board, &layout, marks) &&
                (board->cells || settle_board(reader, board, marks, layout.span)) &&
                collect_words(reader, board, marks, layout.span, words);
    return read ? words : NULL;
}
