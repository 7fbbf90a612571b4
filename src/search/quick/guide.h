/* An estimate of how far a position is from an aim. It only ranks positions, and is no bound.
 *
 * Most of it is a toll for each value on each cell, which a move changes in a few places. The rest
 * is worked out afresh: a matching of spare pieces to the cells that want them, and what the goal's
 * other conditions miss. */
#ifndef LF_SEARCH_QUICK_GUIDE_H
#define LF_SEARCH_QUICK_GUIDE_H

#include "search/quick/ratchets.h"

/* What one step of one piece is worth. */
enum { STEP = 64 };

/* No one estimate suits every puzzle, so searches try several. */
typedef struct Taste {
    uint32_t curve;  /* the cost of d steps is d * STEP + d * (d - 1) * curve: laggards first */
    uint32_t thrift; /* the mean price of a step into ratchets, as a percentage of its worth */
} Taste;

/* What still tells two positions apart, beside the pieces that the aim has a use for. */
typedef enum {
    FOCUS_NONE,       /* everything */
    FOCUS_ON_KINDS,   /* the kind on each cell */
    FOCUS_ON_ONE_HOLE /* the hole that is nearest to the work */
} Focus;

typedef struct Change {
    Cell cell;
    Value before, after;
} Change;

typedef struct Appraisal {
    int64_t toll;
    uint32_t misses; /* cells that hold what the aim does not allow */
    bool dead;
} Appraisal;

typedef struct Guide Guide;

/* For one thread. NULL when memory is out. */
Guide *guide_new(Arena *arena, const Aim *aim, Taste taste);
/* Makes `position` the one that changes are applied to. */
void guide_visit(Guide *guide, const Value *position);
/* Appraises the visited position after the changes. */
Appraisal guide_appraise(Guide *guide, const Change *changes, uint32_t count);
/* The part of the estimate that is not tolls. */
int64_t guide_remainder(Guide *guide, const Value *position);
/* For an aim that leaves most pieces free; the position is the last whose remainder was taken.
 * Returns a small cost that draws a hole towards the work, and a hash of the position that is blind
 * to what is out of focus. */
int64_t guide_focus(Guide *guide, const Value *position, Focus focus, uint64_t *gist);

#endif
