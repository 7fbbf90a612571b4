/* The positions that `forbid` names. The actions already keep clear of them, so this is only for
 * those who make up positions of their own, and for saying why a move is refused. */
#ifndef LF_MODEL_TABOO_H
#define LF_MODEL_TABOO_H

#include "model/puzzle.h"

/* Adds `weight` to a sum if the cell holds a member of the set. */
typedef struct CaseTerm {
    Cell cell;
    ValueSet set;
    int32_t weight;
} CaseTerm;

/* A condition, as bounds on a sum; or else `whole`, judged once the terms' cells are known. */
typedef struct CaseTest {
    struct {
        CaseTerm *at;
        uint32_t count;
        size_t capacity;
    } terms;
    int64_t least, most;
    const Condition *whole;
    bool is_negated;
} CaseTest;

/* It forbids a position in which all its tests hold. */
typedef struct Taboo {
    const CaseTest *tests;
    uint32_t test_count, line;
} Taboo;

typedef struct Taboos {
    uint32_t count;
    const Taboo *at;
    /* The actions as the rules lay them, with no regard to conditions, turns or `forbid`. */
    uint32_t bare_count;
    const Action *bare;
} Taboos;

/* The first `forbid` that the position meets, or NULL. */
const Taboo *taboo_broken(const Puzzle *puzzle, const Value *position);

#endif
