#include "search/deepening/errand.h"
#include "study/follow.h"

void follow_descent(Assignment *assignment) {
    errand_follow(assignment->crew, assignment->brief, assignment->shelf, assignment->task.puzzle);
}
