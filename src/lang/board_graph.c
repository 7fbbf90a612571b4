/* Boards given as named cells and the lines through them. */
#include "lang/board.h"

#include <string.h>

static bool read_graph_size(Reader *reader, Board *board, Words size) {
    board->rows = 1;
    if (size.count > 0)
        return FAIL(reader, size.span,
                    "a graph has no size; list its cells on another line, as in 'cells 1..10'");
    return true;
}

static bool read_list(Reader *reader, const Board *board, const Statement *statement, Words *list) {
    if (board->type != &graph_board) {
        bool is_size = span_is(statement->keyword, "line") && !board->span.line;
        return FAIL(reader, statement->keyword,
                    "'%.*s' describes a graph, and needs 'board graph'%s",
                    SPAN_ARGUMENTS(statement->keyword),
                    is_size ? "; for a plain row of cells write 'board line 7'" : "");
    }
    return words_split(reader, statement->rest, list) && words_expand(reader, *list, list);
}

/* cells = "cells" list */
bool graph_read_cells(Reader *reader, Board *board, const Statement *statement) {
    Words names;
    if (!read_list(reader, board, statement, &names))
        return false;
    if (names.count == 0)
        return FAIL(reader, names.span, "expected the names of cells, as in 'cells 1..10'");
    for (uint32_t i = 0; i < names.count; i++) {
        const Word *name = &names.at[i];
        uint32_t site = board->sites.count;
        if (site == board_cell_limit(board))
            return FAIL(reader, name->span, "too many cells: the limit is %u", site);
        if (!word_check_name(reader, name, "a cell"))
            return false;
        uint32_t found = key_add(reader->arena, &board->site_names, name->text, strlen(name->text));
        if (found < site)
            return FAIL(reader, name->span, "the cell '%s' is listed twice", name->text);
        if (found == NOT_IN_TABLE ||
            !LIST_ADD(reader->arena, board->sites, (CellInfo){name->text, site, 0}))
            return false;
    }
    board->columns = board->sites.count;
    return true;
}

/* A track may cross itself, but a run may not; `since_last` is how a run finds out. */
static bool add_stops(Reader *reader, Board *board, const uint32_t *sites, Track track) {
    if (!board->last_stop_of_site)
        board->last_stop_of_site = ARENA_NEW(reader->arena, uint32_t, board->sites.count);
    uint32_t *last = board->last_stop_of_site;
    for (uint32_t i = 0; last && i < track.length; i++) {
        Stop stop = {.site = sites[i], .track = board->tracks.count};
        if (last[stop.site] > track.first) {
            stop.since_last = track.first + i + 1 - last[stop.site];
            board->revisits = true;
        }
        last[stop.site] = track.first + i + 1;
        if (!LIST_ADD(reader->arena, board->stops, stop))
            return false;
    }
    for (uint32_t i = 0; last && track.closed && i < track.length; i++) {
        Stop *stop = &board->stops.at[track.first + i];
        if (stop->since_last == 0)
            stop->since_last = track.first + i + 1 + track.length - last[stop->site];
    }
    return last && LIST_ADD(reader->arena, board->tracks, track);
}

/* track = ("line" | "loop") list */
bool graph_read_track(Reader *reader, Board *board, const Statement *statement, bool closed) {
    Words names;
    if (!read_list(reader, board, statement, &names))
        return false;
    if (names.count < 2)
        return FAIL(reader, names.span, "a %s joins at least two cells", closed ? "loop" : "line");
    /* The sites and then `closed` make a key, by which a repeated track is known. */
    uint32_t *sites = ARENA_NEW(reader->arena, uint32_t, names.count + 1);
    if (!sites)
        return false;
    for (uint32_t i = 0; i < names.count; i++) {
        if (!board_find_site(reader, board, &names.at[i], &sites[i]))
            return false;
        if (i > 0 && sites[i] == sites[i - 1])
            return FAIL(reader, names.at[i].span, "the cell '%s' cannot be joined to itself",
                        names.at[i].text);
    }
    if (closed && sites[0] == sites[names.count - 1])
        return FAIL(reader, names.at[names.count - 1].span,
                    "a loop closes by itself; leave out the second '%s'", names.at[0].text);
    sites[names.count] = closed;
    uint32_t number =
        key_add(reader->arena, &board->track_keys, sites, (names.count + 1) * sizeof *sites);
    if (number != board->tracks.count)
        return number != NOT_IN_TABLE;
    return add_stops(reader, board, sites, (Track){board->stops.count, names.count, closed});
}

/* A run is numbered by its first stop. */
static uint32_t graph_run_count(const Board *board) {
    return board->stops.count;
}

static bool graph_run(const Board *board, uint32_t number, Step step, uint32_t length, Cell *cells,
                      uint32_t *direction) {
    const Track *track = &board->tracks.at[board->stops.at[number].track];
    bool backward = step.across < 0;
    int64_t place = number - track->first;
    for (uint32_t i = 0; i < length; i++, place += step.across) {
        if (track->closed)
            place = (place + track->length) % track->length;
        if (place < 0 || place >= track->length)
            return false;
        const Stop *stop = &board->stops.at[track->first + place];
        uint32_t stops_behind = backward ? length - 1 - i : i;
        cells[i] = board->cell_of_site[stop->site];
        if (cells[i] == NO_CELL || (stop->since_last > 0 && stop->since_last <= stops_behind))
            return false;
    }
    *direction = board->stops.at[number].track * 2 + backward;
    return true;
}

static const DirectionWord graph_directions[] = {
    {"forward", STEP_RIGHT, true},
    {"backward", STEP_LEFT, true},
    {0},
};

const BoardType graph_board = {
    .name = "graph",
    .kind = BOARD_GRAPH,
    .directions = graph_directions,
    .read_size = read_graph_size,
    .run_count = graph_run_count,
    .run = graph_run,
};
