#include "search/layered/brief.h"

#include "analysis/scales.h"
#include "analysis/sums.h"

#include <string.h>

bool brief_is_possible(const Task *task, const LayeredPlan *plan) {
    const Space *space = task->space;
    return space->is_plain_rules && space->puzzle == task->puzzle &&
           memcmp(space->start, task->puzzle->start, space->width * sizeof(Value)) == 0 &&
           (pruner_is_idle(&plan->forward) || pruner_scales(&plan->forward)) &&
           pruner_is_idle(&plan->backward) && !plan->only_from_goals && !plan->prunes_meetings;
}

static void write_symmetries(Packet *brief, const Puzzle *puzzle, const Symmetries *symmetries) {
    packet_add_word(brief, symmetries ? symmetries->count : 0);
    for (uint32_t g = 0; symmetries && g < symmetries->count; g++) {
        packet_add(brief, symmetries->cell_maps[g], puzzle->cell_count, sizeof(Cell));
        packet_add(brief, symmetries->value_maps[g], puzzle->value_count, sizeof(Value));
    }
}

static const Symmetries *read_symmetries(Packet *brief, Arena *arena, const Puzzle *puzzle) {
    uint32_t count = (uint32_t)packet_word(brief);
    const Cell **cell_maps = ARENA_NEW(arena, const Cell *, count);
    const Value **value_maps = ARENA_NEW(arena, const Value *, count);
    if (count == 0 || arena->failed)
        return NULL;
    for (uint32_t g = 0; g < count; g++) {
        cell_maps[g] = packet_take(brief, puzzle->cell_count, sizeof(Cell));
        value_maps[g] = packet_take(brief, puzzle->value_count, sizeof(Value));
    }
    Symmetries symmetries = {.count = count, .cell_maps = cell_maps, .value_maps = value_maps};
    return arena_copy(arena, &symmetries, 1, sizeof symmetries);
}

void brief_write(Packet *brief, const Task *task, const LayeredPlan *plan) {
    const Puzzle *puzzle = task->puzzle;
    const Scales *scales = pruner_scales(&plan->forward);
    packet_add_word(brief, task->question);
    packet_add_word(brief, task->max_length);
    write_symmetries(brief, puzzle, plan->symmetries);
    write_symmetries(brief, puzzle, plan->up_to);
    packet_add_word(brief, plan->reversible);
    packet_add_word(brief, plan->reversed != NULL);
    packet_add_word(brief, plan->backward_is_wild);
    packet_add_word(brief, plan->goals != NULL);
    if (plan->goals) {
        packet_add_word(brief, plan->goals->count);
        packet_add(brief, plan->goals->positions, plan->goals->count,
                   puzzle->cell_count * sizeof(Value));
    }
    packet_add_word(brief, scales ? scales->count : 0);
    if (scales) {
        packet_add(brief, scales->needed, 1, sizeof scales->needed);
        packet_add(brief, scales->weights, weight_count(puzzle), sizeof *scales->weights);
    }
}

bool brief_read(Packet *brief, Arena *arena, Task *task, LayeredPlan *plan) {
    const Puzzle *puzzle = task->puzzle;
    GoalList *goals = ARENA_NEW(arena, GoalList, 1);
    Scales *scales = ARENA_NEW(arena, Scales, 1);
    if (!goals || !scales)
        return false;
    task->question = (Question)packet_word(brief);
    task->max_length = (uint32_t)packet_word(brief);
    plan->symmetries = read_symmetries(brief, arena, puzzle);
    plan->up_to = read_symmetries(brief, arena, puzzle);
    plan->reversible = packet_word(brief);
    plan->reversed = packet_word(brief) ? plan->reversed : NULL;
    plan->backward_is_wild = packet_word(brief);
    plan->goals = packet_word(brief) ? goals : NULL;
    if (plan->goals) {
        *goals = (GoalList){.complete = true, .count = (uint32_t)packet_word(brief)};
        goals->positions =
            (Value *)packet_take(brief, goals->count, puzzle->cell_count * sizeof(Value));
    }
    *scales = (Scales){.puzzle = puzzle, .count = (uint32_t)packet_word(brief)};
    if (scales->count > 0) {
        packet_copy(brief, scales->needed, 1, sizeof scales->needed);
        scales->weights = (void *)packet_take(brief, weight_count(puzzle), sizeof *scales->weights);
    }
    plan->forward = pruner_by_weight(scales);
    return !brief->failed && budget_limit(task->budget) == LF_LIMIT_NONE;
}

static uint64_t hash_array(uint64_t hash, const void *items, size_t count, size_t size) {
    return hash_step(hash, hash_bytes(items, count * size));
}

static uint64_t hash_action(const Puzzle *puzzle, const Action *action) {
    const Rewrite *rewrite = action->rewrite;
    uint64_t hash = hash_words((uint64_t[]){action->from, action->to, action->direction}, 3);
    for (uint32_t i = 0; i < rewrite->length; i++) {
        const Slot *slot = &rewrite->slots[i];
        hash = hash_words((uint64_t[]){hash, action->cells[i], slot->source,
                                       slot->source == NO_SOURCE ? slot->result : 0,
                                       hash_words(slot->accepts, puzzle->set_words)},
                          5);
    }
    return hash;
}

static uint64_t hash_condition(const Puzzle *puzzle, const Condition *condition) {
    uint64_t hash = hash_words((uint64_t[]){condition->kind, condition->least, condition->most}, 3);
    if (condition->cells)
        hash = hash_array(hash, condition->cells, condition->cell_count, sizeof(Cell));
    for (uint32_t i = 0; i < condition->set_count; i++)
        hash = hash_step(hash, hash_words(condition->sets[i], puzzle->set_words));
    if (condition->kind != CONDITION_CHAIN)
        return hash;
    hash =
        hash_array(hash, condition->first_step, (size_t)puzzle->cell_count + 1, sizeof(uint32_t));
    return hash_array(hash, condition->steps, condition->first_step[puzzle->cell_count],
                      sizeof(Cell));
}

static uint64_t hash_puzzle(const Puzzle *puzzle) {
    uint64_t hash = hash_words(
        (uint64_t[]){puzzle->metric, puzzle->value_count, puzzle->action_count, puzzle->goal_count},
        4);
    hash = hash_array(hash, puzzle->start, puzzle->cell_count, sizeof(Value));
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        hash = hash_step(hash, puzzle->values[value].head);
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        hash = hash_step(hash, hash_action(puzzle, &puzzle->actions[id]));
    for (uint32_t i = 0; i < puzzle->goal_count; i++) {
        const Goal *goal = &puzzle->goals[i];
        hash = hash_step(hash, goal->condition_count);
        for (uint32_t c = 0; c < goal->condition_count; c++)
            hash = hash_step(hash, hash_condition(puzzle, &goal->conditions[c]));
    }
    return hash;
}

/* A sum, as the order in which a group is listed does not matter. */
static uint64_t hash_group(const Puzzle *puzzle, const Symmetries *symmetries) {
    uint64_t sum = 0;
    for (uint32_t g = 0; symmetries && g < symmetries->count; g++)
        sum += hash_array(hash_array(0, symmetries->cell_maps[g], puzzle->cell_count, sizeof(Cell)),
                          symmetries->value_maps[g], puzzle->value_count, sizeof(Value));
    return sum;
}

static uint64_t hash_scales(const Scales *scales) {
    return hash_array(hash_bytes(scales->needed, sizeof scales->needed), scales->weights,
                      weight_count(scales->puzzle), sizeof *scales->weights);
}

uint64_t brief_key(const Task *task, const LayeredPlan *plan) {
    const Puzzle *puzzle = task->puzzle;
    const Scales *scales = pruner_scales(&plan->forward);
    const GoalList *goals = plan->goals;
    uint64_t parts[] = {
        hash_puzzle(puzzle),
        task->question,
        task->max_length,
        hash_group(puzzle, plan->symmetries),
        hash_group(puzzle, plan->up_to),
        goals ? hash_array(1, goals->positions, goals->count, puzzle->cell_count * sizeof(Value))
              : 0,
        scales ? hash_scales(scales) : 0,
        plan->reversible,
        budget_allows(task->budget, LF_SHORTCUT_DEAD_POSITIONS)};
    return hash_words(parts, LENGTH_OF(parts));
}
