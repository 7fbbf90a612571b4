#include "tour/find/encoding.h"

/* Which side of the line from a to b the point c is on: 1, -1, or 0 for neither. */
static int side_of(const CellInfo *a, const CellInfo *b, const CellInfo *c) {
    int64_t area = ((int64_t)b->column - a->column) * ((int64_t)c->row - a->row) -
                   ((int64_t)b->row - a->row) * ((int64_t)c->column - a->column);
    return (area > 0) - (area < 0);
}

/* Cells in line are in cell order, which is that of their addresses; `a` comes before `b`. */
static bool lies_inside(const CellInfo *a, const CellInfo *b, const CellInfo *c) {
    return a < c && c < b && side_of(a, b, c) == 0;
}

/* Whether two different steps have a point in common that is not an end of both. */
static bool steps_meet(const CellInfo *a, const CellInfo *b, const CellInfo *c, const CellInfo *d) {
    return (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0) ||
           lies_inside(a, b, c) || lies_inside(a, b, d) || lies_inside(c, d, a) ||
           lies_inside(c, d, b);
}

/* Of two steps that meet, the later begins before the earlier ends, in cell order. */
static void forbid_crossings(Encoding *encoding, Cell a, uint32_t step) {
    const Links *pairs = &encoding->pairs;
    const CellInfo *cells = encoding->puzzle->cells;
    Cell b = pairs->to[step];
    for (Cell c = a; c < b; c++)
        for (uint32_t link = MAX(pairs->first[c], step + 1); link < pairs->first[c + 1]; link++)
            if (pairs->to[link] > c &&
                steps_meet(&cells[a], &cells[b], &cells[c], &cells[pairs->to[link]]))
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
