#include "study/follow.h"

void follow_layers(Assignment *assignment) {
    layered_follow(assignment->crew, assignment->brief, assignment->task,
                   survey_plain_plan(&assignment->survey, &assignment->task, false));
}
