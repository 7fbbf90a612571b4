#include "analysis/outline.h"

#include <stdlib.h>

enum { MOST_OUTLINES = 256, MOST_WORDS = 1 << 18 };

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    size_t words; /* of one outline's domains */
    size_t most, capacity;
    Outlines outlines;
} Drawer;

static void narrow(const Puzzle *puzzle, uint64_t *domains, Cell cell, ValueSet set) {
    for (uint32_t w = 0; w < puzzle->set_words; w++)
        domains[(size_t)cell * puzzle->set_words + w] &= set[w];
}

static void narrow_all(const Puzzle *puzzle, uint64_t *domains, const Condition *condition,
                       uint32_t turn) {
    for (uint32_t i = 0; i < condition->cell_count; i++)
        narrow(puzzle, domains, condition->cells[(i + turn) % condition->cell_count],
               condition->sets[i]);
}

static bool is_void(const Puzzle *puzzle, const Outline *outline) {
    uint32_t may = 0;
    uint32_t must = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        ValueSet domain = outline->domains + (size_t)cell * puzzle->set_words;
        if (!bitsets_meet(domain, domain, puzzle->set_words))
            return true;
        bool only = outline->count != NULL;
        for (uint32_t w = 0; only && w < puzzle->set_words; w++)
            only = !(domain[w] & ~outline->count->sets[0][w]);
        must += only;
        may += outline->count && bitsets_meet(domain, outline->count->sets[0], puzzle->set_words);
    }
    return outline->count && (may < outline->count->least || must > outline->count->most);
}

static void keep(Drawer *drawer, Outline outline) {
    Outlines *outlines = &drawer->outlines;
    if (is_void(drawer->puzzle, &outline))
        return;
    outlines->complete &= outlines->count < drawer->most &&
                          arena_reserve(drawer->arena, &outlines->items, &drawer->capacity,
                                        outlines->count + 1, sizeof outline);
    if (outlines->complete)
        outlines->items[outlines->count++] = outline;
}

static void keep_each_way(Drawer *drawer, const Outline *whole, const Condition *choice) {
    for (uint32_t way = 0; way < choice->cell_count; way++) {
        uint64_t *domains =
            arena_copy(drawer->arena, whole->domains, drawer->words, sizeof *domains);
        if (!domains)
            return;
        bool is_any = choice->kind == CONDITION_ANY;
        if (is_any)
            narrow(drawer->puzzle, domains, choice->cells[way], choice->sets[way]);
        else
            narrow_all(drawer->puzzle, domains, choice, way);
        keep(drawer, (Outline){NULL, domains, whole->count, is_any ? &choice->cells[way] : NULL});
    }
}

/* Leaving a condition out only adds positions. So one choice is split, and one count is kept. */
static void outline_goal(Drawer *drawer, const Goal *goal, uint64_t *domains, size_t room) {
    const Puzzle *puzzle = drawer->puzzle;
    Outline whole = {.domains = domains};
    const Condition *choice = NULL;
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        bool has_ways = condition->kind == CONDITION_ANY || condition->kind == CONDITION_AROUND;
        if (condition->kind == CONDITION_ALL || (has_ways && condition->cell_count == 1))
            narrow_all(puzzle, domains, condition, 0);
        else if (has_ways && !choice && condition->cell_count <= room)
            choice = condition;
        else if (condition->kind == CONDITION_COUNT && !whole.count)
            whole.count = condition;
        for (uint32_t i = 0; condition->kind == CONDITION_DISTINCT && i < condition->cell_count;
             i++)
            bitset_remove(domains + (size_t)condition->cells[i] * puzzle->set_words, EMPTY);
    }
    if (choice)
        keep_each_way(drawer, &whole, choice);
    else
        keep(drawer, whole);
}

Outlines outline_goals(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    Drawer drawer = {arena, puzzle, .words = (size_t)puzzle->cell_count * puzzle->set_words};
    drawer.most = MIN((size_t)MOST_OUTLINES, MOST_WORDS / drawer.words + 1);
    drawer.outlines.complete = puzzle->goal_count <= drawer.most;
    for (uint32_t i = 0; i < puzzle->goal_count && drawer.outlines.complete; i++) {
        uint64_t *domains =
            arena_copy(arena, facts_of_cell(facts, 0), drawer.words, sizeof *domains);
        if (domains)
            outline_goal(&drawer, &puzzle->goals[i], domains, drawer.most / puzzle->goal_count);
    }
    return drawer.outlines.complete && !arena->failed ? drawer.outlines : (Outlines){0};
}

static int compare_numbers(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

int64_t outline_least(const Puzzle *puzzle, const Outline *outline, const int64_t *weights,
                      int sign, int64_t *spare) {
    const Condition *count = outline->count;
    int64_t total = 0;
    uint32_t counted = 0;
    size_t optional = 0; /* `spare` holds what it costs to count each cell that need not be */
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        int64_t least[2] = {INT64_MAX, INT64_MAX};
        for (uint32_t value = outline_next(puzzle, outline, cell, 0); value < puzzle->value_count;
             value = outline_next(puzzle, outline, cell, value + 1)) {
            int64_t *best = &least[count && bitset_has(count->sets[0], value)];
            *best = MIN(*best, sign * weights[(size_t)cell * puzzle->value_count + value]);
        }
        bool forced = least[0] == INT64_MAX;
        counted += forced;
        total += least[forced];
        if (!forced && least[1] != INT64_MAX)
            spare[optional++] = least[1] - least[0];
    }
    if (!count)
        return total;
    qsort(spare, optional, sizeof *spare, compare_numbers);
    for (size_t i = 0;
         i < optional && counted < count->most && (counted < count->least || spare[i] < 0);
         i++, counted++)
        total += spare[i];
    return total;
}

uint64_t outline_remainders(const Puzzle *puzzle, const Outline *outline, const int64_t *weights,
                            uint32_t modulus) {
    uint64_t remainders = 1;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        uint64_t sums = 0;
        for (uint32_t value = outline_next(puzzle, outline, cell, 0); value < puzzle->value_count;
             value = outline_next(puzzle, outline, cell, value + 1))
            sums |= remainders << remainder_of(weights[(size_t)cell * puzzle->value_count + value],
                                               modulus);
        remainders = (sums | sums >> modulus) & bits_below(modulus);
    }
    return remainders;
}
