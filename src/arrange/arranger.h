/* Arranging pieces in cell order. Pieces that no condition tells apart are one kind, and each step
 * chooses a kind. A state holds how many of each kind are down, which goals have failed, what each
 * condition must remember, and which of the cells ahead each separation has barred. */
#ifndef LF_ARRANGE_ARRANGER_H
#define LF_ARRANGE_ARRANGER_H

#include "arrange/filler.h"

typedef struct PieceKind {
    Value example;
    uint32_t supply;
    StateField used;
    bool is_recorded; /* a condition that is judged at the end needs to know where they stand */
} PieceKind;

/* A condition's interest in one of its cells. */
typedef struct CellWatch {
    const Condition *condition;
    uint32_t goal, index;
    size_t memory; /* the condition's first bit */
    bool is_last;  /* the condition is settled here */
    const struct CellWatch *next;
} CellWatch;

typedef struct GoalTrack {
    bool is_hopeless;   /* the numbers of pieces rule it out */
    size_t failed;      /* its bit */
    size_t memory, end; /* the bits of its conditions */
} GoalTrack;

/* One way round of a separation: a member of `cause` bars `barred` from some later cells. */
typedef struct Barrier {
    ValueSet cause, barred;
    size_t bars;     /* the bit of cell 0 */
    uint32_t *first; /* the cells that c bars are later[first[c] .. first[c + 1]) */
    Cell *later;
    /* Where the two sets are one: the end of the run from each cell that has room for one only. */
    Cell *run_end;
} Barrier;

typedef struct Arranger {
    const Puzzle *puzzle;
    size_t words;
    uint32_t kind_count;
    PieceKind *kinds;
    uint32_t *kind_of, *supply; /* for each value */
    const CellWatch **watches;  /* for each cell */
    GoalTrack *goals;
    uint32_t barrier_count;
    Barrier *barriers;
    StateField *record; /* NULL, or for each cell its kind plus one, if that is recorded */
    Value *position;    /* room to work in */
} Arranger;

/* Whether it is followed cell by cell. A count is settled at the outset, and the rest at the end.
 */
static inline bool condition_is_watched(const Condition *condition) {
    return condition->kind == CONDITION_ALL || condition->kind == CONDITION_ANY ||
           condition->kind == CONDITION_DISTINCT || condition->kind == CONDITION_AROUND;
}

static inline bool condition_is_deferred(const Condition *condition) {
    return !condition_is_watched(condition) && condition->kind != CONDITION_COUNT;
}

/* How many bits a watched condition remembers. */
static inline size_t condition_memory(const Arranger *arranger, const Condition *condition) {
    if (condition->kind == CONDITION_DISTINCT)
        return arranger->kind_count;
    return condition->kind == CONDITION_AROUND ? condition->cell_count
                                               : condition->kind == CONDITION_ANY;
}

/* NULL when a limit is met. */
Arranger *arranger_new(Arena *arena, const Puzzle *puzzle);

#endif
