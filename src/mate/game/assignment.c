#include "mate/game/assignment.h"

#include <limits.h>

/* One step of the Hungarian method: the cheapest chain of exchanges that makes room for a row. */
static void add_row(Assignment *work, unsigned first) {
    int distance[SQUARES];
    int before[SQUARES];
    uint64_t open = bits_below(work->columns);
    for (unsigned column = 0; column < work->columns; column++)
        distance[column] = INT_MAX;
    int nearest = -1;
    int reached = 0;
    work->row_price[first] = 0;
    for (int row = (int)first; row >= 0; row = work->owner[nearest]) {
        int from = nearest;
        int base = reached - work->row_price[row];
        reached = INT_MAX;
        FOR_SQUARES (column, open) {
            int through = base + work->cost[row][column] - work->column_price[column];
            if (through < distance[column]) {
                distance[column] = through;
                before[column] = from;
            }
            if (distance[column] < reached) {
                reached = distance[column];
                nearest = (int)column;
            }
        }
        if (nearest < 0)
            return;
        open &= ~bit_at((unsigned)nearest);
    }
    work->row_price[first] = reached;
    FOR_SQUARES (column, bits_below(work->columns) & ~open & ~bit_at((unsigned)nearest)) {
        work->row_price[work->owner[column]] += reached - distance[column];
        work->column_price[column] -= reached - distance[column];
    }
    for (int column = nearest; column >= 0; column = before[column])
        work->owner[column] = before[column] < 0 ? (int)first : work->owner[before[column]];
}

int assignment_solve(Assignment *work) {
    for (unsigned column = 0; column < work->columns; column++) {
        work->owner[column] = -1;
        work->column_price[column] = 0;
    }
    for (unsigned row = 0; row < work->rows; row++)
        add_row(work, row);
    int total = 0;
    for (unsigned column = 0; column < work->columns; column++)
        total += work->owner[column] < 0 ? 0 : work->cost[work->owner[column]][column];
    return total;
}

void assignment_price_releases(Assignment *work) {
    uint64_t used = 0;
    for (unsigned column = 0; column < work->columns; column++)
        used |= (uint64_t)(work->owner[column] >= 0 && work->rows < work->columns) << column;
    for (unsigned column = 0; column < work->columns; column++)
        work->release[column] = used >> column & 1 ? INT_MAX : 0;
    for (uint64_t changed = bits_below(work->columns) & ~used; changed;) {
        unsigned other = lowest_bit(changed);
        changed &= changed - 1;
        FOR_SQUARES (column, used) {
            const int16_t *costs = work->cost[work->owner[column]];
            int through = costs[other] - costs[column] + work->release[other];
            if (through < work->release[column]) {
                work->release[column] = through;
                changed |= bit_at((unsigned)column);
            }
        }
    }
}

/* The releases are a second set of prices that proves the total least, so either will serve. */
int assignment_surcharge(const Assignment *work, unsigned held, uint64_t column) {
    int row = work->owner[held];
    const int16_t *costs = work->cost[row];
    int by_prices = costs[column] - work->row_price[row] - work->column_price[column];
    int by_releases = costs[column] - costs[held] + work->release[column] - work->release[held];
    return work->rows < work->columns ? MAX(by_prices, by_releases) : by_prices;
}
