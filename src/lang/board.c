/* What all boards have in common. */
#include "lang/board.h"

#include "base/spelling.h"

#include <string.h>

const BoardType *const board_types[] = {&grid_board,  &line_board,  &ring_board, &triangle_board,
                                        &graph_board, &plane_board, &cube_board};
const size_t board_type_count = LENGTH_OF(board_types);

static bool read_shape(Reader *reader, Board *board, const Statement *statement) {
    Layout layout;
    if (board->type != &grid_board)
        return FAIL(reader, span_trim(span_of_line(statement->body)),
                    "only 'board grid' takes a picture; a statement begins at the left margin");
    if (!picture_read(reader, statement, true, &layout))
        return false;
    if (board->sites.count == 0 &&
        !grid_make_sites(reader, board, layout.columns, layout.rows, board->span))
        return false;
    if (layout.columns != board->columns || layout.rows != board->rows)
        return FAIL(reader, board->span, "the board is %ux%u, but its picture is %ux%u",
                    board->columns, board->rows, layout.columns, layout.rows);
    bool *present = ARENA_NEW(reader->arena, bool, board->sites.count);
    if (!present)
        return false;
    for (uint32_t i = 0; i < layout.marks.count; i++) {
        const Mark *mark = &layout.marks.at[i];
        if (!mark_is_no_cell(mark) && !word_is(&mark->word, "."))
            return FAIL(reader, mark->word.span,
                        "a board is drawn with '.' for a cell and '#' for none; pieces such as "
                        "'%s' go in 'start'",
                        mark->word.text);
        present[mark->row * board->columns + mark->column] = !mark_is_no_cell(mark);
    }
    return board_settle(reader, board, present, board->span);
}

/* board = "board" kind size [picture] */
bool board_read(Reader *reader, Board *board, const Statement *statement) {
    const char *names[LENGTH_OF(board_types)];
    for (size_t i = 0; i < board_type_count; i++)
        names[i] = board_types[i]->name;
    Words words;
    size_t choice = 0;
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (words.count > 0 && is_digit(words.at[0].text[0]))
        return FAIL(reader, words.span, "the kind of board is missing; did you mean 'board %s %s'?",
                    strchr(words.at[0].text, 'x') ? "grid" : "line", words.at[0].text);
    if (!words_choose(reader, words, 0, "a kind of board", names, board_type_count, &choice))
        return false;
    board->type = board_types[choice];
    board->span = statement->rest;
    return board->type->read_size(reader, board, words_from(words, 1)) &&
           (statement->body_count == 0 || read_shape(reader, board, statement));
}

bool board_settle(Reader *reader, Board *board, const bool *present, Span span) {
    Cell *cell_of_site = ARENA_NEW(reader->arena, Cell, board->sites.count);
    CellInfo *cells =
        present ? ARENA_NEW(reader->arena, CellInfo, board->sites.count) : board->sites.at;
    if (!cell_of_site || !cells)
        return false;
    for (uint32_t site = 0; site < board->sites.count; site++) {
        cell_of_site[site] = !present || present[site] ? board->cell_count : NO_CELL;
        if (cell_of_site[site] != NO_CELL)
            cells[board->cell_count++] = board->sites.at[site];
    }
    board->cell_of_site = cell_of_site;
    board->cells = cells;
    return board->cell_count > 0 || FAIL(reader, span, "the board has no cells");
}

static bool refuse_site(Reader *reader, const Board *board, const Word *name) {
    Guess guess = {.word = name->text};
    for (uint32_t site = 0; site < board->sites.count; site++)
        if (!board->cells || board->cell_of_site[site] != NO_CELL)
            guess_offer(&guess, board->sites.at[site].name);
    const char *first = board->sites.at[0].name;
    const char *last = board->sites.at[board->sites.count - 1].name;
    if (board->type == &grid_board) {
        first = board->sites.at[board->sites.count - board->columns].name;
        last = board->sites.at[board->columns - 1].name;
    }
    return FAIL(reader, name->span, "there is no cell '%s' on this board (%s to %s)%s", name->text,
                first, last, reader_suggest(reader, guess.nearest, ""));
}

bool board_index_names(Reader *reader, Board *board) {
    while (board->site_names.count < board->sites.count) {
        const char *next = board->sites.at[board->site_names.count].name;
        if (key_add(reader->arena, &board->site_names, next, strlen(next)) == NOT_IN_TABLE)
            return false;
    }
    return true;
}

bool board_find_site(Reader *reader, Board *board, const Word *name, uint32_t *site) {
    if (!board_index_names(reader, board) || !word_check_name(reader, name, "a cell"))
        return false;
    *site = key_find(&board->site_names, name->text, strlen(name->text));
    return *site != NOT_IN_TABLE || refuse_site(reader, board, name);
}

Cell board_cell_beside(const Board *board, Cell cell, int64_t across, int64_t down) {
    const CellInfo *info = &board->cells[cell];
    uint32_t site = board->type->site_at(board, info->column + across, info->row + down);
    return site == NO_CELL ? NO_CELL : board->cell_of_site[site];
}
