#include "study/follow.h"

void follow_descent(Assignment *assignment) {
    (void)assignment;
}
