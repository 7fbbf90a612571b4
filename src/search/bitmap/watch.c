#include "search/bitmap/watch.h"

enum { STEPS_PER_CHECK = 1 << 14 };

typedef struct {
    Budget *budget;
    ArrangementVisitor *visit;
    void *context;
    uint64_t steps;
    uint32_t kind_count; /* the hole is a kind too */
    Value value_of[MAX_SITES], on_site[MAX_SITES];
    int32_t supply[MAX_SITES];
    uint8_t next_site[MAX_SITES], next_kind[MAX_SITES]; /* the symmetry in hand */
} Lister;

/* What stands on one site settles what stands on the rest of its cycle. */
static bool fill_cycles(Lister *lister, uint64_t open) {
    if (++lister->steps % STEPS_PER_CHECK == 0 && budget_spent(lister->budget))
        return false;
    if (open == 0)
        return lister->visit(lister->context, lister->on_site);
    unsigned first = lowest_bit(open);
    for (unsigned chosen = 0; chosen < lister->kind_count; chosen++) {
        uint64_t cycle = 0;
        unsigned kind = chosen;
        bool fits = true;
        for (unsigned site = first; !(cycle >> site & 1); site = lister->next_site[site]) {
            cycle |= bit_at(site);
            fits &= --lister->supply[kind] >= 0;
            lister->on_site[site] = lister->value_of[kind];
            kind = lister->next_kind[kind];
        }
        if (fits && kind == chosen && !fill_cycles(lister, open & ~cycle))
            return false;
        kind = chosen;
        for (; cycle; cycle &= cycle - 1, kind = lister->next_kind[kind])
            lister->supply[kind]++;
    }
    return true;
}

static uint8_t kind_of(Lister *lister, Value value) {
    uint8_t kind = 0;
    while (kind < lister->kind_count && lister->value_of[kind] != value)
        kind++;
    lister->kind_count += kind == lister->kind_count;
    lister->value_of[kind] = value;
    return kind;
}

bool visit_fixed_arrangements(Budget *budget, const Puzzle *puzzle, const Slides *slides,
                              const Symmetries *symmetries, ArrangementVisitor *visit,
                              void *context) {
    Lister lister = {.budget = budget, .visit = visit, .context = context};
    uint32_t sites = slides->graph.site_count;
    for (uint32_t site = 0; site < sites; site++)
        lister.supply[kind_of(&lister, puzzle->start[slides->cell_of[site]])]++;
    for (uint32_t g = 1; g < symmetries->count; g++) {
        for (uint32_t site = 0; site < sites; site++)
            for (uint32_t image = 0; image < sites; image++)
                if (slides->cell_of[image] == symmetries->cell_maps[g][slides->cell_of[site]])
                    lister.next_site[site] = (uint8_t)image;
        for (uint32_t kind = 0; kind < lister.kind_count; kind++)
            lister.next_kind[kind] =
                kind_of(&lister, symmetries->value_maps[g][lister.value_of[kind]]);
        if (!fill_cycles(&lister, bits_below(sites)))
            return false;
    }
    return true;
}
