/* The stages of laying out one part of a graph. Lengths are in ties. */
#ifndef LF_DRAW_UNTANGLE_PART_H
#define LF_DRAW_UNTANGLE_PART_H

#include "draw/untangle.h"

#include <math.h>

#define UNTANGLE_TURN 6.283185307179586
#define UNTANGLE_FAR UINT32_MAX
/* Up to this size every two cells have a spring, and drawings are judged and polished. */
enum { UNTANGLE_SMALL = 100 };

/* The cells tied to c are next[first[c] .. first[c + 1]). */
typedef struct Adjacency {
    uint32_t *first;
    Cell *next;
} Adjacency;

/* It pulls or pushes two cells towards a distance. */
typedef struct Spring {
    Cell a, b;
    double length, stiffness;
    bool moves_b;
} Spring;

/* A connected graph, or else all those that have pins. Its cells are numbered afresh, each after
 * the one from which it was reached. */
typedef struct Knot {
    Arena *arena;
    Tangle graph;
    Adjacency around;
    const Cell *original;
    bool *pinned;
    Spring *springs; /* in a small knot, see knot_spring */
    uint32_t spring_count;
    uint32_t *order; /* in which the springs are taken */
    Spot *pull;      /* room to work in, one for each cell */
    double *load;
    uint64_t seed;
} Knot;

static inline double spot_distance(Spot a, Spot b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Clockwise from the top. */
static inline Spot spot_on_circle(double radius, double turns) {
    return (Spot){radius * sin(UNTANGLE_TURN * turns), -radius * cos(UNTANGLE_TURN * turns)};
}

/* From 0 up to 1. */
static inline double knot_random(Knot *knot) {
    knot->seed = knot->seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(knot->seed >> 32) / 4294967296.0;
}

static inline Spring *knot_spring(const Knot *knot, Cell a, Cell b) {
    return &knot->springs[MAX(a, b) * (MAX(a, b) - 1) / 2 + MIN(a, b)];
}

/* untangle_springs.c */
bool knot_make_springs(Knot *knot);
/* Steps from `from` to each cell, or UNTANGLE_FAR, never going through `shunned`. */
void knot_measure(const Knot *knot, Cell from, Cell shunned, uint32_t *steps, Cell *queue);
/* Throws the cells down at random, and shakes them ever more gently. */
void knot_shake(Knot *knot, Spot *spots);
/* Lets the springs come to rest nearby. */
void knot_relax(Knot *knot, Spot *spots, uint32_t rounds);
void knot_straighten(const Knot *knot, Spot *spots);

/* untangle_search.c: the best of several drawings. */
bool knot_search(Knot *knot, Spot *spots);

/* untangle_square.c */
/* Turns the drawing to its natural axis, and makes a grid of what is nearly one. */
void knot_square(Knot *knot, Spot *spots);
/* Moves each cell to the nearest free point of a fine grid. */
bool knot_spread(Knot *knot, Spot *spots);

#endif
