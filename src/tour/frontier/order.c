#include "tour/frontier/order.h"

#include "base/bits.h"
#include "tour/frontier/axes.h"

#include <stdlib.h>
#include <string.h>

/* A level is the logarithm of a layer's expected size, in units of which this many double it. */
enum { DOUBLING = 16, HIGHEST_LEVEL = 900 * DOUBLING };
enum { TURNS = 12, REACH = 12, MOST_PASSES = 12 };
/* Improving may visit one edge for this many expected states, and only so many in all. */
static const double STATES_PER_VISIT = 4;
static const double MOST_VISITS = 1e8;
static const double HOPELESS_COST = 1e20;

typedef struct {
    double key;
    uint32_t vertex;
} Ranked;

typedef struct {
    uint32_t *vertices, *places;
    int *levels;   /* levels[i] is with the first i vertices taken */
    double *costs; /* of the step at each place; a vertex with no edge ahead has none */
    double cost;
} Lineup;

typedef struct {
    const Graph *graph;
    Budget *budget;
    Lineup trial, best;
    Ranked *ranked;
    const uint8_t *colours;
    double visits, most_visits;
} Chooser;

/* What a vertex adds to the level, by its edges behind the sweep and ahead of it. */
static int weight(uint32_t behind, uint32_t ahead) {
    static const int WEIGHTS[5][5] = {{0, 0, 0, 0, 0},
                                      {0, 11, 16, 19, 19},
                                      {0, 15, 21, 25, 26},
                                      {0, 20, 28, 28, 30},
                                      {0, 20, 28, 29, 30}};
    return WEIGHTS[MIN(behind, 4)][MIN(ahead, 4)];
}

/* Two to the power of level / DOUBLING, by straight lines between the whole powers. */
static double size_at(int level) {
    uint64_t bits =
        (uint64_t)(1023 * DOUBLING + MIN(level, HIGHEST_LEVEL)) * (bit_at(52) / DOUBLING);
    double size = 0;
    memcpy(&size, &bits, sizeof size);
    return size;
}

double order_power_of_two(double exponent) {
    return size_at((int)(exponent * DOUBLING));
}

static uint32_t edges_behind(Chooser *chooser, uint32_t vertex, uint32_t taken) {
    const Graph *graph = chooser->graph;
    uint32_t behind = 0;
    for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
        behind += chooser->trial.places[graph->to[edge]] < taken;
    chooser->visits += graph_degree(graph, vertex);
    return behind;
}

static void measure_step(Chooser *chooser, uint32_t place) {
    const Graph *graph = chooser->graph;
    Lineup *trial = &chooser->trial;
    uint32_t vertex = trial->vertices[place];
    uint32_t behind = edges_behind(chooser, vertex, place);
    bool is_idle = behind == graph_degree(graph, vertex);
    int level = trial->levels[place] - weight(behind, graph_degree(graph, vertex) - behind);
    for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++) {
        uint32_t next = graph->to[edge];
        if (trial->places[next] < place)
            continue;
        behind = edges_behind(chooser, next, place);
        uint32_t ahead = graph_degree(graph, next) - behind;
        level += weight(behind + 1, ahead - 1) - weight(behind, ahead);
    }
    trial->levels[place + 1] = level;
    trial->costs[place] = is_idle ? 0 : size_at(level);
}

static void add_up(Lineup *lineup, uint32_t count) {
    lineup->cost = 0;
    for (uint32_t place = 0; place < count; place++)
        lineup->cost += lineup->costs[place];
}

/* Exchanges a vertex with the next, and returns the change in cost. */
static double exchange(Chooser *chooser, uint32_t place) {
    Lineup *trial = &chooser->trial;
    uint32_t first = trial->vertices[place];
    uint32_t second = trial->vertices[place + 1];
    trial->vertices[place] = second;
    trial->vertices[place + 1] = first;
    trial->places[second] = place;
    trial->places[first] = place + 1;
    double before = trial->costs[place] + trial->costs[place + 1];
    measure_step(chooser, place);
    measure_step(chooser, place + 1);
    return trial->costs[place] + trial->costs[place + 1] - before;
}

static double slide(Chooser *chooser, uint32_t vertex, uint32_t goal) {
    const uint32_t *place = &chooser->trial.places[vertex];
    double change = 0;
    while (*place != goal)
        change += exchange(chooser, *place < goal ? *place : *place - 1);
    return change;
}

/* Moves a vertex to the best place nearby. */
static void sift(Chooser *chooser, uint32_t vertex) {
    uint32_t home = chooser->trial.places[vertex];
    uint32_t last = MIN(chooser->graph->count - 1, home + REACH);
    uint32_t best = home;
    double change = 0;
    double least = 0;
    for (uint32_t place = home - MIN(home, REACH); place <= last; place++) {
        change += slide(chooser, vertex, place);
        if (change < least) {
            least = change;
            best = place;
        }
    }
    slide(chooser, vertex, best);
}

static bool may_go_on(const Chooser *chooser) {
    double cost = MIN(chooser->best.cost, chooser->trial.cost);
    return cost < HOPELESS_COST &&
           chooser->visits < MIN(cost / STATES_PER_VISIT, chooser->most_visits) &&
           !budget_spent(chooser->budget);
}

static void improve(Chooser *chooser) {
    uint32_t count = chooser->graph->count;
    for (unsigned pass = 0; pass < MOST_PASSES; pass++) {
        double before = chooser->trial.cost;
        for (uint32_t vertex = 0; vertex < count && may_go_on(chooser); vertex++)
            sift(chooser, vertex);
        add_up(&chooser->trial, count);
        if (chooser->trial.cost > 0.99 * before)
            return;
    }
}

static int by_key(const void *a, const void *b) {
    const Ranked *left = a;
    const Ranked *right = b;
    if (left->key < right->key || left->key > right->key)
        return left->key < right->key ? -1 : 1;
    return left->vertex < right->vertex ? -1 : 1;
}

/* Vertices are sorted by a weighted sum of two coordinates. Those of one colour may be put off: if
 * every edge joins two colours, they then need no steps at all. */
typedef struct {
    const double *first, *second;
    double first_share, second_share, cost;
    uint8_t put_off; /* a colour, or 0 */
} Candidate;

/* A vertex that is put off comes just after the last of its neighbours. */
static void put_off(Chooser *chooser, uint8_t colour) {
    const Graph *graph = chooser->graph;
    Ranked *ranked = chooser->ranked;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        if (chooser->colours[vertex] != colour)
            continue;
        ranked[vertex].key = 0;
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            if (chooser->colours[graph->to[edge]] != colour)
                ranked[vertex].key =
                    MAX(ranked[vertex].key, chooser->trial.places[graph->to[edge]] + 0.5);
    }
}

static void sort_vertices(Chooser *chooser) {
    uint32_t count = chooser->graph->count;
    qsort(chooser->ranked, count, sizeof(Ranked), by_key);
    for (uint32_t place = 0; place < count; place++) {
        chooser->trial.vertices[place] = chooser->ranked[place].vertex;
        chooser->trial.places[chooser->ranked[place].vertex] = place;
    }
}

static void line_up(Chooser *chooser, const Candidate *candidate) {
    uint32_t count = chooser->graph->count;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        chooser->ranked[vertex] = (Ranked){candidate->first_share * candidate->first[vertex] +
                                               candidate->second_share * candidate->second[vertex],
                                           vertex};
    sort_vertices(chooser);
    if (candidate->put_off) {
        for (uint32_t vertex = 0; vertex < count; vertex++)
            chooser->ranked[vertex] = (Ranked){chooser->trial.places[vertex], vertex};
        put_off(chooser, candidate->put_off);
        sort_vertices(chooser);
    }
    for (uint32_t place = 0; place < count; place++)
        measure_step(chooser, place);
    add_up(&chooser->trial, count);
}

/* A vertex with no edge ahead costs nothing anywhere. It is moved up to its last neighbour, in case
 * the sweep has more edges for it, as to the free end of a path. */
static void hasten_idle(Chooser *chooser) {
    const Graph *graph = chooser->graph;
    const uint32_t *places = chooser->trial.places;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        double last = 0;
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            last = MAX(last, places[graph->to[edge]] + 0.5);
        chooser->ranked[vertex] = (Ranked){MIN(last, places[vertex]), vertex};
    }
    sort_vertices(chooser);
}

static void keep_if_best(Chooser *chooser) {
    if (chooser->trial.cost < chooser->best.cost) {
        Lineup beaten = chooser->best;
        chooser->best = chooser->trial;
        chooser->trial = beaten;
    }
}

static size_t list_candidates(Candidate *candidates, const Axes *axes, const double *const *hints,
                              size_t hint_count) {
    static const double TILTS[TURNS] = {0.03, -0.03, 0.12, -0.12, 0.25, -0.25,
                                        0.42, -0.42, 0.62, -0.62, 0.86, -0.86};
    size_t count = 0;
    for (size_t i = 0; i < hint_count; i++)
        candidates[count++] = (Candidate){hints[i], hints[i], 1, 0, 0, 0};
    candidates[count++] = (Candidate){axes->depth, axes->depth, 1, 0, 0, 0};
    for (unsigned turn = 0; turn < TURNS; turn++) {
        candidates[count++] = (Candidate){axes->along, axes->across, 1, TILTS[turn], 0, 0};
        candidates[count++] = (Candidate){axes->across, axes->along, 1, TILTS[turn], 0, 0};
    }
    for (size_t i = 0; i < count; i++) {
        candidates[count + i] = candidates[i];
        candidates[count + i].first_share *= -1;
    }
    count *= 2;
    for (size_t i = 0; i < 2 * count; i++) {
        candidates[count + i] = candidates[i / 2];
        candidates[count + i].put_off = (uint8_t)(1 + i % 2);
    }
    return 3 * count;
}

static Lineup new_lineup(Arena *arena, uint32_t count) {
    return (Lineup){ARENA_NEW(arena, uint32_t, count), ARENA_NEW(arena, uint32_t, count),
                    ARENA_NEW(arena, int, (size_t)count + 1), ARENA_NEW(arena, double, count),
                    1e300};
}

bool choose_sweep_order(Arena *arena, const Graph *graph, const double *const *hints,
                        size_t hint_count, uint64_t effort, SweepOrder *order) {
    Chooser chooser = {.graph = graph,
                       .budget = arena->budget,
                       .most_visits = effort ? MIN((double)effort, MOST_VISITS) : MOST_VISITS,
                       .trial = new_lineup(arena, graph->count),
                       .best = new_lineup(arena, graph->count),
                       .ranked = ARENA_NEW(arena, Ranked, graph->count)};
    Candidate *candidates = ARENA_NEW(arena, Candidate, 6 * (hint_count + 1 + (size_t)2 * TURNS));
    Axes axes;
    if (!find_axes(arena, graph, &axes))
        return false;
    chooser.colours = axes.colours;
    size_t count = list_candidates(candidates, &axes, hints, hint_count);
    for (size_t i = 0; i < count; i++) {
        if (budget_spent(arena->budget))
            return false;
        if (i > 2 * hint_count &&
            chooser.visits > MIN(chooser.best.cost, chooser.most_visits / 4)) {
            count = i;
            break;
        }
        line_up(&chooser, &candidates[i]);
        candidates[i].cost = chooser.trial.cost;
        keep_if_best(&chooser);
    }
    /* The most promising are improved first, for as long as that is cheap beside the count. */
    for (chooser.visits = 0; count > 0 && may_go_on(&chooser);) {
        Candidate *next = candidates;
        for (size_t i = 1; i < count; i++)
            next = candidates[i].cost < next->cost ? &candidates[i] : next;
        line_up(&chooser, next);
        improve(&chooser);
        keep_if_best(&chooser);
        *next = candidates[--count];
    }
    chooser.trial = chooser.best;
    hasten_idle(&chooser);
    *order = (SweepOrder){chooser.trial.places, axes.colours, chooser.best.cost};
    return !budget_spent(arena->budget);
}
