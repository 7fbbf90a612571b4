/* A backtracking search. Chains and rings are laid down first, as they leave little choice; the
 * cells that remain are filled in order. */
#include "analysis/goals.h"

#include "analysis/supply.h"
#include "base/keyset.h"
#include "model/goal.h"

#include <string.h>

enum { UNSET = UINT16_MAX, STEPS_PER_POSITION = 200, MAX_RECURSION = 2000 };

typedef struct {
    const Puzzle *puzzle;
    const Supply *supply;
    const Goal *goal;
    uint64_t *domains; /* the values that each cell may hold */
    Value *position;
    uint32_t *used; /* by value */
    uint32_t unset;
    uint32_t owed; /* cells needed to bring every value up to its least supply */
    Cell *paths;   /* the cells of the chains being laid, one chain after another */
    uint32_t laid; /* how many of those are in use */
    uint64_t *key;
    KeySet found;
    uint32_t most, recursion;
    uint64_t steps_left;
    bool gave_up;
} Lister;

static uint64_t *domain_of(const Lister *lister, Cell cell) {
    return lister->domains + (size_t)cell * lister->puzzle->set_words;
}

static bool count_is_open(const Lister *lister, const Condition *condition) {
    uint32_t count = 0;
    for (uint32_t value = 0; value < lister->puzzle->value_count; value++)
        count += bitset_has(condition->sets[0], value) ? lister->used[value] : 0;
    return count <= condition->most && count + lister->unset >= condition->least;
}

static bool distinct_is_open(const Lister *lister, const Condition *condition, Cell cell) {
    bool listed = false;
    uint32_t alike = 0;
    for (uint32_t i = 0; i < condition->cell_count; i++) {
        listed |= condition->cells[i] == cell;
        alike += lister->position[condition->cells[i]] == lister->position[cell];
    }
    return !listed || (alike == 1 && lister->position[cell] != EMPTY);
}

static bool any_is_open(const Lister *lister, const Condition *condition) {
    for (uint32_t i = 0; i < condition->cell_count; i++) {
        Value value = lister->position[condition->cells[i]];
        if (value == UNSET || bitset_has(condition->sets[i], value))
            return true;
    }
    return false;
}

static bool goal_is_open(const Lister *lister, Cell changed) {
    for (uint32_t i = 0; i < lister->goal->condition_count; i++) {
        const Condition *condition = &lister->goal->conditions[i];
        if ((condition->kind == CONDITION_COUNT && !count_is_open(lister, condition)) ||
            (condition->kind == CONDITION_ANY && !any_is_open(lister, condition)) ||
            (condition->kind == CONDITION_DISTINCT &&
             !distinct_is_open(lister, condition, changed)))
            return false;
    }
    return lister->owed <= lister->unset;
}

/* Sets the cell, and says whether a goal position may still come of it. */
static bool put(Lister *lister, Cell cell, Value value) {
    lister->position[cell] = value;
    lister->unset--;
    lister->owed -= lister->used[value]++ < lister->supply[value].least;
    return lister->used[value] <= lister->supply[value].most && goal_is_open(lister, cell);
}

static void lift(Lister *lister, Cell cell) {
    Value value = lister->position[cell];
    lister->position[cell] = UNSET;
    lister->unset++;
    lister->owed += --lister->used[value] < lister->supply[value].least;
}

static void record(Lister *lister) {
    if (!goal_holds(lister->puzzle, lister->goal, lister->position))
        return;
    memcpy(lister->key, lister->position, lister->puzzle->cell_count * sizeof(Value));
    if (keyset_add(&lister->found, lister->key) == NO_KEY || lister->found.count > lister->most)
        lister->gave_up = true;
}

/* What to do next: link `link` of a condition, or, past the conditions, the cells from `cell`. */
typedef struct {
    uint32_t condition, link;
    Cell cell; /* for a ring, the turn */
} Stage;

static void continue_from(Lister *lister, Stage stage);

/* Goes on to `next` once for each way that the cell can hold a member of `wanted`. */
static void try_values(Lister *lister, Cell cell, ValueSet wanted, Stage next) {
    if (lister->position[cell] != UNSET) {
        if (bitset_has(wanted, lister->position[cell]))
            continue_from(lister, next);
        return;
    }
    ValueSet domain = domain_of(lister, cell);
    for (uint32_t w = 0; w < lister->puzzle->set_words; w++) {
        for (uint64_t left = domain[w] & wanted[w]; left && !lister->gave_up; left &= left - 1) {
            if (put(lister, cell, (Value)(w * 64 + lowest_bit(left))))
                continue_from(lister, next);
            lift(lister, cell);
        }
    }
}

static void try_link(Lister *lister, const Condition *chain, Stage stage, Cell cell) {
    for (uint32_t back = 1; back <= stage.link; back++)
        if (lister->paths[lister->laid - back] == cell)
            return;
    lister->paths[lister->laid++] = cell;
    try_values(lister, cell, chain->sets[stage.link], (Stage){stage.condition, stage.link + 1, 0});
    lister->laid--;
}

static void lay_chain(Lister *lister, const Condition *chain, Stage stage) {
    if (stage.link == 0) {
        for (Cell cell = 0; cell < lister->puzzle->cell_count; cell++)
            try_link(lister, chain, stage, cell);
        return;
    }
    Cell last = lister->paths[lister->laid - 1];
    for (uint32_t i = chain->first_step[last]; i < chain->first_step[last + 1]; i++)
        try_link(lister, chain, stage, chain->steps[i]);
}

static void lay_ring(Lister *lister, const Condition *ring, Stage stage) {
    uint32_t end = stage.link == 0 ? ring->cell_count : stage.cell + 1;
    for (uint32_t turn = stage.cell; turn < end; turn++)
        try_values(lister, ring->cells[(stage.link + turn) % ring->cell_count],
                   ring->sets[stage.link], (Stage){stage.condition, stage.link + 1, turn});
}

static void fill_cells(Lister *lister, Stage stage) {
    Cell cell = stage.cell;
    while (cell < lister->puzzle->cell_count && lister->position[cell] != UNSET)
        cell++;
    if (cell == lister->puzzle->cell_count)
        record(lister);
    else
        try_values(lister, cell, domain_of(lister, cell), (Stage){stage.condition, 0, cell + 1});
}

static void continue_from(Lister *lister, Stage stage) {
    if (lister->steps_left == 0 || lister->recursion == MAX_RECURSION)
        lister->gave_up = true;
    if (lister->gave_up)
        return;
    lister->steps_left--;
    lister->recursion++;
    const Condition *condition = NULL;
    for (; stage.condition < lister->goal->condition_count;
         stage = (Stage){stage.condition + 1, 0, 0}) {
        condition = &lister->goal->conditions[stage.condition];
        if ((condition->kind == CONDITION_CHAIN || condition->kind == CONDITION_AROUND) &&
            stage.link < condition->set_count)
            break;
        condition = NULL;
    }
    if (!condition)
        fill_cells(lister, stage);
    else if (condition->kind == CONDITION_CHAIN)
        lay_chain(lister, condition, stage);
    else
        lay_ring(lister, condition, stage);
    lister->recursion--;
}

static void narrow_domains(Lister *lister, const Facts *facts) {
    const Puzzle *puzzle = lister->puzzle;
    memcpy(lister->domains, facts_of_cell(facts, 0),
           (size_t)puzzle->cell_count * puzzle->set_words * sizeof *lister->domains);
    for (uint32_t c = 0; c < lister->goal->condition_count; c++) {
        const Condition *condition = &lister->goal->conditions[c];
        for (uint32_t i = 0; condition->kind == CONDITION_ALL && i < condition->cell_count; i++)
            for (uint32_t w = 0; w < puzzle->set_words; w++)
                domain_of(lister, condition->cells[i])[w] &= condition->sets[i][w];
    }
}

static void list_one_goal(Lister *lister, const Facts *facts) {
    const Puzzle *puzzle = lister->puzzle;
    narrow_domains(lister, facts);
    lister->unset = puzzle->cell_count;
    lister->owed = 0;
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        lister->used[value] = 0;
        lister->owed += lister->supply[value].least;
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        lister->position[cell] = UNSET;
    /* Cells with no choice are set without recursion, so a plain position may be of any size. */
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value only = EMPTY;
        if (set_is_single(puzzle, domain_of(lister, cell), &only) && !put(lister, cell, only))
            return;
    }
    continue_from(lister, (Stage){0});
}

GoalList list_goals(Arena *arena, const Puzzle *puzzle, const Facts *facts, uint32_t most) {
    Arena scratch = {.budget = arena->budget};
    size_t bytes = puzzle->cell_count * sizeof(Value);
    size_t words = (bytes + 7) / 8;
    Lister lister = {
        .puzzle = puzzle,
        .supply = supply_of_values(&scratch, puzzle, facts),
        .domains = ARENA_NEW(&scratch, uint64_t, (size_t)puzzle->cell_count * puzzle->set_words),
        .position = ARENA_NEW(&scratch, Value, puzzle->cell_count),
        .used = ARENA_NEW(&scratch, uint32_t, puzzle->value_count),
        .paths = ARENA_NEW(&scratch, Cell, MAX_RECURSION + 1),
        .key = ARENA_NEW(&scratch, uint64_t, words),
        .found = {.budget = arena->budget, .words = words},
        .most = most,
        .steps_left = (uint64_t)most * STEPS_PER_POSITION + puzzle->goal_count};
    lister.gave_up = scratch.failed;
    for (uint32_t i = 0; i < puzzle->goal_count && !lister.gave_up; i++) {
        lister.goal = &puzzle->goals[i];
        list_one_goal(&lister, facts);
    }
    GoalList list = {.positions =
                         lister.gave_up ? NULL : arena_alloc(arena, lister.found.count, bytes)};
    list.complete = list.positions != NULL;
    for (; list.complete && list.count < lister.found.count; list.count++)
        memcpy(goal_position(&list, puzzle, list.count), keyset_key(&lister.found, list.count),
               bytes);
    keyset_free(&lister.found);
    arena_free(&scratch);
    return list;
}
