#include "search/pegs/shortest.h"

/* Goes one move from `*at` towards an end, into a set that has been flipped by `mirror`. */
static Move step_into(const PegRules *rules, Diff *at, bool to_start, const PegSet *layer,
                      Diff mirror) {
    const PegMove *move = rules->moves;
    while ((*at & move->tested) != (to_start ? peg_move_undone(*move) : *move).expected ||
           !peg_set_has(layer, *at ^ move->flipped ^ mirror))
        move++;
    *at ^= move->flipped;
    return move_of_action(rules->puzzle, move->action);
}

static bool keep_first(void *context, Diff diff) {
    *(Diff *)context = diff;
    return false;
}

static bool trace(const PegMeeting *meeting, const Task *task, Answer *answer) {
    const PegRules *rules = meeting->stepper->rules;
    uint32_t length = meeting->forward.depth + meeting->backward.depth;
    Move *moves = ARENA_NEW(task->results, Move, length);
    Diff middle = 0;
    if (!moves || !peg_set_visit(meeting->middle, keep_first, &middle))
        return false;
    Diff at = middle;
    for (uint32_t depth = meeting->forward.depth; depth-- > 0;)
        moves[depth] = step_into(rules, &at, true, sweep_layer(&meeting->forward, depth), 0);
    const Sweep *far = meeting->mirrored ? &meeting->forward : &meeting->backward;
    at = middle;
    for (uint32_t depth = meeting->backward.depth; depth-- > 0;)
        moves[length - 1 - depth] = step_into(rules, &at, false, sweep_layer(far, depth),
                                              meeting->mirrored ? meeting->mirror : 0);
    answer->has_moves = true;
    answer->move_count = length;
    answer->moves = moves;
    return true;
}

/* The ways from one end to each position of the last two layers of its trail. */
typedef struct {
    Trail trail;
    Tally last, before_last;
} Ways;

static bool count_ways(Ways *ways, Sweep *sweep, PegSet *middle) {
    if (!trail_retrace(&ways->trail, sweep, middle))
        return false;
    uint64_t positions = 0;
    for (uint32_t depth = 0; depth <= ways->trail.depth; depth++) {
        const PegSet *layer = ways->trail.layers[depth];
        budget_report(sweep->stepper->budget, "counting", depth, positions += layer->size);
        tally_free(&ways->before_last);
        ways->before_last = ways->last;
        if (!stepper_count(sweep->stepper, moves_along(sweep),
                           depth > 0 ? &ways->before_last : NULL, layer, &ways->last))
            return false;
    }
    return true;
}

static void ways_free(Ways *ways) {
    tally_free(&ways->last);
    tally_free(&ways->before_last);
    trail_free(&ways->trail);
}

typedef struct {
    const Tally *near, *far;
    Diff mirror;
    Arena *results;
    BigCount *sum;
} Join;

static bool join_at(void *context, Diff diff) {
    const Join *join = context;
    return big_add_product(join->results, join->sum, tally_count(join->near, diff),
                           join->near->limbs, tally_count(join->far, diff ^ join->mirror),
                           join->far->limbs);
}

/* Most positions of a sweep lie on no solution, so counts are kept only for those that do. */
static bool count(PegMeeting *meeting, const Task *task, Answer *answer) {
    Ways near = {0};
    Ways far = {0};
    Join join = {&near.last, &far.last, 0, task->results, &answer->solutions};
    if (meeting->mirrored) {
        join.mirror = meeting->mirror;
        join.far =
            meeting->backward.depth == meeting->forward.depth ? &near.last : &near.before_last;
        sweep_free(&meeting->backward);
    }
    bool done = count_ways(&near, &meeting->forward, meeting->middle) &&
                (meeting->mirrored || count_ways(&far, &meeting->backward, meeting->middle)) &&
                peg_set_visit(meeting->middle, join_at, &join) && !task->results->failed;
    ways_free(&near);
    ways_free(&far);
    return done;
}

Answer peg_shortest(const Task *task, Stepper *stepper, const GoalList *goals) {
    Answer answer = {0};
    PegMeeting meeting;
    if (peg_meeting_begin(&meeting, stepper, goals) && peg_meeting_find(&meeting, task, &answer)) {
        uint32_t length = meeting.forward.depth + meeting.backward.depth;
        if (task->question == QUESTION_COUNT ? count(&meeting, task, &answer)
                                             : trace(&meeting, task, &answer))
            answer_shortest(&answer, length);
    }
    peg_meeting_free(&meeting);
    return answer;
}
