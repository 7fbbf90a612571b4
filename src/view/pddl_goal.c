#include "view/pddl_goal.h"

#include <string.h>

/* Two stages, between which a path is to exist exactly when something holds. */
typedef struct {
    uint32_t from, to;
} Stages;

static uint32_t new_stages(PddlTask *task, uint64_t count) {
    uint32_t first = task->stage_count;
    if (first + count > PDDL_MOST_BYTES / 8)
        task->fault = PDDL_TOO_LARGE;
    else
        task->stage_count += (uint32_t)count;
    return first;
}

/* A step that can be taken if the cell holds a member of the set, or else if it does not. No value
 * is a member of NULL. */
static void add_step(PddlTask *task, Stages step, Cell cell, ValueSet set, bool is_member) {
    for (uint32_t value = 0; value < task->puzzle->value_count && pddl_goes_on(task); value++)
        if ((set && bitset_has(set, value)) == is_member)
            text_format(&task->facts, "\n    (leads s%u %s %s s%u)", step.from, task->cells[cell],
                        task->values[value], step.to);
}

static void add_free_step(PddlTask *task, Stages step) {
    add_step(task, step, 0, NULL, false);
}

static void add_all(PddlTask *task, Stages path, const Condition *condition, uint32_t turn) {
    uint32_t count = condition->cell_count;
    if (count == 0)
        add_free_step(task, path);
    for (uint32_t i = 0; i < count && pddl_goes_on(task); i++) {
        uint32_t next = i + 1 == count ? path.to : new_stages(task, 1);
        add_step(task, (Stages){path.from, next}, condition->cells[(i + turn) % count],
                 condition->sets[i], true);
        path.from = next;
    }
}

/* A stage for each number of cells seen and of members among them. Without a list of cells, it
 * counts on all. */
static void add_count(PddlTask *task, Stages path, const Condition *tally) {
    uint32_t size = tally->cells ? tally->cell_count : task->puzzle->cell_count;
    bool has_most = tally->most < size;
    uint32_t top = MIN(has_most ? tally->most : tally->least, size);
    uint32_t row = new_stages(task, ((uint64_t)size + 1) * (top + 1));
    add_free_step(task, (Stages){path.from, row});
    for (uint32_t i = 0; i < size && pddl_goes_on(task); i++, row += top + 1) {
        Cell cell = tally->cells ? tally->cells[i] : i;
        uint32_t next = row + top + 1;
        for (uint32_t seen = 0; seen <= MIN(i, top); seen++) {
            add_step(task, (Stages){row + seen, next + seen}, cell, tally->sets[0], false);
            if (seen < top || !has_most)
                add_step(task, (Stages){row + seen, next + MIN(seen + 1, top)}, cell,
                         tally->sets[0], true);
        }
    }
    for (uint32_t seen = tally->least; seen <= top; seen++)
        add_free_step(task, (Stages){row + seen, path.to});
}

/* No cell is empty, and no name is on two. */
static void add_distinct(PddlTask *task, Stages path, const Condition *condition) {
    const Puzzle *puzzle = task->puzzle;
    uint64_t *bits = ARENA_NEW(task->facts.arena, uint64_t, puzzle->set_words);
    ValueSet set = bits;
    for (uint32_t head = 0; head < puzzle->value_count && pddl_goes_on(task); head++) {
        if (puzzle->values[head].head != head)
            continue;
        memset(bits, 0, puzzle->set_words * sizeof *bits);
        for (uint32_t value = 0; value < puzzle->value_count; value++)
            if (puzzle->values[value].head == head)
                bitset_add(bits, value);
        uint32_t next = new_stages(task, 1);
        add_count(task, (Stages){path.from, next},
                  &(Condition){.cell_count = condition->cell_count,
                               .cells = condition->cells,
                               .sets = &set,
                               .most = head != EMPTY});
        path.from = next;
    }
    add_free_step(task, path);
}

/* A stage for each link and the cell that it was found on. */
static void add_chain(PddlTask *task, Stages path, const Condition *chain) {
    uint32_t size = task->puzzle->cell_count;
    for (uint32_t i = 0; i < chain->set_count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (bitsets_meet(chain->sets[i], chain->sets[j], task->puzzle->set_words))
                task->fault = "a chain that names a piece twice cannot be written as PDDL";
    uint32_t first = new_stages(task, (uint64_t)chain->set_count * size);
    for (Cell cell = 0; cell < size && pddl_goes_on(task); cell++) {
        add_step(task, (Stages){path.from, first + cell}, cell, chain->sets[0], true);
        uint32_t row = first;
        for (uint32_t link = 1; link < chain->set_count; link++, row += size)
            for (uint32_t i = chain->first_step[cell]; i < chain->first_step[cell + 1]; i++)
                add_step(task, (Stages){row + cell, row + size + chain->steps[i]}, chain->steps[i],
                         chain->sets[link], true);
        add_free_step(task, (Stages){row + cell, path.to});
    }
}

static void add_condition(PddlTask *task, Stages path, const Condition *condition) {
    switch (condition->kind) {
    case CONDITION_ALL:
        add_all(task, path, condition, 0);
        break;
    case CONDITION_ANY:
        for (uint32_t i = 0; i < condition->cell_count; i++)
            add_step(task, path, condition->cells[i], condition->sets[i], true);
        break;
    case CONDITION_COUNT:
        add_count(task, path,
                  &(Condition){
                      .sets = condition->sets, .least = condition->least, .most = condition->most});
        break;
    case CONDITION_DISTINCT:
        add_distinct(task, path, condition);
        break;
    case CONDITION_AROUND:
        for (uint32_t turn = 0; turn < condition->cell_count; turn++)
            add_all(task, path, condition, turn);
        break;
    case CONDITION_CHAIN:
        add_chain(task, path, condition);
        break;
    }
}

/* False if the goal is no conjunction. */
static bool write_conjunction(const PddlTask *task, Text *text) {
    const Puzzle *puzzle = task->puzzle;
    for (uint32_t i = 0; i < puzzle->goals[0].condition_count; i++) {
        const Condition *condition = &puzzle->goals[0].conditions[i];
        if (condition->kind != CONDITION_ALL &&
            (condition->kind != CONDITION_ANY || condition->cell_count != 1))
            return false;
        for (uint32_t j = 0; j < condition->cell_count; j++) {
            Value value = EMPTY;
            if (set_is_single(puzzle, condition->sets[j], &value))
                text_format(text, "\n    (at %s %s)", task->cells[condition->cells[j]],
                            task->values[value]);
            else if (bitset_count(condition->sets[j], puzzle->set_words) < puzzle->value_count)
                return false;
        }
    }
    return true;
}

void pddl_write_goal(PddlTask *task, Text *goal) {
    const Puzzle *puzzle = task->puzzle;
    if (puzzle->goal_count == 1 && write_conjunction(task, goal))
        return;
    *goal = (Text){.arena = goal->arena};
    text_format(goal, " (stage s%d)", PDDL_SOLVED);
    text_format(&task->facts, "\n    (stage s%d)", PDDL_PLAYING);
    task->stage_count = PDDL_SOLVED + 1;
    for (uint32_t i = 0; i < puzzle->goal_count && pddl_goes_on(task); i++) {
        uint32_t stage = PDDL_PLAYING;
        for (uint32_t j = 0; j < puzzle->goals[i].condition_count; j++) {
            uint32_t next = new_stages(task, 1);
            add_condition(task, (Stages){stage, next}, &puzzle->goals[i].conditions[j]);
            stage = next;
        }
        add_free_step(task, (Stages){stage, PDDL_SOLVED});
    }
}
