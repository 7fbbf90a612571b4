/* Steps on a cube, as they fall on its net. */
#ifndef LF_DRAW_ROUTE_NET_H
#define LF_DRAW_ROUTE_NET_H

#include "model/puzzle.h"

/* In cells, from the centre of the cell that a step leaves. */
typedef struct NetStub {
    bool is_cut;         /* the step goes over an edge along which the net was cut open */
    double across, down; /* to where it meets that edge */
} NetStub;

NetStub net_stub(const Puzzle *puzzle, Cell from, Cell to);

#endif
