/* A lower bound on the moves from a layout to a target: the greatest, over a few views, of the sum
 * of that view's tables. Views are one grouping seen in the target's mirrors, so they share tables;
 * so do groups of the same shape. */
#ifndef LF_SEARCH_DEEPENING_ESTIMATOR_H
#define LF_SEARCH_DEEPENING_ESTIMATOR_H

#include "analysis/symmetry.h"
#include "search/deepening/grouping.h"
#include "search/deepening/table.h"

enum { MAX_VIEWS = 4 };

/* One group of one view. */
typedef struct Part {
    const PatternTable *table;
    const uint8_t *site_map;     /* to the table's sites */
    uint8_t label_of[MAX_SITES]; /* by token; NO_TOKEN for those of other groups */
} Part;

typedef struct Estimator {
    Arena arena;
    const Target *target;
    uint32_t view_count, groups_per_view;
    uint32_t table_count, loaded_count;
    Part *parts;                           /* view by view */
    uint8_t part_of[MAX_VIEWS][MAX_SITES]; /* by token; NO_GROUP if it is in none */
    PatternTable *tables;
} Estimator;

/* Where a part's tokens are, in the form that its table can follow from move to move. */
typedef struct Cursor {
    uint64_t filled;
    uint32_t place; /* in a flat table, word * 64 + bit; otherwise row * 64 + bit */
    uint16_t segment, distance;
} Cursor;

typedef struct EstimatorCost {
    double work; /* in the time that a search takes over one position */
    double work_if_saved;
    double bytes; /* at the peak */
} EstimatorCost;

/* False if the grouping is far too big. `random_access` rules out compact tables. */
bool estimator_cost(const Target *target, const Grouping *grouping, bool random_access,
                    EstimatorCost *cost);
/* Whether its tables seem to have been saved. */
bool estimator_is_saved(const Budget *budget, const Target *target, const Grouping *grouping,
                        const SiteMaps *symmetries, bool random_access);
/* Leaves the tables empty. The target and the symmetries outlive it. False when the budget is out;
 * free it even then. */
bool estimator_lay_out(Estimator *estimator, Budget *budget, const Target *target,
                       const Grouping *grouping, const SiteMaps *symmetries, bool random_access);
/* The same, and fills them. */
bool estimator_build(Estimator *estimator, Budget *budget, const Target *target,
                     const Grouping *grouping, const SiteMaps *symmetries, bool random_access);
void estimator_free(Estimator *estimator);

/* Writes a cursor for each part and a sum for each view, and returns the greatest sum. Sums stop at
 * OUT_OF_REACH, which proves that the target cannot be reached. */
uint32_t estimator_measure(const Estimator *estimator, const uint8_t *layout, Cursor *cursors,
                           uint16_t *sums);

/* Moves a token of the part, leaving the distance as it was, and returns the new node. */
ALWAYS_INLINE uint32_t cursor_move(Cursor *cursor, const Part *part, unsigned from, unsigned to) {
    const Lattice *lattice = part->table->lattice;
    const Orders *orders = &lattice->orders;
    uint64_t from_bit = bit_at(part->site_map[from]);
    uint64_t to_bit = bit_at(part->site_map[to]);
    uint32_t turn = turn_of_move(orders->length, cursor->filled, from_bit, to_bit);
    cursor->filled ^= from_bit | to_bit;
    if (orders->flat_turns) {
        cursor->place = orders->flat_turns[turn * orders->words * 64 + cursor->place];
    } else {
        Order order = {cursor->segment, cursor->place / 64, cursor->place % 64};
        order = order_turned(orders, order, turn);
        cursor->segment = (uint16_t)order.segment;
        cursor->place = order.row * 64 + order.bit;
    }
    return lattice_node(lattice, cursor->filled, part->site_map[from]);
}

/* The number of the cursor's entry in a table. */
ALWAYS_INLINE uint64_t cursor_entry(const Cursor *cursor, const Orders *orders, uint32_t node) {
    return (node * orders->words + (uint64_t)cursor->segment * orders->rows) * 64 + cursor->place;
}

#endif
