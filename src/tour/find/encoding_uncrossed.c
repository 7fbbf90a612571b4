#include "tour/find/encoding.h"

#include "model/tour_geometry.h"

/* Of two steps that meet, the later begins before the earlier ends, in cell order. */
static void forbid_crossings(Encoding *encoding, Cell a, uint32_t step) {
    const Links *pairs = &encoding->pairs;
    Cell b = pairs->to[step];
    for (Cell c = a; c < b; c++)
        for (uint32_t link = MAX(pairs->first[c], step + 1); link < pairs->first[c + 1]; link++)
            if (pairs->to[link] > c &&
                segments_cross(encoding->puzzle, (Segment){a, b}, (Segment){c, pairs->to[link]}))
                CLAUSE(&encoding->formula, -encoding->used[step], -encoding->used[link]);
}

void encode_uncrossed(Encoding *encoding) {
    const Links *pairs = &encoding->pairs;
    for (Cell cell = 0; cell < pairs->cell_count && !encoding->formula.stopped; cell++) {
        for (uint32_t link = pairs->first[cell]; link < pairs->first[cell + 1]; link++)
            forbid_crossings(encoding, cell, link);
        encoding->formula.stopped |= budget_spent(encoding->formula.budget);
    }
}
