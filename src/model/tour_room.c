/* Counting cells: by colour, and by the strands that may use them. */
#include "model/tour_circuit.h"

#include <string.h>

enum { UNCOLOURED = 2 };

const uint8_t *colour_in_two(Arena *arena, const Links *links) {
    uint8_t *colours = ARENA_NEW(arena, uint8_t, links->cell_count);
    Cell *queue = ARENA_NEW(arena, Cell, links->cell_count);
    if (!colours || !queue)
        return NULL;
    memset(colours, UNCOLOURED, links->cell_count);
    for (uint32_t root = 0, head = 0, count = 0; root < links->cell_count; root++) {
        if (colours[root] != UNCOLOURED)
            continue;
        colours[root] = 0;
        for (queue[count++] = root; head < count; head++) {
            Cell cell = queue[head];
            for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++) {
                Cell next = links->to[link];
                if (colours[next] == colours[cell])
                    return NULL;
                if (colours[next] == UNCOLOURED)
                    queue[count++] = next;
                colours[next] = !colours[cell];
            }
        }
    }
    return colours;
}

static bool has_a_strand(const Tour *tour, Cell cell) {
    for (uint32_t i = 0; i < tour->strand_count; i++)
        if (!tour->strands[i].within || bitset_has(tour->strands[i].within->members, cell))
            return true;
    return false;
}

const char *tour_lacks_room(Arena *arena, const Puzzle *puzzle) {
    const Tour *tour = puzzle->tour;
    unsigned count = tour->links.cell_count;
    unsigned long long all_least = 0;
    unsigned long long all_most = 0;
    if (tour->aim != AIM_COVER)
        return NULL;
    for (const Strand *strand = tour->strands; strand < tour->strands + tour->strand_count;
         strand++) {
        unsigned most = strand->within ? strand->within->size : count;
        most = strand->size ? MIN(most, strand->size) : most;
        unsigned least = MAX(strand->size, strand->closed ? 3U : 1U);
        least = MAX(least, strand->through ? strand->through->size : 0);
        if (least > most)
            return arena_format(arena,
                                "A %stour needs at least %u cells, but has room for only %u.",
                                strand->closed ? "closed " : "", least, most);
        all_least += least;
        all_most += most;
    }
    if (all_least > count || all_most < count)
        return arena_format(arena, "The board has %u cells, but the tours take in at %s %llu.",
                            count, all_least > count ? "least" : "most",
                            all_least > count ? all_least : all_most);
    for (Cell cell = 0; cell < count; cell++)
        if (!has_a_strand(tour, cell))
            return arena_format(arena, "No tour is allowed on %s.", puzzle->cells[cell].name);
    return NULL;
}
