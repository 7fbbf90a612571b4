#include "draw/placing.h"

#include "draw/untangle.h"

#include <stdlib.h>

int ties_compare(const void *a, const void *b) {
    const Tie *first = a;
    const Tie *second = b;
    if (first->from != second->from)
        return first->from < second->from ? -1 : 1;
    return (first->to > second->to) - (first->to < second->to);
}

uint32_t ties_sort(Tie *ties, uint32_t count) {
    qsort(ties, count, sizeof *ties, ties_compare);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (kept == 0 || ties_compare(&ties[kept - 1], &ties[i]) != 0)
            ties[kept++] = ties[i];
    return kept;
}

const Tie *ties_of_lines(Arena *arena, const GraphLine *lines, uint32_t line_count,
                         uint32_t *tie_count) {
    size_t most = 0;
    for (uint32_t i = 0; i < line_count; i++)
        most += lines[i].length;
    Tie *ties = ARENA_NEW(arena, Tie, most);
    if (!ties)
        return NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < line_count; i++)
        for (uint32_t j = 0; j + !lines[i].closed < lines[i].length; j++) {
            Cell a = lines[i].cells[j];
            Cell b = lines[i].cells[(j + 1) % lines[i].length];
            ties[count++] = (Tie){MIN(a, b), MAX(a, b)};
        }
    *tie_count = ties_sort(ties, count);
    return ties;
}

const Spot *place_graph(Arena *arena, const Puzzle *puzzle) {
    Tangle tangle = {.cell_count = puzzle_shown_cells(puzzle),
                     .line_count = puzzle->line_count,
                     .lines = puzzle->lines,
                     .pin_count = puzzle->pin_count,
                     .pins = puzzle->pins};
    tangle.ties = ties_of_lines(arena, puzzle->lines, puzzle->line_count, &tangle.tie_count);
    return tangle.ties ? untangle(arena, &tangle) : NULL;
}
