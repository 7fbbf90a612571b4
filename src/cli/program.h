/* The whole program but for how it was started: alone, or as one rank of a team. */
#ifndef LF_CLI_PROGRAM_H
#define LF_CLI_PROGRAM_H

#include "leapfrog.h"

typedef struct Launch {
    const char *name;
    const lf_team *team; /* NULL when alone */
    unsigned neighbours; /* the ranks, this one included, that share its cores and memory */
} Launch;

/* Returns the exit status. A follower's is 0 unless it could not begin, and then nothing will
 * release the others. */
int program_run(const Launch *launch, int argc, char **argv);

#endif
