#include "search/pegs/meeting.h"

/* Widens the bounds to take in a goal. False if no number of moves leaves that many pegs. */
static bool admit_goal(PegMeeting *meeting, Diff goal) {
    const PegRules *rules = meeting->stepper->rules;
    if (rules->grade == 0)
        return true;
    int gain = pegs_gained(rules, goal);
    if (gain % rules->grade != 0 || gain / rules->grade < 0)
        return false;
    meeting->least = MIN(meeting->least, (uint32_t)(gain / rules->grade));
    meeting->most = MAX(meeting->most, (uint32_t)(gain / rules->grade));
    return true;
}

bool peg_meeting_begin(PegMeeting *meeting, Stepper *stepper, const GoalList *goals) {
    const PegRules *rules = stepper->rules;
    *meeting = (PegMeeting){.stepper = stepper,
                            .forward = {.stepper = stepper, .remembers = true},
                            .backward = {.stepper = stepper, .backward = true, .remembers = true},
                            .least = rules->grade ? ANY_LENGTH : 0,
                            .most = rules->grade ? 0 : ANY_LENGTH};
    PegSet *seeds = stepper_new_set(stepper);
    for (uint32_t i = 0; seeds && i < goals->count; i++) {
        Diff goal = 0;
        if (!diff_of_position(rules, goal_position(goals, rules->puzzle, i), &goal) ||
            !admit_goal(meeting, goal))
            continue;
        meeting->mirror = goal;
        if (!peg_set_add(seeds, goal)) {
            peg_set_free(seeds);
            return false;
        }
    }
    meeting->backward.graded = meeting->least == meeting->most;
    meeting->mirrored = seeds && seeds->size == 1 &&
                        budget_allows(stepper->budget, LF_SHORTCUT_SYMMETRY) &&
                        rules_reverse_under(rules, meeting->mirror);
    return sweep_begin(&meeting->backward, seeds) && sweep_begin_at_start(&meeting->forward);
}

static bool advance(PegMeeting *meeting) {
    Sweep *forward = &meeting->forward;
    Sweep *backward = &meeting->backward;
    if (!meeting->mirrored)
        return sweep_advance(backward->front->block_count < forward->front->block_count ? backward
                                                                                        : forward);
    if (backward->depth == forward->depth)
        return sweep_advance(forward);
    backward->depth++;
    /* This front will stand beside two of the other's. If both are too near, it is never read. */
    if (2 * backward->depth + 1 < meeting->least)
        return true;
    peg_set_free(backward->front);
    backward->front = peg_set_mirrored(forward->front, meeting->mirror);
    return backward->front != NULL;
}

/* If the fronts have no position in common, no solution is as short as their depths together, so
 * the first that do hold every shortest solution. */
bool peg_meeting_find(PegMeeting *meeting, const Task *task, Answer *answer) {
    Stepper *stepper = meeting->stepper;
    for (uint32_t length = 0;; length++) {
        uint64_t positions = meeting->forward.total + meeting->backward.total;
        bool exhausted = meeting->forward.exhausted || meeting->backward.exhausted;
        if (!exhausted && length >= meeting->least) {
            meeting->middle = stepper_reach(stepper, &stepper->compiled.stay,
                                            meeting->forward.front, meeting->backward.front, NULL);
            if (!meeting->middle || meeting->middle->size > 0)
                return meeting->middle != NULL;
            peg_set_free(meeting->middle);
            meeting->middle = NULL;
        }
        if (exhausted || length >= meeting->most) {
            answer_exhausted(task, answer, positions);
            return false;
        }
        answer->lower_bound = MAX(length + 1, meeting->least);
        if (answer->lower_bound > task->max_length || positions > task->max_positions ||
            !advance(meeting))
            return false;
    }
}

void peg_meeting_free(PegMeeting *meeting) {
    sweep_free(&meeting->forward);
    sweep_free(&meeting->backward);
    peg_set_free(meeting->middle);
    meeting->middle = NULL;
}

bool trail_retrace(Trail *trail, Sweep *sweep, PegSet *middle) {
    Budget *budget = sweep->stepper->budget;
    *trail = (Trail){budget, sweep->depth,
                     budget_alloc(budget, (size_t)sweep->depth + 1, sizeof(PegSet *))};
    if (!trail->layers)
        return false;
    peg_set_free(sweep->front);
    sweep->front = NULL;
    trail->layers[trail->depth] = middle;
    uint64_t positions = 0;
    for (uint32_t depth = trail->depth; depth > 0; depth--) {
        positions += trail->layers[depth]->size;
        budget_report(budget, "retracing", depth, positions);
        trail->layers[depth - 1] =
            stepper_reach(sweep->stepper, moves_against(sweep), trail->layers[depth],
                          sweep_layer(sweep, depth - 1), NULL);
        if (!trail->layers[depth - 1])
            return false;
    }
    sweep_free(sweep);
    return true;
}

void trail_free(Trail *trail) {
    if (!trail->layers)
        return;
    for (uint32_t depth = 0; depth < trail->depth; depth++)
        peg_set_free(trail->layers[depth]);
    budget_free(trail->budget, trail->layers);
    trail->layers = NULL;
}
