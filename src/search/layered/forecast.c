#include "search/layered/forecast.h"

#include "analysis/supply.h"
#include "scale/estimate.h"

#include <math.h>

/* The first states say little about the rest. A guess waits for a good sample of them, unless that
 * would take long or the memory would run out first. */
enum { LEAST_SAMPLE = 1 << 15, GOOD_SAMPLE = 1 << 22, SAMPLE_SECONDS = 1, SAMPLE_MEMORY_SHARE = 8 };
static const double LONG_SEARCH_STATES = 5e7;
static const double MOST_POSITIONS = 1e60;
/* The share of a word that is left once it is sorted, coded and compressed. */
static const double BYTES_PER_WORD_ON_DISK = 3;
/* The widest layers at hand, and on disk the next one's states before the repeats are taken out. */
static const double WIDTHS_IN_MEMORY = 3, WIDTHS_ON_DISK = 6;

static double choices(uint32_t cells, uint32_t count) {
    double ways = count <= cells;
    for (uint32_t i = 0; i < MIN(count, cells); i++)
        ways = ways * (cells - i) / (i + 1);
    return ways;
}

/* The least of three counts: each cell chooses its value; each kind of piece chooses its cells; or,
 * if no number of pieces ever changes, the values are shuffled over the cells that are not still.
 */
static double count_arrangements(const Puzzle *puzzle, const Facts *facts, const Supply *supply) {
    double by_cells = 1;
    double by_pieces = 1;
    double by_orders = 1;
    uint32_t unsettled = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        size_t values = bitset_count(facts_of_cell(facts, cell), puzzle->set_words);
        by_cells *= (double)values;
        unsettled += values > 1;
    }
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        uint32_t places = 0;
        uint32_t settled = 0;
        for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
            ValueSet values = facts_of_cell(facts, cell);
            if (bitset_has(values, value))
                ++*(bitset_count(values, puzzle->set_words) > 1 ? &places : &settled);
        }
        uint32_t least = MAX(supply[value].least, settled) - settled;
        uint32_t most = MIN(MAX(supply[value].most, settled) - settled, places);
        double ways = 0;
        for (uint32_t count = least; count <= most && ways < MOST_POSITIONS; count++)
            ways += choices(places, count);
        by_pieces *= value_is_piece(puzzle, (Value)value) ? MAX(1, ways) : 1;
        by_orders *= least == most ? MAX(1, choices(unsettled, least)) : HUGE_VAL;
        unsettled -= MIN(unsettled, least);
    }
    return MIN(MIN(by_cells, by_pieces), MIN(by_orders, MOST_POSITIONS));
}

static double bound_positions(const Front *front) {
    const Puzzle *puzzle = front->space->puzzle;
    Arena arena = {.budget = front->task->budget};
    Facts *facts = facts_new(&arena, puzzle);
    if (facts)
        facts_derive(facts, puzzle->start);
    const Supply *supply = facts ? supply_of_values(&arena, puzzle, facts) : NULL;
    double bound = supply ? count_arrangements(puzzle, facts, supply) : MOST_POSITIONS;
    arena_free(&arena);
    budget_forgive(front->task->budget, LF_LIMIT_MEMORY);
    return bound;
}

/* The rate at which the logarithm of the total grows is taken to fall off with the square of the
 * depth. Its present value and its mean so far then say when it will come to nothing. */
static double extrapolate(const Front *front) {
    double total = (double)front->total;
    if (front->depth == 0 || front->size == 0)
        return total;
    double depth = front->depth;
    double rate = log(total / (total - (double)front->size));
    double fall = MAX(1e-9, 1.5 * (log(total) / depth - rate) / depth / depth);
    double first_rate = rate + fall * depth * depth;
    double end = MIN(sqrt(first_rate / fall), (double)front->task->max_length);
    double gain = first_rate * (end - depth) - fall * (pow(end, 3) - pow(depth, 3)) / 3;
    return total * MAX(front->size > front->size_before ? 2 : 1, exp(MIN(gain, 150)));
}

/* Two ends meet long before either has seen everything, though later than two sets of random
 * positions would. */
static double states_to_find(const Ends *ends, double all_states) {
    static const double LATENESS = 100;
    double states = 0;
    for (unsigned i = 0; i < ends->count; i++) {
        const Front *front = &ends->fronts[i];
        double whole = MIN(extrapolate(front), all_states);
        states += ends->count == 1
                      ? whole
                      : MAX(2 * (double)front->total, MIN(whole, LATENESS * sqrt(all_states)));
    }
    return states;
}

static bool has_sample(const Front *front, uint64_t found) {
    const Budget *budget = front->task->budget;
    return found >= GOOD_SAMPLE || budget_elapsed(budget) >= SAMPLE_SECONDS ||
           (double)found * spill_bytes_in_memory(front) * SAMPLE_MEMORY_SHARE >=
               (double)budget_room(budget);
}

bool layer_forecast_tell(Forecast *forecast, const Ends *ends) {
    const Front *front = &ends->fronts[0];
    uint64_t found = front->total + ends->fronts[1].total;
    if (!ends->cellar.budget->foretell || found < MAX(LEAST_SAMPLE, forecast->told_at * 2) ||
        !has_sample(front, found))
        return true;
    if (forecast->told_at == 0)
        forecast->arrangements = bound_positions(front);
    forecast->told_at = found;
    double images = front->mirrors->count + 1;
    double states = MAX((double)found, states_to_find(ends, forecast->arrangements / images));
    double last_share = (double)(front->size + ends->fronts[1].size) / (double)found;
    double widest =
        states * (ends->count == 1 ? MIN(last_share, 3.0 / (front->depth + 1)) : last_share);
    double words = front->codec->words + front->limbs;
    double in_memory = front->forgets ? MIN(states, widest * WIDTHS_IN_MEMORY) : states;
    double on_disk = (front->forgets ? 0 : states) + widest * WIDTHS_ON_DISK;
    return estimate_tell(ends->cellar.budget,
                         (lf_estimate){.work = front->task->question == QUESTION_CENSUS
                                                   ? "a layered census"
                                                   : "a layered search, if the goal is far",
                                       .positions = states * images,
                                       .memory = in_memory * spill_bytes_in_memory(front),
                                       .disk = on_disk * words * BYTES_PER_WORD_ON_DISK,
                                       .is_long = states >= LONG_SEARCH_STATES,
                                       .most_positions = forecast->arrangements < MOST_POSITIONS
                                                             ? forecast->arrangements
                                                             : 0});
}
