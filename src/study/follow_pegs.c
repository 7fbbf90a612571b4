#include "study/follow.h"

#include "search/pegs/voyage.h"

void follow_pegs(Assignment *assignment) {
    const Task *task = &assignment->task;
    Stepper stepper = {.budget = task->budget};
    const PegRules *rules = peg_rules_find(task->results, task->puzzle, assignment->survey.facts);
    if (rules && stepper_begin(&stepper, task->results, rules, false))
        peg_voyage_follow(task, &stepper, assignment->crew, assignment->brief);
    stepper_free(&stepper);
}
