#include "search/layered/layered.h"

#include "model/goal.h"
#include "search/layered/meeting.h"
#include "search/layered/tally.h"
#include "search/layered/trace.h"

typedef struct {
    const Task *task;
    const LayeredPlan *plan;
    Arena arena;
    Codec codec;
    Mirrors mirrors;
    const Space *reversed;
    Front forward, backward;
    Answer answer;
} Layered;

/* The reversed rules, with the start as their goal, so that dead positions show on that side too.
 */
static const Space *reversed_space(Arena *arena, const Puzzle *reversed) {
    const Puzzle *puzzle = puzzle_with_goal(arena, reversed, reversed->start);
    return puzzle ? space_of_rules(arena, puzzle, 0) : NULL;
}

static bool begin_front(Layered *layered, Front *front, const Space *space, const Value *states,
                        uint32_t count) {
    const Task *task = layered->task;
    bool reversible = layered->plan->reversible;
    front->task = task;
    front->space = space;
    front->codec = &layered->codec;
    front->mirrors = &layered->mirrors;
    front->drops_dead = task->question != QUESTION_CENSUS && !reversible &&
                        budget_allows(task->budget, LF_SHORTCUT_DEAD_POSITIONS);
    front->forgets = task->question != QUESTION_SOLVE && reversible && space->is_plain_rules;
    return front_begin(front, states, count);
}

static bool set_up_mirrors(Layered *layered) {
    const Space *space = layered->task->space;
    const Symmetries *symmetries = layered->plan->symmetries;
    return !symmetries || symmetries->count == 1 || !space->is_plain_rules ||
           mirrors_init(&layered->mirrors, &layered->arena, &layered->codec, space->puzzle,
                        symmetries);
}

static bool begin(Layered *layered) {
    const Space *space = layered->task->space;
    const LayeredPlan *plan = layered->plan;
    if (plan->reversed && space->is_plain_rules)
        layered->reversed = reversed_space(&layered->arena, plan->reversed);
    layered->forward.pruner = plan->forward;
    layered->backward.pruner = plan->backward;
    return codec_init(&layered->codec, &layered->arena, space) && !layered->arena.failed &&
           set_up_mirrors(layered) &&
           begin_front(layered, &layered->forward, space, space->start, 1) &&
           (!plan->goals || begin_front(layered, &layered->backward, layered->reversed,
                                        plan->goals->positions, plan->goals->count));
}

static void list_depths(Layered *layered) {
    const Symmetries *up_to = layered->plan->up_to;
    Front *front = &layered->forward;
    size_t capacity = 0;
    uint64_t positions = 0;
    while (front->size > 0)
        if (!tally_layer(front, up_to, &positions) ||
            !answer_add_depth(layered->task, &layered->answer, &capacity, positions) ||
            front->total > layered->task->max_positions || !front_advance(front))
            return;
    if (tally_farthest(front, up_to, &layered->answer))
        layered->answer.status = LF_SOLVED;
}

/* If the last layers have no state in common, no solution is as short as their depths together,
 * so the first that do hold every shortest solution. */
static void find_shortest(Layered *layered) {
    const Task *task = layered->task;
    Answer *answer = &layered->answer;
    Front *forward = &layered->forward;
    Front *backward = layered->plan->goals ? &layered->backward : NULL;
    uint64_t *middle = ARENA_NEW(&layered->arena, uint64_t, layered->codec.words);
    for (uint32_t length = 0; middle; length++) {
        uint64_t positions = forward->total + layered->backward.total;
        if (forward->size == 0 || (backward && backward->size == 0)) {
            answer_exhausted(task, answer, positions);
            return;
        }
        Meeting meeting = find_meeting(forward, backward, layered->plan->prunes_meetings, middle,
                                       &answer->solutions);
        if (meeting == MEETING_FOUND &&
            (task->question == QUESTION_COUNT ||
             trace_solution(forward, backward,
                            layered->plan->backward_is_wild ? NULL : layered->reversed, middle,
                            answer)))
            answer_shortest(answer, length);
        if (meeting != MEETING_NONE)
            return;
        answer->lower_bound = length + 1;
        bool from_goals =
            backward && (layered->plan->only_from_goals || backward->size < forward->size);
        if (length >= task->max_length || positions > task->max_positions ||
            !front_advance(from_goals ? backward : forward))
            return;
    }
}

Answer layered_search(const Task *task, const LayeredPlan *plan) {
    LayeredPlan tamed = *plan;
    if (plan->backward_is_wild && !plan->backward.admits_key)
        tamed.goals = NULL;
    Layered layered = {.task = task, .plan = &tamed, .arena = {.budget = task->budget}};
    if (begin(&layered)) {
        if (task->question == QUESTION_CENSUS)
            list_depths(&layered);
        else
            find_shortest(&layered);
    }
    front_free(&layered.forward);
    front_free(&layered.backward);
    arena_free(&layered.arena);
    return layered.answer;
}
