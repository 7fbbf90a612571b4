/* A cell's number in the tour is known by its remainders, which each step raises by one. */
#include "tour/find/encoding.h"

/* Up to this many cells, the modulus is their number, which lets the solver see distances. */
enum { MOST_CELLS_NUMBERED_WHOLE = 64 };

/* No two have a common factor, and their product is above any number of cells. */
static const uint32_t MODULI[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29};

/* Places count from 0: at the first cell of an open tour, and at the first visit of a closed one.
 */
static uint32_t place_of(const Tour *tour, uint32_t visit) {
    uint32_t number = MIN(tour->visits[visit].number, tour->links.cell_count);
    return number - (tour->strands[0].closed ? MIN(tour->visits[0].number, number) : 1);
}

bool needs_numbers(const Tour *tour) {
    if (tour->strands[0].closed)
        return tour->visit_count > 1;
    for (uint32_t i = 0; i < tour->visit_count; i++)
        if (place_of(tour, i) != 0 && place_of(tour, i) != tour->links.cell_count - 1)
            return true;
    return false;
}

static void encode_remainders(Encoding *encoding, Arena *arena, uint32_t modulus) {
    Formula *formula = &encoding->formula;
    const Tour *tour = encoding->tour;
    const Links *pairs = &encoding->pairs;
    uint32_t count = pairs->cell_count;
    Literal *all = arena_alloc(arena, count, modulus * sizeof *all);
    if (!all)
        return;
    for (Cell cell = 0; cell < count; cell++) {
        Literal *own = all + (size_t)cell * modulus;
        for (uint32_t r = 0; r < modulus; r++)
            own[r] = formula_variable(formula);
        formula_count(formula, own, modulus, 1, 1);
        CLAUSE(formula, -encoding->begins[cell], own[0]);
        CLAUSE(formula, -encoding->ends[cell], own[(count - 1) % modulus]);
    }
    for (uint32_t i = 0; i < tour->visit_count; i++)
        CLAUSE(formula, all[(size_t)tour->visits[i].cell * modulus + place_of(tour, i) % modulus]);
    for (Cell cell = 0; cell < count && !formula->stopped; cell++) {
        const Literal *own = all + (size_t)cell * modulus;
        for (uint32_t link = pairs->first[cell]; link < pairs->first[cell + 1]; link++) {
            const Literal *next = all + (size_t)pairs->to[link] * modulus;
            Literal step = encoding->forward[link];
            if (tour->strands[0].closed && pairs->to[link] == tour->visits[0].cell) {
                CLAUSE(formula, -step, own[(count - 1) % modulus]);
                continue;
            }
            for (uint32_t r = 0; r < modulus; r++) {
                CLAUSE(formula, -step, -own[r], next[(r + 1) % modulus]);
                CLAUSE(formula, -step, own[r], -next[(r + 1) % modulus]);
            }
        }
    }
}

void encode_visits(Encoding *encoding, Arena *arena) {
    const Tour *tour = encoding->tour;
    uint32_t count = tour->links.cell_count;
    bool closed = tour->strands[0].closed;
    for (uint32_t i = 0; i < tour->visit_count; i++) {
        uint32_t place = place_of(tour, i);
        if (!closed && place == 0)
            CLAUSE(&encoding->formula, encoding->begins[tour->visits[i].cell]);
        if (!closed && place == count - 1)
            CLAUSE(&encoding->formula, encoding->ends[tour->visits[i].cell]);
    }
    if (!needs_numbers(tour))
        return;
    if (count <= MOST_CELLS_NUMBERED_WHOLE) {
        encode_remainders(encoding, arena, 2);
        encode_remainders(encoding, arena, count);
        return;
    }
    uint64_t product = 1;
    for (size_t i = 0; product < count; product *= MODULI[i++])
        encode_remainders(encoding, arena, MODULI[i]);
}
