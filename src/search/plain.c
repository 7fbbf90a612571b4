#include "search/plain.h"

#include "search/units.h"

enum { STATES_PER_CHECK = 256 };

typedef struct {
    uint32_t parent;
    BigCount ways; /* of getting here in the fewest units */
} Arrival;

typedef struct {
    const Task *task;
    Arena arena;
    Units units;
    KeySet seen; /* in order of depth */
    Arrival *visits;
    size_t visit_capacity;
    Value *state;
    Answer answer;
} Plain;

static const Value *state_of(Plain *plain, uint32_t number) {
    key_to_state(plain->task->space, keyset_key(&plain->seen, number), plain->state);
    return plain->state;
}

static uint32_t visit(Plain *plain, const uint64_t *key, uint32_t parent) {
    uint32_t fresh = plain->seen.count;
    if (!budget_reserve(plain->task->budget, &plain->visits, &plain->visit_capacity,
                        (size_t)fresh + 1, sizeof(Arrival)))
        return NO_KEY;
    plain->visits[fresh] = (Arrival){.parent = parent};
    return keyset_add(&plain->seen, key);
}

static bool expand_layer(Plain *plain, uint32_t first, uint32_t end, uint32_t depth) {
    const Task *task = plain->task;
    for (uint32_t number = first; number < end; number++) {
        if (number % STATES_PER_CHECK == 0) {
            budget_report(task->budget, "searching", depth, plain->seen.count);
            if (budget_spent(task->budget))
                return false;
        }
        if (!units_expand(&plain->units, state_of(plain, number)))
            return false;
        for (uint32_t i = 0; i < plain->units.ends.count; i++) {
            uint32_t next = visit(plain, keyset_key(&plain->units.ends, i), number);
            if (next == NO_KEY)
                return false;
            const BigCount *ways = &plain->visits[number].ways;
            if (next >= end && task->question == QUESTION_COUNT &&
                !big_add(&plain->arena, &plain->visits[next].ways, ways->limbs, ways->length))
                return false;
        }
    }
    return true;
}

static bool trace_moves(Plain *plain, uint32_t goal, uint32_t length) {
    uint32_t *path = ARENA_NEW(&plain->arena, uint32_t, (size_t)length + 1);
    if (!path)
        return false;
    path[length] = goal;
    for (uint32_t i = length; i > 0; i--)
        path[i - 1] = plain->visits[path[i]].parent;
    Move *moves = NULL;
    size_t capacity = 0;
    for (uint32_t i = 0; i < length; i++)
        if (!units_expand(&plain->units, state_of(plain, path[i])) ||
            !units_append_moves(
                &plain->units,
                keyset_find(&plain->units.ends, keyset_key(&plain->seen, path[i + 1])),
                plain->task->results, &moves, &plain->answer.move_count, &capacity))
            return false;
    plain->answer.moves = moves;
    plain->answer.has_moves = true;
    return true;
}

/* Whether the layer holds a goal. If it does, the question is answered, budget allowing. */
static bool finds_goal(Plain *plain, uint32_t first, uint32_t end, uint32_t depth) {
    const Task *task = plain->task;
    uint32_t goal = NO_KEY;
    for (uint32_t number = end; number-- > first;) {
        if (!task->space->is_goal(task->space, state_of(plain, number)))
            continue;
        goal = number;
        const BigCount *ways = &plain->visits[number].ways;
        if (!big_add(task->results, &plain->answer.solutions, ways->limbs, ways->length))
            return true;
    }
    if (goal != NO_KEY && (task->question == QUESTION_COUNT || trace_moves(plain, goal, depth)))
        answer_shortest(&plain->answer, depth);
    return goal != NO_KEY;
}

static void finish_census(Plain *plain, uint32_t first, uint32_t end) {
    for (uint32_t number = first; number < end; number++)
        if (!answer_offer_farthest(plain->task, &plain->answer, state_of(plain, number)))
            return;
    plain->answer.status = LF_SOLVED;
}

static void search(Plain *plain) {
    const Task *task = plain->task;
    bool census = task->question == QUESTION_CENSUS;
    size_t depth_capacity = 0;
    for (uint32_t depth = 0, first = 0;; depth++) {
        uint32_t end = plain->seen.count;
        if (census ? !answer_add_depth(task, &plain->answer, &depth_capacity, end - first)
                   : finds_goal(plain, first, end, depth))
            return;
        plain->answer.lower_bound = depth + 1;
        if (depth >= task->max_length || end > task->max_positions ||
            !expand_layer(plain, first, end, depth))
            return;
        if (plain->seen.count == end) {
            if (census)
                finish_census(plain, first, end);
            else
                answer_exhausted(task, &plain->answer, end);
            return;
        }
        first = end;
    }
}

Answer plain_search(const Task *task) {
    const Space *space = task->space;
    Plain plain = {.task = task,
                   .arena = {.budget = task->budget},
                   .seen = {.budget = task->budget, .words = state_words(space)}};
    plain.state = ARENA_NEW(&plain.arena, Value, space->width);
    if (units_init(&plain.units, &plain.arena, space)) {
        state_to_key(space, space->start, plain.units.key);
        if (visit(&plain, plain.units.key, NO_KEY) != NO_KEY &&
            big_add_small(&plain.arena, &plain.visits[0].ways, 1))
            search(&plain);
    }
    units_free(&plain.units);
    keyset_free(&plain.seen);
    budget_free(task->budget, plain.visits);
    arena_free(&plain.arena);
    return plain.answer;
}
