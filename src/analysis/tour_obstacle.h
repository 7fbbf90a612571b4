/* Why a board has no tour, where a short argument shows it. */
#ifndef LF_ANALYSIS_TOUR_OBSTACLE_H
#define LF_ANALYSIS_TOUR_OBSTACLE_H

#include "model/answer.h"

typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_ROOM,     /* tour_lacks_room */
    OBSTACLE_SYMMETRY, /* tour_lacks_symmetry */
    OBSTACLE_COLOURS,  /* each step changes colour, and the numbers do not fit */
    OBSTACLE_FORCED,   /* circuit_settle meets a clash */
    OBSTACLE_CUT
} ObstacleKind;

/* In the terms of model/tour_circuit.h. */
typedef struct Obstacle {
    ObstacleKind kind;
    uint32_t strand;
    const bool *nodes; /* whether each is in the cut, or has the first colour */
    const char *reason;
    const char *const *marks; /* may be NULL */
} Obstacle;

/* All of it lives in the arena. `thorough` is as below. */
Obstacle find_obstacle(Arena *arena, const Puzzle *puzzle, bool thorough);
/* LF_IMPOSSIBLE, with copies of the obstacle's words. */
Answer obstacle_answer(Arena *results, const Puzzle *puzzle, const Obstacle *obstacle);

/* LF_IMPOSSIBLE with a reason and marks, or else LF_UNKNOWN. It takes time in proportion to the
 * board unless `thorough`, which is for when a first try has found no tour. */
Answer refute_tour(Budget *budget, Arena *results, const Puzzle *puzzle, bool thorough);

#endif
