/* Striking out the goal positions that the rules forbid. If none is left the puzzle is refuted, and
 * otherwise the search has fewer to look for. */
#ifndef LF_ANALYSIS_FINDINGS_H
#define LF_ANALYSIS_FINDINGS_H

#include "analysis/argument.h"
#include "analysis/goals.h"
#include "analysis/outline.h"
#include "analysis/sums.h"

/* Each includes those before it. */
typedef enum {
    SCRUTINY_NONE,
    SCRUTINY_BRIEF,      /* facts, counts, order and parity, listing only a few goal positions */
    SCRUTINY_COLOURINGS, /* a long list, and linear algebra */
    SCRUTINY_WEIGHTS     /* linear programming */
} Scrutiny;

typedef enum {
    OBJECTION_COUNT,
    OBJECTION_ORDER,
    OBJECTION_PARITY,
    OBJECTION_COLOURING,
    OBJECTION_THREE_COLOURS, /* the only kind with two arguments */
    OBJECTION_WEIGHTS
} ObjectionKind;

typedef struct Objection {
    ObjectionKind kind;
    Argument arguments[2];
    Outline example; /* the first that it struck out */
} Objection;

static inline uint32_t objection_size(const Objection *objection) {
    return objection->kind == OBJECTION_THREE_COLOURS ? 2 : 1;
}

typedef struct Findings {
    /* The caller sets these, and leaves the rest zero. */
    Arena *arena;
    const Puzzle *puzzle;
    const Facts *facts; /* of the start */
    GoalList *goals;    /* receives those that are left */
    bool by_parity;     /* whether to use parity, order and colourings */
    bool by_supply;     /* whether to use facts, counts and weights */
    bool only_counts;   /* the caller knows that the only totals kept are the numbers of pieces */

    Scrutiny done;
    bool refuted;
    /* The cases are the listed positions, or else the outlines. Those left come first. */
    bool lists_cases;
    Outlines outlines;
    uint32_t case_count, cases_left;
    uint32_t objection_count;
    Objection *objections;
    size_t objection_capacity;
    bool knows_changes;
    const Changes *changes;
    int64_t *spare; /* a number for each cell */
} Findings;

/* Does whatever of that scrutiny has not been done. Returns whether the puzzle is refuted. */
bool findings_extend(Findings *findings, Scrutiny scrutiny);

/* One of the first `cases_left`. */
Outline findings_case(const Findings *findings, uint32_t index);

/* Whether no position of the outline satisfies the argument, which is not one of parity. `spare`
 * has room for a number for each cell. */
bool argument_excludes(const Puzzle *puzzle, const Argument *argument, const Outline *outline,
                       int64_t *spare);

#endif
