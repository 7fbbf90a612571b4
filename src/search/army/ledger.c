#include "search/army/ledger.h"

#include <string.h>

enum {
    PRICED_BEYOND = 3, /* steps past the men that weigh most */
    MOST_ROWS = 1400,
    MOST_PIVOTS = 1 << 14,     /* for one position */
    PIVOTS_TO_RESET = 1 << 16, /* after which the inverse has gathered too much rounding */
    PRICE_SCALE = 1 << 20,
    HIGHEST_PRICE = 1 << 20,
    NO_ROW = UINT16_MAX
};
static const double TINY = 1e-9;
static const double TOLERANCE = 1e-6;
/* Costs differ by up to this, since ties between pivots would be the rule otherwise. */
static const double JITTER = 1e-4;

/* The rows of a jump's cells. Row r is the site r + 1, and row `rows` is all unpriced cells. */
typedef struct Column {
    uint16_t from, over, to;
} Column;

/* Each row says: men arriving - men leaving + slack = room - men now. The variables are the jumps,
 * in order of their last cell and then their step, and after them each row's slack. */
struct Ledger {
    const Field *field;
    uint32_t rows, jumps, pivots;
    Column *columns;
    double *inverse;  /* of the basis, in rows that end in a zero for the unpriced cells */
    double *norms;    /* the squared length of each of those */
    double *spare;    /* room - men, for each row */
    double *values;   /* of the basic variables */
    uint32_t *basic;  /* the variable of each row */
    uint16_t *row_of; /* for each variable, or NO_ROW */
    double *costs;    /* reduced, for each variable; a slack's is its cell's price */
    double *slopes;   /* the pivot row, for each variable */
    int64_t *prices;
};

static double *inverse_row(const Ledger *ledger, uint32_t row) {
    return ledger->inverse + (size_t)row * (ledger->rows + 1);
}

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

/* Every slack basic, and every price 0. */
static void reset(Ledger *ledger) {
    ledger->pivots = 0;
    memset(ledger->inverse, 0, (size_t)ledger->rows * (ledger->rows + 1) * sizeof(double));
    for (uint32_t jump = 0; jump < ledger->jumps; jump++) {
        uint64_t key = jump;
        ledger->row_of[jump] = NO_ROW;
        ledger->costs[jump] = 1 + JITTER * (double)(hash_words(&key, 1) & UINT16_MAX) / UINT16_MAX;
    }
    for (uint32_t row = 0; row < ledger->rows; row++) {
        inverse_row(ledger, row)[row] = ledger->norms[row] = 1;
        ledger->values[row] = ledger->spare[row];
        ledger->basic[row] = ledger->jumps + row;
        ledger->row_of[ledger->jumps + row] = (uint16_t)row;
        ledger->costs[ledger->jumps + row] = 0;
    }
}

/* Adds the sites at one distance, or with `count_only` merely counts them. */
static uint32_t add_ring(Field *field, uint32_t distance, bool count_only) {
    int32_t reach = (int32_t)distance;
    uint32_t count = 0;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            Point point = {field->target.x + x, field->target.y + y};
            if (compass_distance(field->compass, point, field->target) == distance)
                count += count_only || field_site(field, point) != NO_SITE;
        }
    }
    return count;
}

static bool list_columns(Ledger *ledger, Field *field) {
    uint32_t steps = field->compass->step_count;
    for (uint32_t jump = 0; jump < ledger->jumps; jump++) {
        SiteJump sites;
        if (!field_jump_to(field, (SiteId)(jump / steps + 1), jump % steps, &sites))
            return false;
        ledger->columns[jump] =
            (Column){(uint16_t)MIN(sites.from - 1U, ledger->rows),
                     (uint16_t)MIN(sites.over - 1U, ledger->rows), (uint16_t)(sites.to - 1)};
    }
    return true;
}

Ledger *ledger_new(Arena *arena, Field *field) {
    uint32_t radius = field->radius + PRICED_BEYOND;
    for (uint32_t distance = 1;
         distance <= radius && field->site_count + add_ring(field, distance, true) <= MOST_ROWS;
         distance++)
        add_ring(field, distance, false);
    uint32_t rows = field->site_count - 1;
    uint32_t jumps = rows * field->compass->step_count;
    Ledger made = {.field = field,
                   .rows = rows,
                   .jumps = jumps,
                   .columns = ARENA_NEW(arena, Column, jumps),
                   .inverse = ARENA_NEW(arena, double, (size_t)rows *(rows + 1)),
                   .norms = ARENA_NEW(arena, double, rows),
                   .spare = ARENA_NEW(arena, double, rows),
                   .values = ARENA_NEW(arena, double, rows),
                   .basic = ARENA_NEW(arena, uint32_t, rows),
                   .row_of = ARENA_NEW(arena, uint16_t, jumps + rows),
                   .costs = ARENA_NEW(arena, double, jumps + rows),
                   .slopes = ARENA_NEW(arena, double, jumps + rows),
                   .prices = ARENA_NEW(arena, int64_t, rows + 1)};
    if (arena->failed || !list_columns(&made, field))
        return NULL;
    reset(&made);
    return arena_copy(arena, &made, 1, sizeof made);
}

static int32_t spare_at(const Ledger *ledger, uint32_t row) {
    const Site *site = &ledger->field->sites[row + 1];
    return site->room - site->men;
}

static void follow_field(Ledger *ledger) {
    for (uint32_t changed = 0; changed < ledger->rows; changed++) {
        double change = spare_at(ledger, changed) - ledger->spare[changed];
        if (change == 0)
            continue;
        ledger->spare[changed] += change;
        for (uint32_t row = 0; row < ledger->rows; row++)
            ledger->values[row] += change * inverse_row(ledger, row)[changed];
    }
}

static double rough_debt(const Ledger *ledger) {
    double debt = 0;
    for (uint32_t row = 0; row < ledger->rows; row++)
        debt -= ledger->costs[ledger->jumps + row] * ledger->spare[row];
    return debt;
}

/* The proof itself, which trusts nothing about the prices. */
static bool debt_exceeds(const Ledger *ledger, uint32_t jumps) {
    int64_t *prices = ledger->prices;
    int64_t debt = 0;
    for (uint32_t row = 0; row < ledger->rows; row++) {
        double price = ledger->costs[ledger->jumps + row];
        prices[row] = price > 0 ? (int64_t)(MIN(price, HIGHEST_PRICE) * PRICE_SCALE) : 0;
        debt -= prices[row] * spare_at(ledger, row);
    }
    /* A jump to an unpriced cell pays nothing. */
    int64_t most_paid = 0;
    for (uint32_t jump = 0; jump < ledger->jumps; jump++) {
        Column column = ledger->columns[jump];
        most_paid = MAX(most_paid, prices[column.to] - prices[column.over] - prices[column.from]);
    }
    return debt > most_paid * jumps;
}

/* The row whose variable is most negative for its length, or NO_ROW. */
static uint32_t leaving_row(const Ledger *ledger) {
    uint32_t leaving = NO_ROW;
    double steepest = 0;
    for (uint32_t row = 0; row < ledger->rows; row++) {
        double value = ledger->values[row];
        if (value < -TOLERANCE && value * value > steepest * ledger->norms[row]) {
            steepest = value * value / ledger->norms[row];
            leaving = row;
        }
    }
    return leaving;
}

/* A row of the inverse, times a variable's column. */
static double slope_of(const Ledger *ledger, const double *row, uint32_t variable) {
    if (variable >= ledger->jumps)
        return row[variable - ledger->jumps];
    Column column = ledger->columns[variable];
    return row[column.from] + row[column.over] - row[column.to];
}

/* The variable whose reduced cost would first turn negative, or NO_KEY. Fills in the slopes. */
static uint32_t entering_variable(const Ledger *ledger, uint32_t leaving) {
    const double *row = inverse_row(ledger, leaving);
    uint32_t entering = NO_KEY;
    double least = 0;
    for (uint32_t variable = 0; variable < ledger->jumps + ledger->rows; variable++) {
        double slope = ledger->slopes[variable] = slope_of(ledger, row, variable);
        if (slope > -TOLERANCE || ledger->row_of[variable] != NO_ROW)
            continue;
        /* Of those that nearly tie, the steepest is the safest to divide by. */
        double ratio = (MAX(ledger->costs[variable], 0) + TINY) / -slope;
        if (entering == NO_KEY || ratio < least) {
            entering = variable;
            least = ratio;
        }
    }
    return entering;
}

/* Takes a multiple of the pivot's row from another, where the pivot's is not zero. */
static void eliminate(Ledger *ledger, uint32_t row, double times, const double *pivot_row,
                      const uint16_t *used, uint32_t used_count) {
    double *entries = inverse_row(ledger, row);
    double norm = ledger->norms[row];
    for (uint32_t i = 0; i < used_count; i++) {
        double before = entries[used[i]];
        double after = before - times * pivot_row[used[i]];
        entries[used[i]] = after;
        norm += after * after - before * before;
    }
    ledger->norms[row] = MAX(norm, TOLERANCE);
}

static void pivot(Ledger *ledger, uint32_t leaving, uint32_t entering) {
    double slope = ledger->slopes[entering];
    double shift = MAX(ledger->costs[entering], 0) / slope;
    for (uint32_t variable = 0; variable < ledger->jumps + ledger->rows; variable++)
        ledger->costs[variable] -= shift * ledger->slopes[variable];
    double *pivot_row = inverse_row(ledger, leaving);
    uint16_t used[MOST_ROWS];
    uint32_t used_count = 0;
    ledger->norms[leaving] = 0;
    for (uint32_t i = 0; i < ledger->rows; i++) {
        pivot_row[i] = magnitude(pivot_row[i]) < TINY ? 0 : pivot_row[i] / slope;
        ledger->norms[leaving] += pivot_row[i] * pivot_row[i];
        if (pivot_row[i] != 0)
            used[used_count++] = (uint16_t)i;
    }
    ledger->values[leaving] /= slope;
    for (uint32_t row = 0; row < ledger->rows; row++) {
        double times = slope_of(ledger, inverse_row(ledger, row), entering);
        if (row == leaving || magnitude(times) < TINY)
            continue;
        ledger->values[row] -= times * ledger->values[leaving];
        eliminate(ledger, row, times, pivot_row, used, used_count);
    }
    ledger->row_of[ledger->basic[leaving]] = NO_ROW;
    ledger->basic[leaving] = entering;
    ledger->row_of[entering] = (uint16_t)leaving;
    ledger->pivots++;
}

bool ledger_rules_out(Ledger *ledger, uint32_t jumps) {
    enum { POLL_MASK = 63 };
    if (ledger->pivots >= PIVOTS_TO_RESET)
        reset(ledger);
    follow_field(ledger);
    for (uint32_t pivots = 1; pivots <= MOST_PIVOTS; pivots++) {
        if (rough_debt(ledger) > (jumps + 1) * (1 + 2 * JITTER) - 1 && debt_exceeds(ledger, jumps))
            return true;
        uint32_t leaving = leaving_row(ledger);
        if (leaving == NO_ROW || ((pivots & POLL_MASK) == 0 && budget_spent(ledger->field->budget)))
            return false;
        uint32_t entering = entering_variable(ledger, leaving);
        /* There is always a solution, since men can be taken back to unpriced cells. So to find
         * none is the work of rounding. */
        if (entering == NO_KEY)
            reset(ledger);
        else
            pivot(ledger, leaving, entering);
    }
    return false;
}

const int64_t *ledger_prices(const Ledger *ledger, uint32_t *count) {
    *count = ledger->rows;
    return ledger->prices;
}

double ledger_use(const Ledger *ledger, SiteId site, uint32_t step) {
    uint32_t jump = (site - 1U) * ledger->field->compass->step_count + step;
    return jump < ledger->jumps && ledger->row_of[jump] != NO_ROW
               ? ledger->values[ledger->row_of[jump]]
               : 0;
}
