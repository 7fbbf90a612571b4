#include "study/follow.h"

#include "search/bitmap/census.h"
#include "study/symmetric.h"

void follow_flood(Assignment *assignment) {
    const Task *task = &assignment->task;
    bool is_reduced = task->budget->options.symmetry;
    Answer refusal = {0};
    const Symmetries *up_to =
        is_reduced ? all_symmetries(task, assignment->survey.arena, &refusal) : NULL;
    if (assignment->survey.slides && (up_to || !is_reduced))
        bitmap_census(task, assignment->survey.slides, up_to, assignment->crew);
}
