/* A search among likely runs: those that uncouple and stop where something changes. For each length
 * and set of headings, it goes on from only so many states, the least disordered first. */
#include "base/keyset.h"
#include "shunt/outlook.h"

#include <string.h>

enum { HEADING_SETS = 1 << TRAIN_MAX_ENGINES };

/* Each entry is a state's disorder and then its link's number, so that the older wins a tie. */
typedef struct Heap {
    uint64_t *entries;
    size_t count, capacity;
} Heap;

typedef struct Beam {
    Shunt *shunt;
    const Train *train;
    ShuntOutlook outlook;
    KeySet offered, expanded;
    Heap heaps[2][HEADING_SETS]; /* by the parity of the length */
    ShuntLink *links;
    size_t link_count, link_capacity;
    uint32_t *path; /* scratch */
    size_t path_capacity;
    uint32_t length, link; /* of the state in hand */
    Value *state, *moving;
    bool failed;
} Beam;

static bool heap_add(Budget *budget, Heap *heap, uint64_t entry) {
    if (!budget_reserve(budget, (void *)&heap->entries, &heap->capacity, heap->count + 1,
                        sizeof entry))
        return false;
    size_t at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
    return true;
}

static uint64_t heap_take(Heap *heap) {
    uint64_t least = heap->entries[0];
    uint64_t entry = heap->entries[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->entries[child + 1] < heap->entries[child];
        if (heap->entries[child] >= entry)
            break;
        heap->entries[at] = heap->entries[child];
    }
    heap->entries[at] = entry;
    return least;
}

static bool is_new(Beam *beam, KeySet *set, uint64_t key) {
    uint32_t known = set->count;
    uint32_t number = keyset_add(set, &key);
    beam->failed |= number == NO_KEY;
    return number == known;
}

static bool is_hopeful(const Beam *beam, uint32_t length, Value headings) {
    return length + beam->shunt->turns_owed[headings] < beam->shunt->length;
}

static void offer(Beam *beam, const Value *state, uint32_t length, ShuntLink link) {
    Budget *budget = beam->shunt->budget;
    Value headings = state[beam->train->cell_count];
    if (!is_hopeful(beam, length, headings))
        return;
    ShuntGlance glance = shunt_glance(&beam->outlook, state);
    bool is_goal = beam->shunt->turns_owed[headings] == 0 && train_is_goal(beam->train, state);
    if (!is_goal && !is_new(beam, &beam->offered, hash_step(glance.likeness, length)))
        return;
    if (!budget_reserve(budget, (void *)&beam->links, &beam->link_capacity, beam->link_count + 1,
                        sizeof link)) {
        beam->failed = true;
        return;
    }
    uint32_t number = (uint32_t)beam->link_count++;
    beam->links[number] = link;
    beam->failed |= is_goal ? !shunt_accept(beam->shunt, beam->links, number)
                            : !heap_add(budget, &beam->heaps[length % 2][headings],
                                        (uint64_t)glance.disorder << 32 | number);
}

/* Whether the section changes just beyond a place. */
static bool is_joint(const Beam *beam, const TrainLine *line, uint32_t place, bool west) {
    uint32_t next = train_next_place(line, place, west);
    const uint32_t *section_of = beam->shunt->section_of;
    return next == NO_CELL || section_of[line->cells[next]] != section_of[line->cells[place]];
}

/* Where the train touches something, or a joint or a wanted cell meets a change in its make-up. */
static bool is_likely_stop(const Beam *beam, const TrainMotion *motion) {
    const TrainLine *line = motion->line;
    const Value *state = motion->state;
    uint32_t ahead = train_next_place(line, motion->head, motion->west);
    if (is_joint(beam, line, motion->head, motion->west) || state[line->cells[ahead]] != EMPTY)
        return true;
    Value behind = EMPTY;
    for (uint32_t place = motion->tail; place != ahead;
         place = train_next_place(line, place, motion->west)) {
        Value value = state[line->cells[place]];
        if (value != behind && (beam->outlook.wanted[line->cells[place]] == value ||
                                is_joint(beam, line, place, !motion->west)))
            return true;
        behind = value;
    }
    return false;
}

/* If the whole train is in an endless section and bound for the horizon, how far in, from 1. */
static uint32_t depth_outward(const Beam *beam, const TrainMotion *motion) {
    const TrainLine *line = motion->line;
    const Shunt *shunt = beam->shunt;
    const ShuntSection *section = &shunt->sections[shunt->section_of[line->cells[motion->tail]]];
    Cell west_end = section->cells[0];
    Cell east_end = section->cells[section->length - 1];
    if (!beam->train->is_horizon[motion->west ? west_end : east_end] ||
        beam->train->is_horizon[motion->west ? east_end : west_end])
        return 0;
    uint32_t room = motion->west ? line->places[east_end] - motion->tail
                                 : motion->tail - line->places[west_end];
    return room + 1;
}

/* All the wagons or none, all of one kind or in one section, or as many as some section holds. */
static bool is_likely_load(const Beam *beam, const TrainMotion *motion, uint32_t pulled) {
    const TrainLine *line = motion->line;
    uint32_t behind = train_next_place(line, motion->tail, !motion->west);
    uint32_t depth = depth_outward(beam, motion);
    if (depth > 1)
        return depth <= beam->train->vehicle_count &&
               !train_is_wagon(beam->train, motion->state[line->cells[behind]]);
    if (pulled == 0 || is_joint(beam, line, motion->tail, !motion->west))
        return true;
    if (motion->state[line->cells[behind]] != motion->state[line->cells[motion->tail]])
        return true;
    for (uint32_t s = 0; s < beam->shunt->section_count; s++) {
        uint32_t room = beam->shunt->sections[s].length;
        if (pulled == room || pulled + 1 == room)
            return true;
    }
    return false;
}

/* Returns whether there are so many wagons to pull. */
static bool try_load(Beam *beam, TrainRun run) {
    TrainMotion motion;
    uint32_t length = beam->length + train_run_cost(beam->shunt->puzzle, beam->state, run);
    if (train_begin_run(&motion, beam->train, beam->moving, run) != TRAIN_CLEAR ||
        !is_hopeful(beam, length, beam->moving[beam->train->cell_count]))
        return false;
    if (!is_likely_load(beam, &motion, run.pulled))
        return true;
    for (run.distance = 1; run.distance <= motion.line->length; run.distance++) {
        if (train_step(&motion) != TRAIN_CLEAR)
            break;
        /* There is then room behind it for everything else. */
        bool is_last = depth_outward(beam, &motion) > beam->train->vehicle_count;
        if (is_last || is_likely_stop(beam, &motion))
            offer(beam, beam->moving, length, (ShuntLink){beam->link, run});
        if (is_last)
            break;
    }
    memcpy(beam->moving, beam->state, beam->train->cell_count * sizeof(Value));
    return true;
}

static void expand(Beam *beam) {
    const Train *train = beam->train;
    memcpy(beam->moving, beam->state, train_state_size(train) * sizeof(Value));
    for (uint32_t way = 0; way < 2 * train->engine_count * train->line_count; way++) {
        TrainRun run = {.engine = (Value)(1 + way / 2 / train->line_count),
                        .west = way % 2 != 0,
                        .line = way / 2 % train->line_count};
        beam->moving[train->cell_count] = beam->state[train->cell_count];
        while (try_load(beam, run))
            run.pulled++;
    }
}

/* Only links are kept, so a state is made by playing its runs again. */
static bool take_in_hand(Beam *beam, uint32_t link) {
    size_t count = 0;
    for (beam->link = link; link != 0; link = beam->links[link].parent) {
        beam->failed |= !budget_reserve(beam->shunt->budget, (void *)&beam->path,
                                        &beam->path_capacity, count + 1, sizeof link);
        if (beam->failed)
            return false;
        beam->path[count++] = link;
    }
    memcpy(beam->state, beam->train->start, train_state_size(beam->train) * sizeof(Value));
    while (count > 0)
        train_play(beam->train, beam->state, beam->links[beam->path[--count]].run, NULL);
    return is_new(beam, &beam->expanded, shunt_glance(&beam->outlook, beam->state).likeness);
}

/* Returns how many states it went on from. */
static uint32_t drain(Beam *beam, Value headings, uint32_t width) {
    Heap *heap = &beam->heaps[beam->length % 2][headings];
    uint32_t taken = 0;
    while (taken < width && heap->count > 0 && is_hopeful(beam, beam->length, headings) &&
           !beam->failed) {
        if (take_in_hand(beam, (uint32_t)heap_take(heap))) {
            expand(beam);
            taken++;
        }
        beam->failed |= budget_spent(beam->shunt->budget);
    }
    heap->count = 0;
    return taken;
}

static bool search(Beam *beam, uint32_t width) {
    Shunt *shunt = beam->shunt;
    /* Enough to move each vehicle by itself; a narrow beam that has lost its way ends here. */
    uint32_t longest = 4 * beam->train->vehicle_count + 8;
    bool was_narrow = false;
    offer(beam, beam->train->start, 0, (ShuntLink){0});
    for (uint32_t taken = 1; taken > 0 && beam->length < longest && !shunt_is_settled(shunt);
         beam->length++) {
        taken = 0;
        for (uint32_t headings = 0; headings < HEADING_SETS; headings++) {
            uint32_t count = drain(beam, (Value)headings, width);
            was_narrow |= count == width;
            taken += count;
        }
        budget_report(shunt->budget, "searching likely runs", beam->length, beam->link_count);
    }
    return was_narrow && !beam->failed;
}

bool shunt_search_beam(Shunt *shunt, uint32_t width) {
    Budget *budget = shunt->budget;
    Beam beam = {.shunt = shunt,
                 .train = shunt->train,
                 .offered = {.budget = budget, .words = 1},
                 .expanded = {.budget = budget, .words = 1},
                 .state = ARENA_NEW(shunt->arena, Value, train_state_size(shunt->train)),
                 .moving = ARENA_NEW(shunt->arena, Value, train_state_size(shunt->train))};
    bool was_narrow = shunt_outlook_begin(&beam.outlook, shunt) && search(&beam, width);
    for (size_t headings = 0; headings < HEADING_SETS; headings++) {
        budget_free(budget, beam.heaps[0][headings].entries);
        budget_free(budget, beam.heaps[1][headings].entries);
    }
    budget_free(budget, beam.links);
    budget_free(budget, beam.path);
    keyset_free(&beam.offered);
    keyset_free(&beam.expanded);
    return was_narrow;
}
