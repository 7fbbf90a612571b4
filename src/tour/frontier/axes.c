#include "tour/frontier/axes.h"

#include "base/bits.h"

#include <string.h>

enum { MOST_ROUNDS = 400, MOST_EDGE_VISITS = 1 << 20 };

/* Numbers the vertices from 1, breadth first, one component after another. Returns the last. */
static uint32_t flood(const Graph *graph, uint32_t start, uint32_t *queue, double *turns) {
    memset(turns, 0, graph->count * sizeof *turns);
    uint32_t count = 0;
    uint32_t unseen = 0;
    for (uint32_t head = 0; head < graph->count; head++) {
        if (head == count) {
            while (turns[start] > 0)
                start = unseen++;
            queue[count++] = start;
            turns[start] = count;
        }
        for (uint32_t edge = graph->first[queue[head]]; edge < graph->first[queue[head] + 1];
             edge++) {
            uint32_t next = graph->to[edge];
            if (turns[next] > 0)
                continue;
            queue[count++] = next;
            turns[next] = count;
        }
    }
    return queue[count - 1];
}

static void colour_in_turn(const Graph *graph, const uint32_t *queue, uint8_t *colours) {
    for (uint32_t turn = 0; turn < graph->count; turn++) {
        uint32_t vertex = queue[turn];
        colours[vertex] = 1;
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            if (colours[graph->to[edge]] == 1)
                colours[vertex] = 2;
    }
}

static double dot(const double *a, const double *b, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Takes out the mean and any share of `other`, and scales the rest to lie between -1 and 1. */
static void standardise(double *values, const double *other, uint32_t count) {
    double mean = 0;
    for (uint32_t i = 0; i < count; i++)
        mean += values[i] / count;
    double share = other ? dot(values, other, count) / (dot(other, other, count) + 1e-9) : 0;
    double largest = 1e-9;
    for (uint32_t i = 0; i < count; i++) {
        values[i] -= mean + (other ? share * other[i] : 0);
        largest = MAX(largest, MAX(values[i], -values[i]));
    }
    for (uint32_t i = 0; i < count; i++)
        values[i] /= largest;
}

/* Moves each value halfway to the mean of its neighbours. */
static void smooth(const Graph *graph, double *values, double *spare) {
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        double pull = 0;
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            pull += values[graph->to[edge]] - values[vertex];
        spare[vertex] = values[vertex] + pull / (2.0 * MAX(1, graph_degree(graph, vertex)));
    }
    memcpy(values, spare, graph->count * sizeof *values);
}

bool find_axes(Arena *arena, const Graph *graph, Axes *axes) {
    uint32_t count = graph->count;
    *axes = (Axes){ARENA_NEW(arena, double, count), ARENA_NEW(arena, double, count),
                   ARENA_NEW(arena, double, count), ARENA_NEW(arena, uint8_t, count)};
    double *spare = ARENA_NEW(arena, double, count);
    uint32_t *queue = ARENA_NEW(arena, uint32_t, count);
    if (arena->failed)
        return false;
    flood(graph, flood(graph, flood(graph, 0, queue, spare), queue, spare), queue, axes->depth);
    colour_in_turn(graph, queue, axes->colours);
    uint64_t seed = 1;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        axes->along[vertex] = axes->depth[vertex];
        axes->across[vertex] = random_below(&seed, 1000);
    }
    uint32_t rounds =
        MIN(MIN(MOST_ROUNDS, 2 * count), MOST_EDGE_VISITS / (graph->first[count] + 1));
    for (uint32_t round = 0; round <= rounds; round++) {
        smooth(graph, axes->along, spare);
        smooth(graph, axes->across, spare);
        standardise(axes->along, NULL, count);
        standardise(axes->across, axes->along, count);
    }
    return !budget_spent(arena->budget);
}
