#include "analysis/facts.h"

#include <string.h>

struct Facts {
    const Puzzle *puzzle;
    uint64_t *sets;
    /* The actions that look at cell c are watchers[first_watcher[c] .. first_watcher[c + 1]). */
    uint32_t *first_watcher, *watchers;
    /* A ring of the cells whose sets have grown since their watchers were last tried. */
    Cell *queue;
    bool *queued;
    uint32_t head, waiting;
};

static bool index_watchers(Arena *arena, Facts *facts) {
    const Puzzle *puzzle = facts->puzzle;
    uint32_t *first = facts->first_watcher;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        for (uint32_t i = 0; i < puzzle->actions[id].rewrite->length; i++)
            first[puzzle->actions[id].cells[i]]++;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        first[cell + 1] += first[cell];
    facts->watchers = ARENA_NEW(arena, uint32_t, first[puzzle->cell_count]);
    if (!facts->watchers)
        return false;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        for (uint32_t i = 0; i < puzzle->actions[id].rewrite->length; i++)
            facts->watchers[--first[puzzle->actions[id].cells[i]]] = id;
    return true;
}

Facts *facts_new(Arena *arena, const Puzzle *puzzle) {
    Facts *facts = ARENA_NEW(arena, Facts, 1);
    if (!facts)
        return NULL;
    facts->puzzle = puzzle;
    facts->sets = ARENA_NEW(arena, uint64_t, (size_t)puzzle->cell_count * puzzle->set_words);
    facts->first_watcher = ARENA_NEW(arena, uint32_t, puzzle->cell_count + 1);
    facts->queue = ARENA_NEW(arena, Cell, puzzle->cell_count);
    facts->queued = ARENA_NEW(arena, bool, puzzle->cell_count);
    return !arena->failed && index_watchers(arena, facts) ? facts : NULL;
}

ValueSet facts_of_cell(const Facts *facts, Cell cell) {
    return facts->sets + (size_t)cell * facts->puzzle->set_words;
}

ALWAYS_INLINE bool allows(const Facts *facts, const Action *action, size_t words) {
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        if (!bitsets_meet(facts->sets + action->cells[i] * words, action->rewrite->slots[i].accepts,
                          words))
            return false;
    return true;
}

bool facts_allow_action(const Facts *facts, const Action *action) {
    return allows(facts, action, facts->puzzle->set_words);
}

static void enqueue(Facts *facts, Cell cell) {
    if (facts->queued[cell])
        return;
    uint32_t at = facts->head + facts->waiting++;
    facts->queue[at < facts->puzzle->cell_count ? at : at - facts->puzzle->cell_count] = cell;
    facts->queued[cell] = true;
}

ALWAYS_INLINE void add_results(Facts *facts, const Action *action, size_t words) {
    const Slot *slots = action->rewrite->slots;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        uint64_t *set = facts->sets + action->cells[i] * words;
        uint64_t grown = 0;
        if (slots[i].source == NO_SOURCE) {
            grown = !bitset_has(set, slots[i].result);
            bitset_add(set, slots[i].result);
        } else {
            ValueSet origin = facts->sets + action->cells[slots[i].source] * words;
            for (size_t w = 0; w < words; w++) {
                uint64_t arriving = origin[w] & slots[slots[i].source].accepts[w];
                grown |= arriving & ~set[w];
                set[w] |= arriving;
            }
        }
        if (grown)
            enqueue(facts, action->cells[i]);
    }
}

ALWAYS_INLINE void derive(Facts *facts, const Value *position, size_t words) {
    const Puzzle *puzzle = facts->puzzle;
    memset(facts->sets, 0, puzzle->cell_count * words * sizeof *facts->sets);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        bitset_add(facts->sets + cell * words, position[cell]);
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (allows(facts, &puzzle->actions[id], words))
            add_results(facts, &puzzle->actions[id], words);
    while (facts->waiting > 0) {
        Cell cell = facts->queue[facts->head];
        facts->head = facts->head + 1 == puzzle->cell_count ? 0 : facts->head + 1;
        facts->waiting--;
        facts->queued[cell] = false;
        for (uint32_t i = facts->first_watcher[cell]; i < facts->first_watcher[cell + 1]; i++)
            if (allows(facts, &puzzle->actions[facts->watchers[i]], words))
                add_results(facts, &puzzle->actions[facts->watchers[i]], words);
    }
}

void facts_derive(Facts *facts, const Value *position) {
    if (facts->puzzle->set_words == 1)
        derive(facts, position, 1);
    else
        derive(facts, position, facts->puzzle->set_words);
}

bool facts_cell_is_still(const Facts *facts, Cell cell) {
    for (uint32_t i = facts->first_watcher[cell]; i < facts->first_watcher[cell + 1]; i++) {
        const Action *action = &facts->puzzle->actions[facts->watchers[i]];
        for (uint32_t slot = 0; slot < action->rewrite->length; slot++)
            if (action->cells[slot] == cell && action_disturbs(action, slot) &&
                facts_allow_action(facts, action))
                return false;
    }
    return true;
}

static bool may_hold(const Facts *facts, Cell cell, ValueSet set) {
    return bitsets_meet(facts_of_cell(facts, cell), set, facts->puzzle->set_words);
}

/* The first of a condition's sets that its cell cannot hold, or the number of cells. */
static uint32_t first_miss(const Facts *facts, const Condition *condition, uint32_t turn) {
    uint32_t i = 0;
    while (
        i < condition->cell_count &&
        may_hold(facts, condition->cells[(i + turn) % condition->cell_count], condition->sets[i]))
        i++;
    return i;
}

static bool allow_condition(const Facts *facts, const Condition *condition) {
    uint32_t found = 0;
    switch (condition->kind) {
    case CONDITION_ALL:
        return first_miss(facts, condition, 0) == condition->cell_count;
    case CONDITION_AROUND:
        for (uint32_t turn = 0; turn < condition->cell_count && found == 0; turn++)
            found += first_miss(facts, condition, turn) == condition->cell_count;
        return found > 0;
    case CONDITION_ANY:
        for (uint32_t i = 0; i < condition->cell_count; i++)
            found += may_hold(facts, condition->cells[i], condition->sets[i]);
        return found > 0;
    case CONDITION_COUNT:
        for (Cell cell = 0; cell < facts->puzzle->cell_count; cell++)
            found += may_hold(facts, cell, condition->sets[0]);
        return found >= condition->least;
    default:
        return true;
    }
}

static const Condition *first_obstacle(const Facts *facts, const Goal *goal) {
    for (uint32_t i = 0; i < goal->condition_count; i++)
        if (!allow_condition(facts, &goal->conditions[i]))
            return &goal->conditions[i];
    return NULL;
}

bool facts_allow_goal(const Facts *facts) {
    for (uint32_t i = 0; i < facts->puzzle->goal_count; i++)
        if (!first_obstacle(facts, &facts->puzzle->goals[i]))
            return true;
    return false;
}

bool facts_allow_position(const Facts *facts, const Value *position) {
    for (Cell cell = 0; cell < facts->puzzle->cell_count; cell++)
        if (!bitset_has(facts_of_cell(facts, cell), position[cell]))
            return false;
    return true;
}

bool board_is_two_valued(const Puzzle *puzzle, const Facts *facts) {
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (bitset_count(facts_of_cell(facts, cell), puzzle->set_words) > 2)
            return false;
    return true;
}
