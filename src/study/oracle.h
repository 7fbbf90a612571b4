/* Asking the engines about positions part of the way through a shortest solution.
 *
 * Each question is an ordinary puzzle with another start. Under `rest` there is one such puzzle for
 * each choice of resting pieces that allows a shortest solution. */
#ifndef LF_STUDY_ORACLE_H
#define LF_STUDY_ORACLE_H

#include "search/solutions/web.h"
#include "study/inquiry.h"

typedef struct OracleCase {
    Puzzle puzzle; /* without the moves that would disturb the resting pieces */
    const Cell *resting;
} OracleCase;

typedef struct Oracle {
    Web *web;
    Shelf *shelf;
    uint32_t length, resting;
    OracleCase *cases;
    size_t case_count, case_capacity;
    KeySet winners; /* positions on the solutions found so far, each with its case and depth */
    uint64_t *key;
    Value *position, *next;
} Oracle;

/* `length` is that of the shortest solutions, in which `resting` pieces rest. False if the engines
 * cannot be asked about this puzzle, or the budget is out. Close the oracle in any case. */
bool oracle_open(Oracle *oracle, Web *web, Shelf *shelf, uint32_t length, uint32_t resting);
/* Settles the node's prospect, at its depth. With `counts`, which needs there to be just one case,
 * it finds the node's ways too. False when the budget is out. */
bool oracle_judge(Oracle *oracle, uint32_t node, bool counts);
void oracle_close(Oracle *oracle);

#endif
