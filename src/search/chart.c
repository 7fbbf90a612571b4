#include "search/chart.h"

#include <string.h>

enum { VALUE_BITS = 16, STATES_PER_POLL = 256, LINKS_PER_POLL = 1 << 14 };

bool chart_open(Chart *chart, Budget *budget, const Space *space, lf_metric metric) {
    uint32_t cells = MIN(space->puzzle->cell_count, space->width);
    unsigned bits = MAX(bit_length(space->puzzle->value_count - 1), 1U);
    size_t words = bitset_words((size_t)cells * bits + (size_t)(space->width - cells) * VALUE_BITS);
    *chart = (Chart){.budget = budget,
                     .metric = metric,
                     .width = space->width,
                     .cells = cells,
                     .cell_bits = bits,
                     .states = {.budget = budget, .words = words},
                     .key = budget_alloc(budget, words, sizeof(uint64_t))};
    return chart->key != NULL;
}

void chart_close(Chart *chart) {
    void *arrays[] = {chart->key,       chart->first_link, chart->targets, chart->moves,
                      chart->distances, chart->left,       chart->ranks};
    for (size_t i = 0; chart->budget && i < LENGTH_OF(arrays); i++)
        budget_free(chart->budget, arrays[i]);
    if (chart->budget)
        keyset_free(&chart->states);
    *chart = (Chart){0};
}

static const uint64_t *pack(Chart *chart, const Value *state) {
    uint64_t *next = chart->key;
    uint64_t word = 0;
    unsigned used = 0;
    for (uint32_t i = 0; i < chart->width; i++) {
        unsigned bits = i < chart->cells ? chart->cell_bits : VALUE_BITS;
        word |= (uint64_t)state[i] << used;
        used += bits;
        if (used >= 64) {
            *next++ = word;
            used -= 64;
            word = (uint64_t)state[i] >> (bits - used);
        }
    }
    if (used > 0)
        *next = word;
    return chart->key;
}

uint32_t chart_add(Chart *chart, const Value *state) {
    return keyset_add(&chart->states, pack(chart, state));
}

uint32_t chart_find(Chart *chart, const Value *state) {
    return keyset_find(&chart->states, pack(chart, state));
}

void chart_state(const Chart *chart, uint32_t number, Value *state) {
    const uint64_t *key = keyset_key(&chart->states, number);
    size_t at = 0;
    for (uint32_t i = 0; i < chart->width; i++) {
        unsigned bits = i < chart->cells ? chart->cell_bits : VALUE_BITS;
        uint64_t word = key[at / 64] >> at % 64;
        if (at % 64 + bits > 64)
            word |= key[at / 64 + 1] << (64 - at % 64);
        state[i] = (Value)(word & bits_below(bits));
        at += bits;
    }
}

/* ---- Outwards ---- */

typedef struct {
    Arena arena;
    Chart *chart;
    const Space *space;
    Value *state, *next;
    Move *moves;
    uint32_t most;
} Scout;

static bool scout_open(Scout *scout, Chart *chart, const Space *space, uint32_t most) {
    *scout =
        (Scout){.arena = {.budget = chart->budget}, .chart = chart, .space = space, .most = most};
    scout->state = ARENA_NEW(&scout->arena, Value, space->width);
    scout->next = ARENA_NEW(&scout->arena, Value, space->width);
    scout->moves = ARENA_NEW(&scout->arena, Move, space->max_moves);
    return !scout->arena.failed;
}

static bool scout_visit(Scout *scout, uint32_t number) {
    Chart *chart = scout->chart;
    chart_state(chart, number, scout->state);
    if (number % STATES_PER_POLL != 0)
        return true;
    budget_report(chart->budget, "charting", 0, chart->states.count);
    return !budget_spent(chart->budget);
}

static bool add_link(Chart *chart, uint32_t target, Move move) {
    size_t link = chart->link_count++;
    if (link == NO_KEY - 1) {
        budget_stop(chart->budget, LF_LIMIT_MEMORY);
        return false;
    }
    if (link == chart->target_capacity &&
        !budget_reserve(chart->budget, &chart->targets, &chart->target_capacity, link + 1,
                        sizeof target))
        return false;
    chart->targets[link] = target;
    if (chart->metric == LF_METRIC_MOVES)
        return true;
    if (!budget_reserve(chart->budget, &chart->moves, &chart->move_capacity, link + 1, sizeof move))
        return false;
    chart->moves[link] = move;
    return true;
}

static bool scout_expand(Scout *scout, bool links) {
    const Space *space = scout->space;
    uint32_t count = space->list_moves(space, scout->state, NO_CELL, scout->moves);
    for (uint32_t i = 0; i < count; i++) {
        space->apply(space, scout->state, scout->moves[i], scout->next);
        uint32_t target = chart_add(scout->chart, scout->next);
        if (target == NO_KEY || (links && !add_link(scout->chart, target, scout->moves[i])))
            return false;
    }
    return scout->chart->states.count <= scout->most;
}

bool chart_spread(Chart *chart, const Space *space, uint32_t first, uint32_t end, uint32_t most) {
    Scout scout;
    bool whole = scout_open(&scout, chart, space, most);
    for (uint32_t number = first; whole && number < end; number++)
        whole = scout_visit(&scout, number) && scout_expand(&scout, false);
    arena_free(&scout.arena);
    return whole;
}

static bool link_states(Scout *scout, bool stop_at_goals) {
    Chart *chart = scout->chart;
    for (uint32_t number = 0;; number++) {
        if (!budget_reserve(chart->budget, &chart->first_link, &chart->first_capacity,
                            (size_t)number + 1, sizeof(uint32_t)))
            return false;
        chart->first_link[number] = (uint32_t)chart->link_count;
        if (number == chart->states.count)
            return true;
        if (!scout_visit(scout, number))
            return false;
        bool stops = stop_at_goals && scout->space->is_goal(scout->space, scout->state);
        if (!stops && !scout_expand(scout, true))
            return false;
    }
}

/* ---- Back from the goals ---- */

typedef struct {
    Chart *chart;
    uint32_t *first_arrival, *arrivals; /* the links into each state */
    uint32_t *sources;                  /* by link */
    uint32_t *state_queue, *link_queue;
    uint32_t states_queued, links_queued;
} Ebb;

static void index_arrivals(Ebb *ebb) {
    const Chart *chart = ebb->chart;
    for (size_t link = 0; link < chart->link_count; link++)
        ebb->first_arrival[chart->targets[link]]++;
    for (uint32_t state = 0; state < chart->states.count; state++)
        ebb->first_arrival[state + 1] += ebb->first_arrival[state];
    for (uint32_t state = 0; state < chart->states.count; state++)
        for (uint32_t link = chart->first_link[state]; link < chart->first_link[state + 1];
             link++) {
            ebb->sources[link] = state;
            ebb->arrivals[--ebb->first_arrival[chart->targets[link]]] = link;
        }
}

/* Settles the links into a state: all of them, or those that `next` would go on from for free. */
static void settle_arrivals(Ebb *ebb, uint32_t state, const Move *next, uint32_t left) {
    Chart *chart = ebb->chart;
    for (uint32_t i = ebb->first_arrival[state]; i < ebb->first_arrival[state + 1]; i++) {
        uint32_t link = ebb->arrivals[i];
        if (chart->left[link] != CHART_LOST ||
            (next && move_cost(chart->metric, &chart->moves[link], *next) != 0))
            continue;
        chart->left[link] = left;
        chart->ranks[link] = ebb->links_queued;
        ebb->link_queue[ebb->links_queued++] = link;
    }
}

static bool flow_back(Ebb *ebb) {
    Chart *chart = ebb->chart;
    uint32_t states_done = 0;
    uint32_t links_done = 0;
    for (uint32_t distance = 0; states_done < ebb->states_queued; distance++) {
        for (; states_done < ebb->states_queued; states_done++)
            settle_arrivals(ebb, ebb->state_queue[states_done], NULL, distance);
        for (; links_done < ebb->links_queued; links_done++) {
            if (links_done % LINKS_PER_POLL == 0 && budget_spent(chart->budget))
                return false;
            uint32_t link = ebb->link_queue[links_done];
            uint32_t source = ebb->sources[link];
            if (chart->distances[source] == CHART_LOST) {
                chart->distances[source] = distance + 1;
                ebb->state_queue[ebb->states_queued++] = source;
            }
            if (chart->moves)
                settle_arrivals(ebb, source, &chart->moves[link], distance);
        }
    }
    return true;
}

static bool find_distances(Scout *scout) {
    Chart *chart = scout->chart;
    size_t states = chart->states.count;
    size_t links = chart->link_count;
    Ebb ebb = {.chart = chart,
               .first_arrival = ARENA_NEW(&scout->arena, uint32_t, states + 1),
               .arrivals = ARENA_NEW(&scout->arena, uint32_t, links),
               .sources = ARENA_NEW(&scout->arena, uint32_t, links),
               .state_queue = ARENA_NEW(&scout->arena, uint32_t, states),
               .link_queue = ARENA_NEW(&scout->arena, uint32_t, links)};
    chart->distances = budget_alloc(chart->budget, states + 1, sizeof(uint32_t));
    chart->left = budget_alloc(chart->budget, links + 1, sizeof(uint32_t));
    chart->ranks = budget_alloc(chart->budget, links + 1, sizeof(uint32_t));
    if (scout->arena.failed || !chart->distances || !chart->left || !chart->ranks)
        return false;
    memset(chart->left, 0xff, links * sizeof(uint32_t));
    index_arrivals(&ebb);
    for (uint32_t number = 0; number < states; number++) {
        if (!scout_visit(scout, number))
            return false;
        if (scout->space->is_goal(scout->space, scout->state))
            ebb.state_queue[ebb.states_queued++] = number;
        else
            chart->distances[number] = CHART_LOST;
    }
    return flow_back(&ebb);
}

bool chart_measure(Chart *chart, const Space *space, bool stop_at_goals, uint32_t most) {
    Scout scout;
    bool whole = scout_open(&scout, chart, space, most) && link_states(&scout, stop_at_goals) &&
                 find_distances(&scout);
    arena_free(&scout.arena);
    return whole;
}
