/* Answering a puzzle in a way that can be checked without the engines. */
#ifndef LF_STUDY_PROVE_H
#define LF_STUDY_PROVE_H

#include "study/study.h"

typedef struct Proof {
    /* LF_SOLVED or LF_IMPOSSIBLE only beside a certificate. LF_UNKNOWN has either a limit, or a
     * reason why there is no certificate of a sensible size. */
    Answer answer;
    lf_certificate certificate; /* its bytes are NULL if there is none */
} Proof;

/* `budget` is the study's, and `puzzle_text` is from show_puzzle. Otherwise as study_ask. */
Proof study_prove(Study *study, Budget *budget, const Puzzle *puzzle, const char *puzzle_text,
                  lf_proof_form form, Arena *arena);

#endif
