#include "analysis/essence.h"

#include "base/keyset.h"

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    Essence *essence;
    KeySet joints;
} Distiller;

/* Blocks of two kinds may have their first cells in one place, yet one is never the other. */
static uint32_t joint_at(Distiller *distiller, const Action *action, Cell cell) {
    const Puzzle *puzzle = distiller->puzzle;
    Value kind = EMPTY;
    if (puzzle->metric == LF_METRIC_MOVES)
        return 0;
    for (uint32_t i = 0; puzzle->blocks && i < action->rewrite->length; i++)
        if (action->cells[i] == action->from)
            set_is_single(puzzle, action->rewrite->slots[i].accepts, &kind);
    uint64_t key[] = {(uint64_t)cell << 32 | kind,
                      puzzle->metric == LF_METRIC_RUNS ? action->direction : 0};
    return keyset_add(&distiller->joints, key);
}

static bool distil_action(Distiller *distiller, const Action *action, Action *distilled) {
    const Essence *essence = distiller->essence;
    size_t words = distiller->puzzle->set_words;
    uint32_t length = action->rewrite->length;
    Rewrite *rewrite = ARENA_NEW(distiller->arena, Rewrite, 1);
    Slot *slots = ARENA_NEW(distiller->arena, Slot, length);
    Cell *cells = ARENA_NEW(distiller->arena, Cell, length);
    uint32_t *new_index = ARENA_NEW(distiller->arena, uint32_t, length);
    uint64_t *sets = ARENA_NEW(distiller->arena, uint64_t, length * words);
    if (distiller->arena->failed)
        return false;
    uint32_t disturbed = 0;
    for (uint32_t i = 0; i < length; i++) {
        const Slot *slot = &action->rewrite->slots[i];
        if (essence->still[action->cells[i]])
            continue;
        uint64_t *accepts = sets + i * words;
        for (size_t w = 0; w < words; w++)
            accepts[w] = slot->accepts[w] & facts_of_cell(essence->facts, action->cells[i])[w];
        disturbed += action_disturbs(action, i);
        new_index[i] = rewrite->length;
        cells[rewrite->length] = action->cells[i];
        slots[rewrite->length++] = (Slot){accepts, slot->source, slot->result};
    }
    for (uint32_t i = 0; i < rewrite->length; i++)
        if (slots[i].source != NO_SOURCE)
            slots[i].source = new_index[slots[i].source];
    rewrite->slots = slots;
    /* Under `rest`, to replace a piece by its twin is not the same as to leave it alone. */
    *distilled = (Action){rewrite, cells, joint_at(distiller, action, action->from),
                          joint_at(distiller, action, action->to),
                          distiller->puzzle->rest > 0 ? disturbed : 0};
    return distilled->from != NO_KEY && distilled->to != NO_KEY;
}

bool essence_find(Essence *essence, Arena *arena, const Puzzle *puzzle) {
    Facts *facts = facts_new(arena, puzzle);
    bool *still = ARENA_NEW(arena, bool, puzzle->cell_count);
    Action *actions = ARENA_NEW(arena, Action, puzzle->action_count);
    if (arena->failed)
        return false;
    facts_derive(facts, puzzle->start);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        still[cell] = facts_cell_is_still(facts, cell);
    *essence = (Essence){.rules = *puzzle, .facts = facts, .still = still};
    essence->rules.metric = LF_METRIC_RUNS; /* so that signatures leave nothing out */
    essence->rules.actions = actions;
    essence->rules.action_count = 0;
    Distiller distiller = {arena, puzzle, essence, {.budget = arena->budget, .words = 2}};
    bool done = true;
    for (uint32_t id = 0; id < puzzle->action_count && done; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]))
            done = distil_action(&distiller, &puzzle->actions[id],
                                 &actions[essence->rules.action_count++]);
    essence->joint_count = MAX(distiller.joints.count, 1);
    keyset_free(&distiller.joints);
    return done;
}
