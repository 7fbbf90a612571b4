/* A pattern table: for some of the pieces, the fewest moves of theirs that bring them home. */
#ifndef LF_SEARCH_DEEPENING_TABLE_H
#define LF_SEARCH_DEEPENING_TABLE_H

#include "search/bitmap/lattice.h"

enum { OUT_OF_REACH = 4095, TABLE_HEADROOM = 2048 };

/* It has no padding, so two can be compared and hashed as bytes. */
typedef struct Pattern {
    uint64_t length;
    uint64_t hole_home;
    uint64_t homes[MAX_SITES]; /* where each piece may end */
    uint8_t labels[MAX_SITES]; /* rising from 0; the table does not tell equal ones apart */
} Pattern;

/* Where a move always changes the distance by exactly one, a search that knows the old distance
 * needs only bit 1 of the new one, and the table keeps no more: it is "compact". */
typedef struct PatternTable {
    Pattern pattern;
    const Lattice *lattice;

    uint64_t *second_bits; /* if compact */
    uint8_t *depths;       /* if not: the distance plus one, or 0 for out of reach */
    size_t bytes;
    bool is_full;
    uint8_t *storage; /* TABLE_HEADROOM bytes for a file's header, and then the entries */
} PatternTable;

/* Whether the table of pieces that each have one home can be compact. */
bool graph_allows_compact(const SiteGraph *graph);
/* Lays the table out and allocates it, empty. False when memory is out. */
bool table_allocate(PatternTable *table, Arena *arena, const Pattern *pattern,
                    const Lattice *lattice, bool compact);
/* False when the budget is out. */
bool table_fill(PatternTable *table, Budget *budget);

/* The distance of a position, or OUT_OF_REACH. On a compact table this walks all the way home. */
uint32_t table_distance(const PatternTable *table, uint32_t node, Order order);

/* The distance after a move, given the one before and the table's bit. */
ALWAYS_INLINE uint32_t distance_after(uint32_t before, uint32_t second_bit) {
    return before + 1 - (((before + 1) ^ second_bit << 1) & 2);
}

ALWAYS_INLINE uint32_t distance_of_byte(uint8_t byte) {
    return byte ? byte - 1U : OUT_OF_REACH;
}

#endif
