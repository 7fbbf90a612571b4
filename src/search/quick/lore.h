/* What beams from the two ends teach each other about dead ends.
 *
 * Every position that a backward beam meets can reach the goal. So a local pattern that forward
 * beams meet often and backward ones seldom is probably a trap, and the other way about. A pattern
 * here is what the cells of one ground rule hold. */
#ifndef LF_SEARCH_QUICK_LORE_H
#define LF_SEARCH_QUICK_LORE_H

#include "search/quick/guide.h"

typedef struct Lore Lore;

/* NULL if there are too many patterns to learn about, or when memory is out. */
Lore *lore_new(Arena *arena, const Puzzle *puzzle);

/* One beam's use of the lore, and its own count of the patterns that it meets. */
typedef struct Pupil {
    const Lore *lore;
    int32_t trust; /* the toll for a pattern that is twice as common forwards as backwards */
    uint32_t *tally;
    uint32_t *patterns; /* of the visited position */
    int64_t suspicion;  /* of the same */
} Pupil;

/* False when memory is out. */
bool pupil_begin(Pupil *pupil, Arena *arena, const Lore *lore, int32_t trust);
void pupil_visit(Pupil *pupil, const Value *position);
/* The toll of the visited position after the changes. */
int64_t pupil_toll(Pupil *pupil, const Change *changes, uint32_t count);

/* No pupil may be at work. */
void lore_learn(Lore *lore, const Pupil *pupil, bool backwards);

#endif
