#include "study/follow.h"

void follow_layers(Assignment *assignment) {
    (void)assignment;
}
