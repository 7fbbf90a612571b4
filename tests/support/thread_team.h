/* A team whose ranks are threads of this process. A parcel waits until it is received, as the
 * strictest MPI would have it, and one of the wrong size ends the test. */
#ifndef LF_TESTS_THREAD_TEAM_H
#define LF_TESTS_THREAD_TEAM_H

#include "leapfrog.h"

enum { MOST_TEST_RANKS = 5 };

typedef struct ThreadTeam ThreadTeam;

/* Sets solvers[1] and on to follow solvers[0], each on a thread of its own. */
ThreadTeam *thread_team_start(lf_solver *const *solvers, unsigned size);
/* The bytes that have passed between the ranks. */
uint64_t thread_team_end(ThreadTeam *team);

#endif
