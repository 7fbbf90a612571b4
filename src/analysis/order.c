#include "analysis/order.h"

#include "analysis/slides.h"

/* Turning a ring is quadratic at worst. */
enum { MOST_COMPARISONS = 1 << 24 };

typedef struct {
    Cell neighbours[2];
    uint8_t degree;
    bool spoilt; /* it has a third neighbour, or takes part in a move that is not a step */
    bool seen;
} Stop;

static void join(Stop *stop, Cell other) {
    for (uint32_t i = 0; i < stop->degree; i++)
        if (stop->neighbours[i] == other)
            return;
    if (stop->degree == 2)
        stop->spoilt = true;
    else
        stop->neighbours[stop->degree++] = other;
}

static void lay_action(const Puzzle *puzzle, const Action *action, Stop *stops) {
    uint32_t from = 0;
    uint32_t to = 0;
    if (action_as_step(puzzle, action, &from, &to)) {
        join(&stops[action->cells[from]], action->cells[to]);
        join(&stops[action->cells[to]], action->cells[from]);
        return;
    }
    for (uint32_t slot = 0; slot < action->rewrite->length; slot++)
        stops[action->cells[slot]].spoilt |= action_disturbs(action, slot);
}

/* Lists the cells from `cell` on, and returns how many; 0 if they lead to something spoilt. */
static uint32_t follow(Stop *stops, Cell cell, Cell *cells) {
    uint32_t count = 0;
    bool spoilt = false;
    while (!stops[cell].seen && !stops[cell].spoilt) {
        Stop *stop = &stops[cell];
        stop->seen = true;
        cells[count++] = cell;
        for (uint32_t i = 0; i < stop->degree; i++) {
            Cell next = stop->neighbours[i];
            spoilt |= stops[next].spoilt;
            if (!stops[next].seen && (stops[cell].seen || next < cell))
                cell = next;
        }
    }
    for (uint32_t i = 0; spoilt && i < count; i++)
        stops[cells[i]].spoilt = true;
    return spoilt ? 0 : count;
}

Tracks tracks_find(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    Stop *stops = ARENA_NEW(arena, Stop, puzzle->cell_count);
    Cell *cells = ARENA_NEW(arena, Cell, puzzle->cell_count);
    Tracks tracks = {0};
    size_t capacity = 0;
    if (arena->failed)
        return tracks;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]))
            lay_action(puzzle, &puzzle->actions[id], stops);
    /* Paths are followed from an end, so what is left afterwards is a cycle or spoilt. */
    for (uint32_t degree = 1; degree <= 2; degree++) {
        for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
            uint32_t count = stops[cell].degree == degree ? follow(stops, cell, cells) : 0;
            if (count == 0)
                continue;
            if (!arena_reserve(arena, &tracks.orders, &capacity, tracks.count + 1,
                               sizeof(Argument)))
                return (Tracks){0};
            tracks.orders[tracks.count++] = (Argument){
                .kind = ARGUMENT_ORDER, .cell_count = count, .cells = cells, .cyclic = degree == 2};
            cells += count;
        }
    }
    return tracks;
}

/* Gives each cell that must be filled the earliest piece that suits it, beginning with `turn`. */
static bool pieces_fit(const Puzzle *puzzle, const Argument *order, const Outline *outline,
                       const int64_t *pieces, uint32_t count, uint32_t turn) {
    uint32_t used = 0;
    for (uint32_t i = 0; i < order->cell_count; i++) {
        Cell cell = order->cells[i];
        for (bool filled = outline_allows(puzzle, outline, cell, EMPTY); !filled; used++) {
            if (used == count)
                return false;
            filled = outline_allows(puzzle, outline, cell, (Value)pieces[(used + turn) % count]);
        }
    }
    return true;
}

bool order_excludes(const Puzzle *puzzle, const Argument *order, const Outline *outline,
                    int64_t *spare) {
    uint32_t count = 0;
    uint32_t room = 0;
    for (uint32_t i = 0; i < order->cell_count; i++) {
        Cell cell = order->cells[i];
        if (puzzle->start[cell] != EMPTY)
            spare[count++] = puzzle->start[cell];
        room += outline_next(puzzle, outline, cell, EMPTY + 1) < puzzle->value_count;
    }
    uint32_t turns = order->cyclic ? MAX(count, 1) : 1;
    if (room < count || (uint64_t)turns * order->cell_count > MOST_COMPARISONS)
        return room < count;
    for (uint32_t turn = 0; turn < turns; turn++)
        if (pieces_fit(puzzle, order, outline, spare, count, turn))
            return false;
    return true;
}
