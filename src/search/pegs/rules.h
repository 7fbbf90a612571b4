/* A puzzle whose cells hold at most two values each, seen as masks on one word.
 *
 * The sites are the cells that can change, and a diff is the set of sites on which a position
 * differs from the start. Moves reach only the diffs that their own changes span (the position
 * class), so the first `rank` sites settle the rest, and their bits are the position's index. */
#ifndef LF_SEARCH_PEGS_RULES_H
#define LF_SEARCH_PEGS_RULES_H

#include "analysis/slides.h"

typedef uint64_t Diff;

/* The positions that differ only in this many of the first sites are moved together. */
enum { SITES_IN_BLOCK = 9 };

typedef struct PegMove {
    Diff tested, expected;
    Diff flipped; /* not empty, and all of it tested */
    uint32_t action;
} PegMove;

typedef struct PegRules {
    const Puzzle *puzzle;
    uint32_t site_count, rank;
    Cell cell_of[MAX_SITES];
    Value other_value[MAX_SITES];           /* the one that the site does not start with */
    Diff basis[MAX_SITES];                  /* the diff with index 1 << i; zero from `rank` on */
    Diff within_block[1 << SITES_IN_BLOCK]; /* the diffs of the first indexes */
    bool alternates; /* as a rule, a block is met only at every other depth */

    uint32_t move_count;
    PegMove *moves; /* no two lead from the same position to the same position */

    Diff pegs; /* the sites that start with the greater of their two values */
    int grade; /* what every move adds to the number of those, or 0 if moves differ in that */
} PegRules;

/* `facts` are the start's. NULL unless the board is two-valued, with at most MAX_SITES sites and a
 * few thousand moves; or when memory is out. */
const PegRules *peg_rules_find(Arena *arena, const Puzzle *puzzle, const Facts *facts);

/* For a position that the facts allow. False if it is outside the start's class. */
bool diff_of_position(const PegRules *rules, const Value *position, Diff *diff);
void position_of_diff(const PegRules *rules, Diff diff, Value *position);
Diff diff_of_index(const PegRules *rules, uint64_t index);

/* Whether flipping these sites turns each move into the undoing of a move. The way back from the
 * diff `mirror` is then the way out from the start, flipped. */
bool rules_reverse_under(const PegRules *rules, Diff mirror);

static inline uint64_t index_of_diff(const PegRules *rules, Diff diff) {
    return diff & bits_below(rules->rank);
}

static inline PegMove peg_move_undone(PegMove move) {
    move.expected ^= move.flipped;
    return move;
}

/* How many more pegs the diff has than the start. */
static inline int pegs_gained(const PegRules *rules, Diff diff) {
    return (int)count_bits(diff ^ rules->pegs) - (int)count_bits(rules->pegs);
}

static inline int peg_move_gain(const PegRules *rules, PegMove move) {
    return pegs_gained(rules, move.expected ^ move.flipped) - pegs_gained(rules, move.expected);
}

#endif
