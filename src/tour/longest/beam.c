/* A guess for any terms: the trails with most room left are kept at each depth. They form a tree,
 * around which the hunt's one trail is moved. */
#include "tour/longest/hunt.h"

#include <stdlib.h>

enum { MAX_WIDTH = 1 << 14, MAX_TWIGS = 1 << 22 };
#define NO_TWIG UINT32_MAX

typedef struct Twig {
    uint32_t parent;
    uint32_t option; /* or the start, where there is no parent */
} Twig;

typedef struct Bud {
    Twig twig;
    double merit;
} Bud;

typedef struct Beam {
    Hunt *hunt;
    Budget *budget;
    uint64_t seed;
    uint32_t width;
    bool is_short_sighted; /* the board is too large to look over at each step */
    Twig *twigs;
    size_t twig_count, twig_capacity;
    Bud *buds;
    size_t bud_count, bud_capacity;
    uint32_t *path; /* the twigs that the trail lies along */
} Beam;

static void move_to(Beam *beam, uint32_t twig, uint32_t depth) {
    Trail *trail = &beam->hunt->trail;
    uint32_t level = depth + 1;
    for (; level > 0 && (level - 1 > trail->depth || beam->path[level - 1] != twig); level--) {
        beam->path[level - 1] = twig;
        twig = beam->twigs[twig].parent;
    }
    if (level == 0)
        trail_begin(trail, beam->twigs[beam->path[level++]].option);
    while (trail->depth >= level)
        trail_pop(trail);
    for (; level <= depth; level++)
        trail_push(trail, beam->twigs[beam->path[level]].option);
}

static uint32_t ways_on(const Trail *trail) {
    const Links *links = &trail->course->links;
    Cell head = trail_head(trail);
    uint32_t ways = 0;
    for (uint32_t link = links->first[head]; link < links->first[head + 1]; link++)
        ways += !trail->blocks[link] && trail_may_enter(trail, links->to[link]);
    return ways;
}

/* Less than 0 if the trail is not worth going on with. */
static double merit_of(Beam *beam) {
    Trail *trail = &beam->hunt->trail;
    const Course *course = trail->course;
    double luck = random_below(&beam->seed, 1024) / 1024.0;
    if (beam->is_short_sighted) {
        uint32_t ways = trail->has_closed ? 0 : ways_on(trail);
        return ways ? 1 / (ways + trail_head(trail) / (double)course->links.cell_count) : 0;
    }
    if (!trail_look_ahead(trail) || !hunt_wants(beam->hunt, trail->hope))
        return -1;
    double per_link = course->longest_move.times * course->surds.roots[course->longest_move.root] *
                      course->links.cell_count /
                      (course->links.first[course->links.cell_count] + 1.0);
    return surds_roughly(&course->surds, trail->hope) + (trail->open_links + luck) * per_link;
}

static void consider(Beam *beam, Twig twig, bool may_offer) {
    Hunt *hunt = beam->hunt;
    Trail *trail = &hunt->trail;
    if (may_offer && trail_is_route(trail))
        hunt_offer(hunt, (Route){trail->stop_count, trail->stops}, trail->length);
    double merit = merit_of(beam);
    if (merit < 0)
        return;
    if (budget_reserve(beam->budget, &beam->buds, &beam->bud_capacity, beam->bud_count + 1,
                       sizeof *beam->buds))
        beam->buds[beam->bud_count++] = (Bud){twig, merit};
}

static int by_place(const void *left, const void *right) {
    const Twig *a = &((const Bud *)left)->twig, *b = &((const Bud *)right)->twig;
    if (a->parent != b->parent)
        return a->parent < b->parent ? -1 : 1;
    return (a->option > b->option) - (a->option < b->option);
}

static int by_merit(const void *left, const void *right) {
    double a = ((const Bud *)left)->merit, b = ((const Bud *)right)->merit;
    return a > b ? -1 : a < b ? 1 : by_place(left, right);
}

/* The best buds become twigs, with relations side by side so that the trail has less far to go. */
static bool keep_best_buds(Beam *beam) {
    size_t kept = MIN(beam->bud_count, beam->width);
    if (kept == 0 || !budget_reserve(beam->budget, &beam->twigs, &beam->twig_capacity,
                                     beam->twig_count + kept, sizeof *beam->twigs))
        return false;
    qsort(beam->buds, beam->bud_count, sizeof *beam->buds, by_merit);
    qsort(beam->buds, kept, sizeof *beam->buds, by_place);
    for (size_t i = 0; i < kept; i++)
        beam->twigs[beam->twig_count++] = beam->buds[i].twig;
    beam->bud_count = 0;
    return true;
}

static void grow(Beam *beam, uint32_t twig, uint32_t depth) {
    Trail *trail = &beam->hunt->trail;
    move_to(beam, twig, depth);
    for (uint32_t option = 0; option < trail_options(trail) && hunt_goes_on(beam->hunt); option++) {
        if (!trail_push(trail, option))
            continue;
        /* Copying out a long route at every step would cost more than the search. */
        bool may_offer = !beam->is_short_sighted || trail->has_closed || !ways_on(trail) ||
                         trail->stop_count == trail->course->least_stops;
        consider(beam, (Twig){twig, option}, may_offer);
        trail_pop(trail);
    }
}

static void sweep(Beam *beam) {
    Hunt *hunt = beam->hunt;
    const Course *course = hunt->quarry->course;
    beam->twig_count = beam->bud_count = 0;
    uint32_t starts = MIN(beam->width, course->start_count);
    for (uint32_t i = 0; i < starts && hunt_goes_on(hunt); i++) {
        trail_begin(&hunt->trail, course->starts[i]);
        consider(beam, (Twig){NO_TWIG, course->starts[i]}, true);
    }
    trail_begin(&hunt->trail, course->starts[0]);
    beam->path[0] = NO_TWIG;
    size_t first = 0;
    for (uint32_t depth = 0; hunt_goes_on(hunt) && keep_best_buds(beam); depth++)
        for (; first < beam->twig_count && hunt_goes_on(hunt); first++)
            grow(beam, (uint32_t)first, depth);
}

void guess_by_beam(Hunt *hunt, uint64_t seed) {
    const Course *course = hunt->quarry->course;
    uint64_t cells = course->links.cell_count;
    Beam beam = {.hunt = hunt, .budget = course->budget, .seed = seed};
    beam.is_short_sighted =
        !course->tour->straight_moves &&
        cells * course->links.first[cells] > hunt->work_limit - hunt->trail.work;
    beam.path = budget_alloc(beam.budget, (size_t)cells + 1, sizeof *beam.path);
    uint64_t widest = MIN(MAX_WIDTH, MAX_TWIGS / cells + 1);
    for (beam.width = 1; beam.path && beam.width <= widest && hunt_goes_on(hunt); beam.width *= 3)
        sweep(&beam);
    budget_free(beam.budget, beam.path);
    budget_free(beam.budget, beam.twigs);
    budget_free(beam.budget, beam.buds);
}
