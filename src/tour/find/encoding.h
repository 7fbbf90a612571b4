/* A tour's terms as clauses: all but the rule that each strand is in one piece. */
#ifndef LF_TOUR_FIND_ENCODING_H
#define LF_TOUR_FIND_ENCODING_H

#include "tour/find/formula.h"
#include "tour/task.h"

typedef struct Encoding {
    Formula formula;
    const Puzzle *puzzle;
    const Tour *tour;
    Links pairs;      /* the tour's steps, and their reverses */
    bool is_directed; /* whether it matters which way a route runs */

    /* By the number of a link of `pairs`: */
    Literal *used;    /* in either direction */
    Literal *forward; /* only if directed */
    /* By cell: */
    Literal *begins, *ends; /* an open strand */
    Literal *member;        /* by strand, and then by cell */
    Literal *scratch;
} Encoding;

/* False if the budget ran out. Close the formula either way. */
bool encode_tour(Encoding *encoding, Arena *arena, const TourTask *task);

static inline Literal in_strand(const Encoding *encoding, uint32_t strand, Cell cell) {
    return encoding->member[(size_t)strand * encoding->pairs.cell_count + cell];
}

/* Whether the visits say more than where the tour begins and ends. */
bool needs_numbers(const Tour *tour);
/* The terms that are written in files of their own. */
void encode_visits(Encoding *encoding, Arena *arena);
void encode_uncrossed(Encoding *encoding);

#endif
