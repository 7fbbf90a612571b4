/* What the checks of each kind of puzzle share. */
#ifndef LF_STUDY_CHECKER_H
#define LF_STUDY_CHECKER_H

#include "study/check.h"

typedef struct Checker {
    Study *study;
    Budget *budget;
    const Puzzle *puzzle;
    Arena *arena;
    bool asked[QUESTION_CENSUS + 1];
    Answer answers[QUESTION_CENSUS + 1];
    Checked checked;
    const char *fault; /* why the line in hand cannot be checked */
} Checker;

typedef struct Finding {
    lf_verdict verdict;
    const char *found;
} Finding;

/* Each question is put only once. */
const Answer *checker_ask(Checker *checker, Question question);
/* The answer to `solve`, or to `count` where that is needed anyway and serves as well. */
const Answer *checker_ask_best(Checker *checker);
/* Holds a count against the stated one. `noun` is in the singular. */
Finding judge_count(Checker *checker, const Answer *answer, const char *digits, const char *noun);

static inline lf_verdict verdict_of(bool holds) {
    return holds ? LF_VERDICT_CONFIRMED : LF_VERDICT_REFUTED;
}

/* Each takes any line but one about classes. */
Finding check_of_moves(Checker *checker, const Assertion *assertion);
Finding check_of_setup(Checker *checker, const Assertion *assertion);
Finding check_of_tour(Checker *checker, const Assertion *assertion);
Finding check_of_chess(Checker *checker, const Assertion *assertion);

#endif
