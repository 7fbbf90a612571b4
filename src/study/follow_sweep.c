#include "study/follow.h"

void follow_sweep(Assignment *assignment) {
    (void)assignment;
}
