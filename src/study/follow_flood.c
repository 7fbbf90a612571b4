#include "study/follow.h"

void follow_flood(Assignment *assignment) {
    (void)assignment;
}
