/* Searches from the start and from the goals until their fronts touch. */
#ifndef LF_SEARCH_PEGS_MEETING_H
#define LF_SEARCH_PEGS_MEETING_H

#include "analysis/goals.h"
#include "search/pegs/sweep.h"
#include "search/task.h"

typedef struct PegMeeting {
    Stepper *stepper;
    Sweep forward, backward;
    /* Bounds on the moves in any solution, shortest or not, from the numbers of pegs. */
    uint32_t least, most;
    /* If the way back from the goal is the way out with these sites flipped, only `forward` is
     * searched, and `backward` has just a depth and a front. */
    bool mirrored;
    Diff mirror;
    PegSet *middle; /* what the fronts have in common */
} PegMeeting;

/* False if the stepper has to stop. Free the meeting either way. */
bool peg_meeting_begin(PegMeeting *meeting, Stepper *stepper, const GoalList *goals);
/* Returns whether they met. If not, the answer has a lower bound in moves, or is impossible. */
bool peg_meeting_find(PegMeeting *meeting, const Task *task, Answer *answer);
void peg_meeting_free(PegMeeting *meeting);

/* The positions of shortest solutions between one end and the middle, by depth from that end. */
typedef struct Trail {
    Budget *budget;
    uint32_t depth;
    PegSet **layers; /* the last is the meeting's own middle */
} Trail;

/* Frees the sweep, which it has no more use for. False if the budget is spent. */
bool trail_retrace(Trail *trail, Sweep *sweep, PegSet *middle);
/* An all-zero trail is allowed. */
void trail_free(Trail *trail);

#endif
