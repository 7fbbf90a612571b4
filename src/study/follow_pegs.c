#include "study/follow.h"

void follow_pegs(Assignment *assignment) {
    (void)assignment;
}
