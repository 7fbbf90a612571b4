#include "analysis/reverse.h"

#include "analysis/signature.h"

static const Rewrite *reverse_rewrite(Arena *arena, const Puzzle *puzzle, const Rewrite *rewrite) {
    Rewrite *reversed = ARENA_NEW(arena, Rewrite, 1);
    Slot *slots = ARENA_NEW(arena, Slot, rewrite->length);
    if (!reversed || !slots)
        return NULL;
    for (uint32_t i = 0; i < rewrite->length; i++)
        slots[i].source = NO_SOURCE;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        const Slot *slot = &rewrite->slots[i];
        if (slot->source != NO_SOURCE) {
            slots[i].accepts = rewrite->slots[slot->source].accepts;
            slots[slot->source].source = i;
            continue;
        }
        uint64_t *result = ARENA_NEW(arena, uint64_t, puzzle->set_words);
        if (!result)
            return NULL;
        bitset_add(result, slot->result);
        slots[i].accepts = result;
    }
    for (uint32_t i = 0; i < rewrite->length; i++)
        if (slots[i].source == NO_SOURCE &&
            !set_is_single(puzzle, rewrite->slots[i].accepts, &slots[i].result))
            return NULL;
    *reversed = *rewrite;
    reversed->slots = slots;
    return reversed;
}

const Puzzle *reverse_rules(Arena *arena, const Puzzle *puzzle) {
    Puzzle *reversed = arena_copy(arena, puzzle, 1, sizeof *puzzle);
    Action *actions = ARENA_NEW(arena, Action, puzzle->action_count);
    if (!reversed || !actions)
        return NULL;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        bool repeats = id > 0 && action->rewrite == puzzle->actions[id - 1].rewrite;
        const Rewrite *rewrite =
            repeats ? actions[id - 1].rewrite : reverse_rewrite(arena, puzzle, action->rewrite);
        if (!rewrite)
            return NULL;
        actions[id] =
            (Action){rewrite, action->cells, action->to, action->from, action->direction ^ 1};
    }
    reversed->actions = actions;
    return reversed;
}

bool rules_are_reversible(Budget *budget, const Puzzle *puzzle, const Puzzle *reversed) {
    if (!reversed)
        return false;
    Signatures forward;
    bool reversible = signatures_collect(&forward, budget, puzzle);
    for (uint32_t id = 0; id < reversed->action_count && reversible; id++)
        reversible = signatures_contain(&forward, &reversed->actions[id]);
    signatures_free(&forward);
    return reversible;
}
