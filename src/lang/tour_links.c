/* Laying a tour's directions on the board. */
#include "lang/tour.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t *first, *direction;
    Cell *to;
} Linker;

/* Reading order, so that on a grid the links come out sorted. */
static int compare_steps(const void *first, const void *second) {
    const Step *a = first;
    const Step *b = second;
    return a->down != b->down ? a->down - b->down : a->across - b->across;
}

static int compare_numbers(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* A graph's runs in the order of the cells that they begin on: the cell, then the run, in a word.
 */
static const uint64_t *sort_stops(Arena *arena, const Board *board) {
    uint64_t *stops = ARENA_NEW(arena, uint64_t, board->stops.count);
    if (!stops)
        return NULL;
    for (uint32_t i = 0; i < board->stops.count; i++)
        stops[i] = (uint64_t)board->stops.at[i].site << 32 | i;
    qsort(stops, board->stops.count, sizeof *stops, compare_numbers);
    return stops;
}

/* Adds to the links of the last cell so far, which end at first[from + 1]. */
static void add_link(Linker *linker, Cell from, Cell to, uint32_t direction) {
    uint32_t end = linker->first[from + 1];
    uint32_t at = end;
    while (at > linker->first[from] && linker->to[at - 1] > to)
        at--;
    if (at > linker->first[from] && linker->to[at - 1] == to)
        return;
    for (; end > at; end--) {
        linker->to[end] = linker->to[end - 1];
        linker->direction[end] = linker->direction[end - 1];
    }
    linker->to[at] = to;
    linker->direction[at] = direction;
    linker->first[from + 1]++;
}

static bool is_two_way(const Links *links) {
    for (Cell cell = 0; cell < links->cell_count; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            if (link_between(links, links->to[link], cell) == NO_LINK)
                return false;
    return true;
}

bool tour_make_links(Reader *reader, Syntax *syntax) {
    Arena *arena = reader->arena;
    const Board *board = &syntax->board;
    Directions *directions = &syntax->tour.directions;
    uint32_t run_count = board->type->run_count(board);
    uint64_t most = (uint64_t)run_count * directions->steps.count;
    if (most > MAX_GROUNDING)
        return FAIL(reader, syntax->tour.span,
                    "the puzzle is too large: its steps fit the board in more than %d ways",
                    MAX_GROUNDING);
    Linker linker = {.first = ARENA_NEW(arena, uint32_t, board->cell_count + 1),
                     .direction = ARENA_NEW(arena, uint32_t, (size_t)most),
                     .to = ARENA_NEW(arena, Cell, (size_t)most)};
    const uint64_t *stops = board->type == &graph_board ? sort_stops(arena, board) : NULL;
    if (!linker.first || !linker.direction || !linker.to || arena->failed)
        return false;
    qsort(directions->steps.at, directions->steps.count, sizeof(Step), compare_steps);
    for (uint32_t from = 0, run = 0; from < board->cell_count; from++) {
        linker.first[from + 1] = linker.first[from];
        for (; run < run_count && (stops ? stops[run] >> 32 : run) == from; run++) {
            for (uint32_t i = 0; i < directions->steps.count; i++) {
                Cell cells[2];
                uint32_t direction = 0;
                if (board->type->run(board, stops ? (uint32_t)stops[run] : run,
                                     directions->steps.at[i], 2, cells, &direction))
                    add_link(&linker, from, cells[1], direction);
            }
        }
    }
    Links *links = &syntax->tour.model.links;
    *links = (Links){board->cell_count, linker.first, linker.to, linker.direction, false};
    links->is_two_way = directions_are_two_way(directions) || is_two_way(links);
    return true;
}
