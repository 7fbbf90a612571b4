/* Which symmetries keep the goal. A symmetry has finite order, so it is enough that the image of
 * each goal position is a goal position. */
#include "analysis/symmetry.h"

#include "base/keyset.h"

#include <string.h>

typedef struct {
    const Puzzle *puzzle;
    const Facts *facts; /* of the start */
    const Cell *cells;  /* the symmetry in hand */
    const Value *values;
    uint64_t *allowed; /* by cell, what the goal in hand lets it hold */
    uint64_t *image;   /* room for one set */
} Mirror;

static const uint64_t *image_of_set(const Mirror *mirror, ValueSet set, bool as_heads) {
    const Puzzle *puzzle = mirror->puzzle;
    memset(mirror->image, 0, puzzle->set_words * sizeof *mirror->image);
    for (size_t value = bitset_next(set, puzzle->set_words, 0); value < puzzle->value_count;
         value = bitset_next(set, puzzle->set_words, value + 1)) {
        Value image = mirror->values[value];
        bitset_add(mirror->image, as_heads ? puzzle->values[image].head : image);
    }
    return mirror->image;
}

/* Whether all that is in both `set` and `within` has its image in `target`. */
static bool maps_into(const Mirror *mirror, ValueSet set, ValueSet within, ValueSet target) {
    const Puzzle *puzzle = mirror->puzzle;
    for (size_t value = bitset_next(set, puzzle->set_words, 0); value < puzzle->value_count;
         value = bitset_next(set, puzzle->set_words, value + 1))
        if (bitset_has(within, value) && !bitset_has(target, mirror->values[value]))
            return false;
    return true;
}

static bool set_maps_into(const Mirror *mirror, ValueSet set, ValueSet target) {
    return maps_into(mirror, set, set, target);
}

static uint64_t *allowed_on(const Mirror *mirror, Cell cell) {
    return mirror->allowed + (size_t)cell * mirror->puzzle->set_words;
}

static bool binds_each_cell(const Condition *condition) {
    return condition->kind == CONDITION_ALL ||
           (condition->kind == CONDITION_ANY && condition->cell_count == 1);
}

/* False if the goal leaves some cell nothing that it can hold. */
static bool find_allowed(const Mirror *mirror, const Goal *goal) {
    size_t words = mirror->puzzle->set_words;
    for (Cell cell = 0; cell < mirror->puzzle->cell_count; cell++)
        key_copy(allowed_on(mirror, cell), facts_of_cell(mirror->facts, cell), words);
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        for (uint32_t i = 0; binds_each_cell(condition) && i < condition->cell_count; i++) {
            uint64_t *allowed = allowed_on(mirror, condition->cells[i]);
            if (!bitsets_meet(allowed, condition->sets[i], words))
                return false;
            for (size_t w = 0; w < words; w++)
                allowed[w] &= condition->sets[i][w];
        }
    }
    return true;
}

static Cell preimage(const Mirror *mirror, Cell image) {
    Cell cell = 0;
    while (mirror->cells[cell] != image)
        cell++;
    return cell;
}

static bool implies_each_cell(const Mirror *mirror, const Condition *wanted) {
    for (uint32_t i = 0; i < wanted->cell_count; i++)
        if (!set_maps_into(mirror, allowed_on(mirror, preimage(mirror, wanted->cells[i])),
                           wanted->sets[i]))
            return false;
    return true;
}

static bool implies_any(const Mirror *mirror, const Condition *given, const Condition *wanted) {
    for (uint32_t i = 0; i < given->cell_count; i++) {
        ValueSet allowed = allowed_on(mirror, given->cells[i]);
        bool matched = !bitsets_meet(given->sets[i], allowed, mirror->puzzle->set_words);
        for (uint32_t j = 0; j < wanted->cell_count && !matched; j++)
            matched = wanted->cells[j] == mirror->cells[given->cells[i]] &&
                      maps_into(mirror, given->sets[i], allowed, wanted->sets[j]);
        if (!matched)
            return false;
    }
    return true;
}

static bool implies_count(const Mirror *mirror, const Condition *given, const Condition *wanted) {
    return wanted->least <= given->least && given->most <= wanted->most &&
           keys_equal(image_of_set(mirror, given->sets[0], true), wanted->sets[0],
                      mirror->puzzle->set_words);
}

static bool implies_distinct(const Mirror *mirror, const Condition *given,
                             const Condition *wanted) {
    for (uint32_t j = 0; j < wanted->cell_count; j++) {
        uint32_t i = 0;
        while (i < given->cell_count && mirror->cells[given->cells[i]] != wanted->cells[j])
            i++;
        if (i == given->cell_count)
            return false;
    }
    return true;
}

/* Whether the cells, or else the sets, match after some turn, read `stride` places at a time. */
static bool cycles_match(const Mirror *mirror, const Condition *given, const Condition *wanted,
                         bool of_cells, uint32_t stride) {
    uint32_t length = given->cell_count;
    for (uint32_t turn = 0; turn < length; turn++) {
        uint32_t i = 0;
        for (uint32_t j = turn; i < length; i++, j = (j + stride) % length)
            if (of_cells ? mirror->cells[given->cells[i]] != wanted->cells[j]
                         : !set_maps_into(mirror, given->sets[i], wanted->sets[j]))
                break;
        if (i == length)
            return true;
    }
    return false;
}

static bool implies_around(const Mirror *mirror, const Condition *given, const Condition *wanted,
                           bool backwards) {
    uint32_t stride = backwards ? given->cell_count - 1 : 1;
    return given->cell_count == wanted->cell_count &&
           cycles_match(mirror, given, wanted, true, stride) &&
           cycles_match(mirror, given, wanted, false, stride);
}

static bool has_step(const Condition *chain, Cell from, Cell to) {
    for (uint32_t i = chain->first_step[from]; i < chain->first_step[from + 1]; i++)
        if (chain->steps[i] == to)
            return true;
    return false;
}

static bool may_be_link(const Mirror *mirror, const Condition *chain, Cell cell) {
    for (uint32_t i = 0; i < chain->set_count; i++)
        if (bitsets_meet(chain->sets[i], allowed_on(mirror, cell), mirror->puzzle->set_words))
            return true;
    return false;
}

static bool implies_chain(const Mirror *mirror, const Condition *given, const Condition *wanted,
                          bool backwards) {
    uint32_t length = given->set_count;
    if (length != wanted->set_count)
        return false;
    for (uint32_t i = 0; i < length; i++)
        if (!set_maps_into(mirror, given->sets[i], wanted->sets[backwards ? length - 1 - i : i]))
            return false;
    for (Cell cell = 0; length > 1 && cell < mirror->puzzle->cell_count; cell++) {
        for (uint32_t i = given->first_step[cell]; i < given->first_step[cell + 1]; i++) {
            Cell from = mirror->cells[cell];
            Cell to = mirror->cells[given->steps[i]];
            if (!has_step(wanted, backwards ? to : from, backwards ? from : to) &&
                may_be_link(mirror, given, cell) && may_be_link(mirror, given, given->steps[i]))
                return false;
        }
    }
    return true;
}

/* Whether the image of a position that meets `given` must meet `wanted`, of the same kind. */
static bool implies(const Mirror *mirror, const Condition *given, const Condition *wanted) {
    switch (wanted->kind) {
    case CONDITION_ALL:
        break;
    case CONDITION_ANY:
        return implies_any(mirror, given, wanted);
    case CONDITION_COUNT:
        return implies_count(mirror, given, wanted);
    case CONDITION_DISTINCT:
        return implies_distinct(mirror, given, wanted);
    case CONDITION_AROUND:
        return implies_around(mirror, given, wanted, false) ||
               implies_around(mirror, given, wanted, true);
    case CONDITION_CHAIN:
        return implies_chain(mirror, given, wanted, false) ||
               implies_chain(mirror, given, wanted, true);
    }
    return false;
}

static bool goal_implies(const Mirror *mirror, const Goal *given, const Goal *wanted) {
    for (uint32_t c = 0; c < wanted->condition_count; c++) {
        const Condition *condition = &wanted->conditions[c];
        bool met = binds_each_cell(condition) && implies_each_cell(mirror, condition);
        for (uint32_t i = 0; i < given->condition_count && !met; i++)
            met = given->conditions[i].kind == condition->kind &&
                  implies(mirror, &given->conditions[i], condition);
        if (!met)
            return false;
    }
    return true;
}

static bool keeps_conditions(const Mirror *mirror) {
    const Puzzle *puzzle = mirror->puzzle;
    for (uint32_t given = 0; given < puzzle->goal_count; given++) {
        bool kept = !find_allowed(mirror, &puzzle->goals[given]);
        for (uint32_t wanted = 0; wanted < puzzle->goal_count && !kept; wanted++)
            kept = goal_implies(mirror, &puzzle->goals[given], &puzzle->goals[wanted]);
        if (!kept)
            return false;
    }
    return true;
}

/* These two mark the symmetries that pass, and return how many do; 0 when the budget is out. */
static uint32_t mark_by_conditions(Arena *scratch, const Puzzle *puzzle,
                                   const Symmetries *symmetries, bool *kept) {
    Facts *facts = facts_new(scratch, puzzle);
    Mirror mirror = {
        .puzzle = puzzle,
        .facts = facts,
        .allowed = ARENA_NEW(scratch, uint64_t, (size_t)puzzle->cell_count * puzzle->set_words),
        .image = ARENA_NEW(scratch, uint64_t, puzzle->set_words)};
    if (scratch->failed)
        return 0;
    facts_derive(facts, puzzle->start);
    uint32_t count = 0;
    for (uint32_t g = 0; g < symmetries->count; g++) {
        mirror.cells = symmetries->cell_maps[g];
        mirror.values = symmetries->value_maps[g];
        kept[g] = g == 0 || keeps_conditions(&mirror);
        count += kept[g];
    }
    return count;
}

static uint32_t mark_by_list(Arena *scratch, const Puzzle *puzzle, const Symmetries *symmetries,
                             const GoalList *goals, bool *kept) {
    size_t bytes = puzzle->cell_count * sizeof(Value);
    KeySet listed = {.budget = scratch->budget, .words = bytes / sizeof(uint64_t) + 1};
    uint64_t *key = ARENA_NEW(scratch, uint64_t, listed.words);
    Value *image = ARENA_NEW(scratch, Value, puzzle->cell_count);
    bool ready = !scratch->failed;
    for (uint32_t i = 0; i < goals->count && ready; i++)
        ready = keyset_add(&listed, memcpy(key, goal_position(goals, puzzle, i), bytes)) != NO_KEY;
    uint32_t count = 0;
    for (uint32_t g = 0; g < symmetries->count && ready; g++) {
        kept[g] = true;
        for (uint32_t i = 0; g > 0 && i < goals->count && kept[g]; i++) {
            symmetry_apply(symmetries, g, puzzle, goal_position(goals, puzzle, i), image);
            kept[g] = keyset_find(&listed, memcpy(key, image, bytes)) != NO_KEY;
        }
        count += kept[g];
        ready = !budget_spent(scratch->budget);
    }
    keyset_free(&listed);
    return ready ? count : 0;
}

static const Symmetries *subgroup_of(Arena *arena, const Symmetries *symmetries, const bool *kept,
                                     uint32_t count) {
    Symmetries *subgroup = ARENA_NEW(arena, Symmetries, 1);
    const Cell **cell_maps = ARENA_NEW(arena, const Cell *, count);
    const Value **value_maps = ARENA_NEW(arena, const Value *, count);
    if (arena->failed)
        return NULL;
    *subgroup = (Symmetries){0, symmetries->complete, cell_maps, value_maps};
    for (uint32_t g = 0; g < symmetries->count; g++) {
        if (kept[g]) {
            cell_maps[subgroup->count] = symmetries->cell_maps[g];
            value_maps[subgroup->count++] = symmetries->value_maps[g];
        }
    }
    return subgroup;
}

const Symmetries *symmetries_keeping_goal(Arena *arena, const Puzzle *puzzle,
                                          const Symmetries *symmetries, const GoalList *goals) {
    if (symmetries->count == 1)
        return symmetries;
    Arena scratch = {.budget = arena->budget};
    bool *kept = ARENA_NEW(&scratch, bool, symmetries->count);
    bool *listed = ARENA_NEW(&scratch, bool, symmetries->count);
    uint32_t count = mark_by_conditions(&scratch, puzzle, symmetries, kept);
    /* The list sees through the wording, but for blocks it also holds positions that cannot be. */
    if (count > 0 && count < symmetries->count && goals->complete) {
        uint32_t by_list = mark_by_list(&scratch, puzzle, symmetries, goals, listed);
        if (by_list == 0 || by_list > count) {
            count = by_list;
            kept = listed;
        }
    }
    const Symmetries *subgroup = count > 0 ? subgroup_of(arena, symmetries, kept, count) : NULL;
    arena_free(&scratch);
    return subgroup;
}
