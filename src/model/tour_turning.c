/* A motion that carries a single tour onto itself either runs it backwards or, if it is closed,
 * moves it along. Each needs something of the cells that the motion leaves alone. */
#include "model/tour_circuit.h"

static bool can_reverse(const Tour *tour, const Cell *image, uint32_t fixed) {
    bool flips_a_step = false;
    for (Cell cell = 0; cell < tour->links.cell_count; cell++) {
        if (image[image[cell]] != cell)
            return false;
        flips_a_step |= link_between(&tour->links, cell, image[cell]) != NO_LINK;
    }
    uint32_t pivots = tour->strands[0].closed ? 2 : 1;
    return fixed == pivots || (fixed < pivots && flips_a_step);
}

/* A motion of order k moves the tour along by a multiple of 1/k of it that is prime to k. */
static const char *why_it_cannot_advance(Arena *arena, const Tour *tour, const Cell *image) {
    const uint8_t *colours = tour->links.is_two_way ? colour_in_two(arena, &tour->links) : NULL;
    unsigned order = 1;
    for (Cell cell = image[0]; cell != 0; cell = image[cell])
        order++;
    unsigned share = tour->links.cell_count / order;
    if (!colours || (colours[image[0]] != colours[0]) == (share % 2 == 1))
        return NULL;
    return arena_format(arena,
                        "So it must move the tour along by %s multiple of %u steps, which %s the "
                        "colour of a cell, since each step changes that; but it %s it",
                        share % 2 ? "an odd" : "a", share, share % 2 ? "changes" : "keeps",
                        share % 2 ? "keeps" : "changes");
}

const char *tour_lacks_symmetry(Arena *arena, const Puzzle *puzzle) {
    const Tour *tour = puzzle->tour;
    uint32_t count = tour->links.cell_count;
    for (uint32_t i = 0;
         tour->aim == AIM_COVER && tour->strand_count == 1 && i < tour->motion_count; i++) {
        const Cell *image = tour->motions[i].image;
        uint32_t fixed = 0;
        for (Cell cell = 0; cell < count; cell++)
            fixed += image[cell] == cell;
        if (fixed == count || can_reverse(tour, image, fixed))
            continue;
        bool closed = tour->strands[0].closed;
        const char *why = !closed ? "There is no other way to carry an open tour onto itself"
                          : fixed > 0
                              ? "Nor can it move the tour along, as it leaves a cell in place"
                              : why_it_cannot_advance(arena, tour, image);
        if (why)
            return arena_format(arena,
                                "The %s symmetry cannot run the tour backwards, for then it would "
                                "undo itself when repeated, and keep in place just %s. %s.",
                                tour->motions[i].name,
                                closed ? "two of the tour's cells and steps" : "one cell or step",
                                why);
    }
    return NULL;
}
