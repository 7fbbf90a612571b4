/* The track of a train puzzle: a graph's lines, with a window on each endless end. */
#include "lang/train.h"

#include <stdlib.h>
#include <string.h>

/* Room to park every vehicle clear of every other, and to shunt in front of them. */
enum { WINDOW_PER_VEHICLE = 2, WINDOW_MARGIN = 16 };

static Cell stop_of(const Board *board, const Track *track, uint32_t place) {
    return board->stops.at[track->first + place].site;
}

static bool ends_its_lines(const Board *board, Cell cell) {
    bool at_west = true;
    bool at_east = true;
    for (uint32_t i = 0; i < board->stops.count; i++) {
        const Track *track = &board->tracks.at[board->stops.at[i].track];
        if (board->stops.at[i].site != cell)
            continue;
        at_west = at_west && !track->closed && i == track->first;
        at_east = at_east && !track->closed && i + 1 == track->first + track->length;
    }
    return at_west != at_east;
}

/* After d9 comes d10, unless that is taken; after `far` comes far+1. */
static const char *name_beyond(Reader *reader, const Board *board, const char *end,
                               uint32_t steps) {
    size_t stem = strlen(end);
    while (stem > 0 && is_digit(end[stem - 1]) && strlen(end + stem) < 9)
        stem--;
    const char *name = arena_format(reader->arena, "%.*s%lu", (int)stem, end,
                                    strtoul(end + stem, NULL, 10) + steps);
    if (name && end[stem] != '\0' &&
        key_find(&board->site_names, name, strlen(name)) == NOT_IN_TABLE)
        return name;
    return arena_format(reader->arena, "%s+%u", end, steps);
}

/* endless = "endless" cell+ */
static bool read_endless(Reader *reader, Syntax *syntax, Words words) {
    TrainSyntax *train = syntax->train;
    if (words.count == 0)
        return FAIL(reader, words.span, "expected the last cell of a line, as in 'endless a9'");
    for (uint32_t i = 0; i < words.count; i++) {
        const Word *word = &words.at[i];
        Cell end = 0;
        if (!board_find_site(reader, &syntax->board, word, &end))
            return false;
        if (!ends_its_lines(&syntax->board, end))
            return FAIL(reader, word->span,
                        "'%s' cannot be endless: it must be at the same end of each of its lines",
                        word->text);
        if (train->beyond[end] != 0)
            return FAIL(reader, word->span, "'%s' is already endless", word->text);
        if (train->cells.count + train->reach > TRAIN_MAX_CELLS)
            return FAIL(reader, word->span,
                        "too much track: the limit is %d cells, and an "
                        "endless end takes %u",
                        TRAIN_MAX_CELLS, train->reach);
        train->beyond[end] = train->cells.count;
        for (uint32_t steps = 1; steps <= train->reach; steps++) {
            CellInfo info = {.name = name_beyond(reader, &syntax->board, word->text, steps)};
            if (!info.name || !LIST_ADD(reader->arena, train->cells, info))
                return false;
        }
    }
    return true;
}

static bool make_line(Reader *reader, Syntax *syntax, const Track *track, TrainLine *line) {
    const TrainSyntax *train = syntax->train;
    const Board *board = &syntax->board;
    Cell *cells = ARENA_NEW(reader->arena, Cell, track->length + 2 * train->reach);
    uint32_t *places = ARENA_NEW(reader->arena, uint32_t, train->cells.count);
    if (!cells || !places)
        return false;
    Cell west = train->beyond[stop_of(board, track, 0)];
    Cell east = train->beyond[stop_of(board, track, track->length - 1)];
    uint32_t length = 0;
    for (uint32_t i = train->reach; west != 0 && i > 0; i--)
        cells[length++] = west + i - 1;
    for (uint32_t i = 0; i < track->length; i++)
        cells[length++] = stop_of(board, track, i);
    for (uint32_t i = 0; east != 0 && i < train->reach; i++)
        cells[length++] = east + i;
    memset(places, 0xff, train->cells.count * sizeof *places);
    for (uint32_t place = 0; place < length; place++) {
        if (places[cells[place]] != NO_CELL)
            return FAIL(reader, board->span, "a line of track may not pass '%s' twice",
                        train->cells.at[cells[place]].name);
        places[cells[place]] = place;
    }
    *line = (TrainLine){length, cells, places, track->closed};
    return true;
}

/* A heading means the same on every line only if they agree on which way is east. */
static bool check_agreement(Reader *reader, const Syntax *syntax, const TrainLine *line,
                            const TrainLine *other) {
    for (uint32_t place = 0; place < line->length; place++) {
        uint32_t next = train_next_place(line, place, false);
        uint32_t there = other->places[line->cells[place]];
        uint32_t back = there == NO_CELL ? NO_CELL : train_next_place(other, there, true);
        if (next != NO_CELL && back != NO_CELL && other->cells[back] == line->cells[next])
            return FAIL(reader, syntax->board.span,
                        "the step between '%s' and '%s' is listed both ways; list every line "
                        "from west to east",
                        syntax->train->cells.at[line->cells[place]].name,
                        syntax->train->cells.at[line->cells[next]].name);
    }
    return true;
}

/* Each stretch that no earlier line has drawn gets a row, beside the cell that it branches from.
 * Rows count from 1 for now, so that 0 is "not drawn". */
static void draw_line(CellInfo *cells, const TrainLine *line, uint32_t *rows) {
    for (uint32_t first = 0, end = 0; first < line->length; first = end + 1) {
        for (end = first; end < line->length && cells[line->cells[end]].row == 0;)
            end++;
        uint32_t column = first > 0            ? cells[line->cells[first - 1]].column + 1
                          : end < line->length ? cells[line->cells[end]].column - (end - first)
                                               : TRAIN_MAX_CELLS;
        *rows += end > first;
        for (uint32_t place = first; place < end; place++) {
            cells[line->cells[place]].row = *rows;
            cells[line->cells[place]].column = column++;
        }
    }
}

static bool draw_track(Reader *reader, Syntax *syntax) {
    const Train *model = &syntax->train->model;
    CellInfo *cells = syntax->train->cells.at;
    Puzzle *puzzle = &syntax->puzzle;
    puzzle->rows = puzzle->columns = 0;
    for (uint32_t i = 0; i < model->line_count; i++)
        draw_line(cells, &model->lines[i], &puzzle->rows);
    uint32_t least = UINT32_MAX;
    for (Cell cell = 0; cell < model->cell_count; cell++) {
        if (cells[cell].row == 0)
            return FAIL(reader, syntax->board.span, "the cell '%s' is on no line",
                        cells[cell].name);
        least = MIN(least, cells[cell].column);
    }
    for (Cell cell = 0; cell < model->cell_count; cell++) {
        cells[cell].row--;
        cells[cell].column -= least;
        puzzle->columns = MAX(puzzle->columns, cells[cell].column + 1);
    }
    puzzle->cells = cells;
    puzzle->cell_count = model->cell_count;
    return true;
}

static bool make_cells(Reader *reader, Syntax *syntax) {
    TrainSyntax *train = syntax->train;
    const Board *board = &syntax->board;
    train->reach = WINDOW_PER_VEHICLE * train->model.vehicle_count + WINDOW_MARGIN;
    train->beyond = ARENA_NEW(reader->arena, Cell, board->sites.count);
    if (!train->beyond)
        return false;
    for (Cell cell = 0; cell < board->sites.count; cell++)
        if (!LIST_ADD(reader->arena, train->cells, board->sites.at[cell]))
            return false;
    for (uint32_t i = 0; i < train->statements.count; i++)
        if (span_is(train->statements.at[i].keyword, "endless") &&
            !read_endless(reader, syntax, train->statements.at[i].words))
            return false;
    bool *is_horizon = ARENA_NEW(reader->arena, bool, train->cells.count);
    for (Cell cell = 0; is_horizon && cell < board->sites.count; cell++)
        if (train->beyond[cell] != 0)
            is_horizon[train->beyond[cell] + train->reach - 1] = true;
    train->model.is_horizon = is_horizon;
    train->model.listed_count = board->sites.count;
    train->model.cell_count = train->cells.count;
    return is_horizon != NULL;
}

bool train_lay_track(Reader *reader, Syntax *syntax) {
    enum { MOST_LINES = 64 };
    const Board *board = &syntax->board;
    if (board->sites.count > TRAIN_MAX_CELLS || board->tracks.count > MOST_LINES)
        return FAIL(reader, board->span, "too much track: the limit is %d cells and %d lines",
                    TRAIN_MAX_CELLS, MOST_LINES);
    TrainLine *lines = ARENA_NEW(reader->arena, TrainLine, board->tracks.count);
    if (!lines || !make_cells(reader, syntax))
        return false;
    for (uint32_t i = 0; i < board->tracks.count; i++) {
        if (!make_line(reader, syntax, &board->tracks.at[i], &lines[i]))
            return false;
        for (uint32_t other = 0; other <= i; other++)
            if (!check_agreement(reader, syntax, &lines[i], &lines[other]))
                return false;
    }
    syntax->train->model.lines = lines;
    syntax->train->model.line_count = board->tracks.count;
    return draw_track(reader, syntax);
}
