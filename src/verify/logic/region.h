/* One case of a proof: the positions that meet a goal while each cell holds one of a set of values.
 *
 * The files of this folder say what the steps of a refutation mean, and know nothing of JSON.
 * Whoever writes a certificate may use them to see which steps the checker will accept. */
#ifndef LF_VERIFY_LOGIC_REGION_H
#define LF_VERIFY_LOGIC_REGION_H

#include "model/puzzle.h"

/* How deeply cases may lie within cases. */
enum { MAX_CASE_DEPTH = 500 };

/* How much of a `chain` the case has settled. */
typedef struct ChainLinks {
    uint32_t count;
    Cell last;
} ChainLinks;

typedef struct GoalRegion {
    const Puzzle *puzzle;
    const Goal *goal;
    uint64_t *sets;    /* set_words words for each cell */
    ChainLinks *links; /* for each of the goal's conditions */
    int64_t *scratch;  /* two numbers for each cell, and two more */
    Value *position;   /* scratch too */
} GoalRegion;

/* Domains in which every cell may hold anything. NULL when memory is out. */
uint64_t *open_domains(Arena *arena, const Puzzle *puzzle);

/* Everything that meets the goal within the domains. These two return false when memory is out. */
bool region_begin(GoalRegion *region, Arena *arena, const Puzzle *puzzle, const Goal *goal,
                  const uint64_t *domains);
/* Makes room for cases of `whole`, which region_reset then fills. */
bool region_make_room(GoalRegion *part, Arena *arena, const GoalRegion *whole);
void region_reset(GoalRegion *part, const GoalRegion *whole);

static inline uint64_t *region_set(const GoalRegion *region, Cell cell) {
    return region->sets + (size_t)cell * region->puzzle->set_words;
}

/* Keeps the positions in which the cell holds one of the values or, if not `holds`, none of them.
 */
void region_suppose(GoalRegion *region, Cell cell, ValueSet values, bool holds);

/* Some conditions are met at one cell or another: the cell that satisfies `on any`, the cell at
 * which the words of `around` begin, the cell of the next piece of a `chain`. */
bool region_can_place(const GoalRegion *region, uint32_t condition);
/* Whether such a condition may be met at this cell. */
bool region_may_place_at(const GoalRegion *region, uint32_t condition, Cell cell);
/* Keeps the positions in which it is. */
void region_place(GoalRegion *region, uint32_t condition, Cell cell);

/* True only if the region has no position. It may miss that, unless every cell is settled. */
bool region_is_void(const GoalRegion *region);

#define EACH_VALUE(value, set, words)                                                 \
    for (size_t value = bitset_next((set), (words), 0); (value) < (size_t)(words)*64; \
         (value) = bitset_next((set), (words), (value) + 1))

#endif
