/* The graph is first covered by circuits. Two that run side by side are spliced into one. Those
 * still left are shaken by random exchanges of steps that do not add to their number. */
#include "tour/find/weave.h"

#include "tour/find/factor.h"

#include <stdlib.h>

enum {
    WORK_BETWEEN_POLLS = 1 << 17,
    LEAST_SEARCH = 128,
    MOST_IDLE_WORK = 4000000, /* and this much for each cell: */
    IDLE_WORK_PER_CELL = 200,
    FEW_STEPS = 64,
    TRIES_PER_SETBACK = 512
};

typedef struct {
    Cell circuit; /* named by one of its cells */
    uint32_t place;
} Seat;

typedef struct {
    Loom *loom;
    Factor factor;
    uint32_t count, circuit_count;
    uint64_t next_poll, last_seating;
    Seat *seats;
    uint32_t *sizes; /* by circuit */
    Cell *leaders;   /* a forest of cells known to share a circuit */
    Cell *strays;    /* includes each cell whose circuit has at most half of the cells */
    uint32_t stray_count;
    bool *is_stray, *is_touched;
    struct Touch {
        Seat seat;
        Cell cell;
    } * touched;
    uint32_t touched_count;
} Weaver;

static uint32_t pick(Weaver *weaver, uint32_t bound) {
    return random_below(&weaver->factor.seed, bound);
}

static uint32_t degree_of(const Links *links, Cell cell) {
    return links->first[cell + 1] - links->first[cell];
}

static Cell any_neighbour(Weaver *weaver, Cell cell) {
    const Links *links = weaver->factor.links;
    return links->to[links->first[cell] + pick(weaver, degree_of(links, cell))];
}

static bool must_stop(Weaver *weaver) {
    if (weaver->factor.work < weaver->next_poll)
        return false;
    weaver->next_poll = weaver->factor.work + WORK_BETWEEN_POLLS;
    return budget_spent(weaver->loom->budget);
}

/* In cell order, so that a cell which lacks a step is never far away. */
static bool cover(Weaver *weaver) {
    static const Cell NONE[2] = {NO_CELL, NO_CELL};
    Factor *factor = &weaver->factor;
    for (Cell cell = 0; cell < weaver->count; cell++) {
        for (unsigned failures = 0; factor_lacks(factor, cell);) {
            factor->change_count = 0;
            failures += !factor_augment(factor, cell, NONE, UINT32_MAX);
            if (failures == 3 || must_stop(weaver))
                return false;
        }
    }
    return true;
}

static Cell leader_of(Weaver *weaver, Cell cell) {
    Cell *leaders = weaver->leaders;
    while (leaders[cell] != cell)
        cell = leaders[cell] = leaders[leaders[cell]];
    return cell;
}

static bool unite(Weaver *weaver, Cell a, Cell b) {
    a = leader_of(weaver, a);
    b = leader_of(weaver, b);
    weaver->leaders[MAX(a, b)] = MIN(a, b);
    return a != b;
}

/* Trades a step at `a` and one at `c` for the step between them and that between their mates. */
static bool splice(Factor *factor, Cell a, Cell c) {
    for (unsigned sides = 0; sides < 4; sides++) {
        Cell b = factor->mates[a][sides & 1];
        Cell d = factor->mates[c][sides >> 1];
        if (degree_of(factor->links, b) > FEW_STEPS || link_between(factor->links, b, d) == NO_LINK)
            continue;
        factor->change_count = 0;
        factor_part(factor, a, b);
        factor_part(factor, c, d);
        factor_join(factor, a, c);
        factor_join(factor, b, d);
        return true;
    }
    return false;
}

static void splice_all(Weaver *weaver) {
    Factor *factor = &weaver->factor;
    const Links *links = factor->links;
    weaver->circuit_count = weaver->count;
    for (Cell cell = 0; cell < weaver->count; cell++)
        weaver->leaders[cell] = cell;
    for (Cell cell = 0; cell < weaver->count; cell++)
        for (unsigned side = 0; side < 2; side++)
            weaver->circuit_count -= unite(weaver, cell, factor->mates[cell][side]);
    for (Cell a = 0; a < weaver->count && weaver->circuit_count > 1; a++) {
        for (uint32_t link = links->first[a]; link < links->first[a + 1]; link++) {
            Cell c = links->to[link];
            if (leader_of(weaver, a) != leader_of(weaver, c) && splice(factor, a, c))
                weaver->circuit_count -= unite(weaver, a, c);
        }
    }
}

/* Numbers the cells round the circuit through `head`. */
static void seat_circuit(Weaver *weaver, Cell head) {
    Factor *factor = &weaver->factor;
    uint32_t size = 0;
    for (Cell from = factor->mates[head][0], cell = head; size == 0 || cell != head; size++) {
        weaver->seats[cell] = (Seat){head, size};
        factor->queue[size] = cell;
        cell = factor_next(factor, from, cell);
        from = factor->queue[size];
    }
    weaver->sizes[head] = size;
    for (uint32_t i = 0; size <= weaver->count / 2 && i < size; i++) {
        if (!weaver->is_stray[factor->queue[i]])
            weaver->strays[weaver->stray_count++] = factor->queue[i];
        weaver->is_stray[factor->queue[i]] = true;
    }
    factor->work += size / 2;
    weaver->last_seating = factor->work;
}

static int compare_touches(const void *left, const void *right) {
    const Seat *a = left;
    const Seat *b = right;
    if (a->circuit != b->circuit)
        return a->circuit < b->circuit ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static void list_touched(Weaver *weaver) {
    Factor *factor = &weaver->factor;
    while (weaver->touched_count > 0)
        weaver->is_touched[weaver->touched[--weaver->touched_count].cell] = false;
    for (uint32_t i = 0; i < 2 * factor->change_count; i++) {
        Cell cell = i % 2 ? factor->changes[i / 2].a : factor->changes[i / 2].b;
        if (!weaver->is_touched[cell])
            weaver->touched[weaver->touched_count++] = (struct Touch){weaver->seats[cell], cell};
        weaver->is_touched[cell] = true;
        weaver->leaders[cell] = cell;
    }
    qsort(weaver->touched, weaver->touched_count, sizeof *weaver->touched, compare_touches);
    factor->work += 8 * (uint64_t)weaver->touched_count;
}

/* How many circuits there are after the changes, found without walking round them: the stretches
 * between the cells that were touched are as they were. `extent` is the size of those circuits. */
static uint32_t count_after_changes(Weaver *weaver, uint32_t *extent) {
    list_touched(weaver);
    const struct Touch *touched = weaver->touched;
    uint32_t count = weaver->circuit_count + weaver->touched_count;
    for (uint32_t i = 0, begin = 0; i < weaver->touched_count; i++) {
        Seat seat = touched[i].seat;
        bool wraps = i + 1 == weaver->touched_count || touched[i + 1].seat.circuit != seat.circuit;
        const struct Touch *next = &touched[wraps ? begin : i + 1];
        uint32_t lap = wraps ? weaver->sizes[seat.circuit] : 0;
        if (next->seat.place + lap - seat.place > 1)
            count -= unite(weaver, touched[i].cell, next->cell);
        for (unsigned side = 0; side < 2; side++) {
            Cell mate = weaver->factor.mates[touched[i].cell][side];
            count -= weaver->is_touched[mate] && unite(weaver, touched[i].cell, mate);
        }
        *extent += lap;
        count -= wraps;
        begin = wraps ? i + 1 : begin;
    }
    return count;
}

/* Takes the step from `a` to `c`, and mends what that breaks. */
static void exchange(Weaver *weaver, Cell a, Cell c) {
    Factor *factor = &weaver->factor;
    Cell b = factor->mates[a][pick(weaver, 2)];
    factor->change_count = 0;
    factor_part(factor, a, b);
    factor_part(factor, c, factor->mates[c][pick(weaver, 2)]);
    factor_join(factor, a, c);
    /* Each length of search gets about the same share of the work. */
    uint64_t effort = (uint64_t)LEAST_SEARCH << lowest_bit(pick(weaver, 1U << 20) | 1U << 20);
    if (!factor_augment(factor, b, (Cell[]){a, c}, effort)) {
        factor_undo(factor, 0);
        return;
    }
    uint32_t extent = 0;
    uint32_t count = count_after_changes(weaver, &extent);
    /* Seating takes time, which a change that gains nothing must first have earned. */
    bool is_earned = factor->work - weaver->last_seating >= extent / 2;
    bool is_bearable = count == weaver->circuit_count ||
                       (count == weaver->circuit_count + 1 && !pick(weaver, TRIES_PER_SETBACK));
    if (count >= weaver->circuit_count && !(is_earned && is_bearable)) {
        factor_undo(factor, 0);
        return;
    }
    weaver->circuit_count = count;
    for (uint32_t i = 0; i < weaver->touched_count; i++)
        if (weaver->leaders[weaver->touched[i].cell] == weaver->touched[i].cell)
            seat_circuit(weaver, weaver->touched[i].cell);
}

/* Tries one exchange, mostly at or near a place where two circuits meet. */
static void shake(Weaver *weaver) {
    uint32_t at = pick(weaver, weaver->stray_count);
    Cell a = weaver->strays[at];
    weaver->factor.work += 2;
    if (weaver->sizes[weaver->seats[a].circuit] > weaver->count / 2) {
        weaver->is_stray[a] = false;
        weaver->strays[at] = weaver->strays[--weaver->stray_count];
        return;
    }
    Cell c = any_neighbour(weaver, a);
    bool meets = weaver->seats[a].circuit != weaver->seats[c].circuit;
    if ((!meets || degree_of(weaver->factor.links, c) > FEW_STEPS) && pick(weaver, 256))
        return;
    while (pick(weaver, 2)) {
        a = any_neighbour(weaver, c);
        c = any_neighbour(weaver, a);
    }
    if (!factor_has(&weaver->factor, a, c))
        exchange(weaver, a, c);
}

static bool shake_together(Weaver *weaver, Arena *arena) {
    uint32_t count = weaver->count;
    weaver->seats = ARENA_NEW(arena, Seat, count);
    weaver->sizes = ARENA_NEW(arena, uint32_t, count);
    weaver->strays = ARENA_NEW(arena, Cell, count);
    weaver->is_stray = ARENA_NEW(arena, bool, count);
    weaver->is_touched = ARENA_NEW(arena, bool, count);
    weaver->touched = ARENA_NEW(arena, struct Touch, count);
    if (arena->failed)
        return false;
    for (Cell cell = 0; cell < count; cell++)
        if (weaver->leaders[cell] == cell)
            seat_circuit(weaver, cell);
    uint64_t patience = MIN((uint64_t)weaver->loom->patience * count,
                            MOST_IDLE_WORK + (uint64_t)IDLE_WORK_PER_CELL * count);
    uint64_t stop = 0;
    for (uint32_t fewest = UINT32_MAX; weaver->circuit_count > 1; shake(weaver)) {
        if (weaver->circuit_count < fewest) {
            fewest = weaver->circuit_count;
            stop = weaver->factor.work + patience;
        }
        if (weaver->factor.work > stop || must_stop(weaver))
            return false;
    }
    return true;
}

bool weave_circuit(Loom *loom, const Links *links, Cell *order) {
    Arena arena = {.budget = loom->budget};
    Weaver weaver = {.loom = loom,
                     .count = links->cell_count,
                     .leaders = ARENA_NEW(&arena, Cell, links->cell_count)};
    Factor *factor = &weaver.factor;
    bool found = factor_init(factor, &arena, links, hash_step(1, ++loom->seed)) && cover(&weaver);
    if (found)
        splice_all(&weaver);
    found = found && (weaver.circuit_count == 1 || shake_together(&weaver, &arena));
    for (uint32_t i = 0; found && i < weaver.count; i++)
        order[i] = i == 0 ? 0 : factor_next(factor, i > 1 ? order[i - 2] : NO_CELL, order[i - 1]);
    loom->work += factor->work + weaver.count;
    arena_free(&arena);
    return found;
}
