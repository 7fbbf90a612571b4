/* A designer's questions: the hardest starts, starts at a given distance, and dead ends. */
#ifndef LF_STUDY_DESIGN_H
#define LF_STUDY_DESIGN_H

#include "study/advice.h"

typedef struct Design {
    /* The starts are its `farthest`, and are not limited to MAX_FARTHEST for a scramble. Beside
     * LF_SOLVED, a reason says what was left out. */
    Answer answer;
    bool complete; /* every arrangement of the pieces was taken into account */
    uint64_t lost, stuck;
} Design;

Design design_hardest(const Bench *bench, const Puzzle *puzzle);
Design design_scramble(const Bench *bench, const Puzzle *puzzle, const lf_scrambling *wanted);
Design design_dead_ends(const Bench *bench, const Puzzle *puzzle);

#endif
