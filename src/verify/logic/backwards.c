#include "verify/logic/backwards.h"

#include "verify/logic/region.h"

static const Rewrite *undo_rewrite(Arena *arena, const Puzzle *puzzle, const Rewrite *rewrite) {
    Slot *slots = ARENA_NEW(arena, Slot, rewrite->length);
    uint64_t *results = ARENA_NEW(arena, uint64_t, (size_t)rewrite->length * puzzle->set_words);
    if (!slots || !results)
        return NULL;
    for (uint32_t i = 0; i < rewrite->length; i++)
        slots[i].source = NO_SOURCE;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        const Slot *slot = &rewrite->slots[i];
        uint64_t *result = results + (size_t)i * puzzle->set_words;
        if (slot->source == NO_SOURCE) {
            bitset_add(result, slot->result);
            slots[i].accepts = result;
        } else {
            slots[i].accepts = rewrite->slots[slot->source].accepts;
            slots[slot->source].source = i;
        }
    }
    for (uint32_t i = 0; i < rewrite->length; i++)
        if (slots[i].source == NO_SOURCE &&
            !set_is_single(puzzle, rewrite->slots[i].accepts, &slots[i].result))
            return NULL;
    Rewrite reversed = {.name = rewrite->name, .length = rewrite->length, .slots = slots};
    return arena_copy(arena, &reversed, 1, sizeof reversed);
}

/* With `from` and `to` exchanged, a run or a play is still one when it is read backwards. */
static bool undo_actions(Backwards *backwards, Arena *arena, const Puzzle *puzzle) {
    Action *actions = ARENA_NEW(arena, Action, puzzle->action_count);
    const Rewrite *undone = NULL;
    for (uint32_t id = 0; actions && id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        if (id == 0 || action->rewrite != action[-1].rewrite)
            undone = undo_rewrite(arena, puzzle, action->rewrite);
        if (!undone)
            return false;
        actions[id] =
            (Action){undone, action->cells, action->to, action->from, action->direction ^ 1};
    }
    backwards->puzzle.actions = actions;
    return actions != NULL;
}

static bool list_ends(Backwards *backwards, Arena *arena, const Puzzle *puzzle) {
    const uint64_t *domains = open_domains(arena, puzzle);
    Value *ends = ARENA_NEW(arena, Value, (size_t)puzzle->goal_count * puzzle->cell_count);
    backwards->ends = ends;
    for (uint32_t i = 0; i < puzzle->goal_count; i++) {
        GoalRegion region;
        if (!domains || !ends || !region_begin(&region, arena, puzzle, &puzzle->goals[i], domains))
            return false;
        if (region_is_void(&region))
            continue;
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            if (!set_is_single(puzzle, region_set(&region, cell), ends++))
                return false;
        backwards->end_count++;
    }
    return true;
}

const Backwards *run_backwards(Arena *arena, const Puzzle *puzzle) {
    Backwards *backwards = puzzle->rest == 0 ? ARENA_NEW(arena, Backwards, 1) : NULL;
    if (!backwards)
        return NULL;
    backwards->puzzle = *puzzle;
    backwards->puzzle.goal_count = 0;
    return list_ends(backwards, arena, puzzle) && undo_actions(backwards, arena, puzzle) ? backwards
                                                                                         : NULL;
}
