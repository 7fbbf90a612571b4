#include "tour/walk/ties.h"

/* A cell is pressed as its ways fall to 2, 1 and 0, again after each end, and when ends run out. */
enum { MOST_PRESSES = 8 };

bool ties_init(Arena *arena, const WalkPlan *plan, Ties *ties) {
    uint32_t cells = plan->cell_count;
    *ties = (Ties){.plan = plan,
                   .knots = ARENA_NEW(arena, Knot, cells),
                   .trail = ARENA_NEW(arena, Tie, cells + plan->open_count),
                   .spare_ends = 2 * plan->open_count,
                   .pressed = arena_alloc(arena, cells, MOST_PRESSES * sizeof(Cell))};
    if (arena->failed)
        return false;
    const uint32_t *first = plan->around.first;
    for (Cell cell = 0; cell < cells; cell++)
        ties->knots[cell] = (Knot){.ways = first[cell + 1] - first[cell],
                                   .far = cell,
                                   .span = 1,
                                   .bearing = {plan->number_of ? plan->number_of[cell] : 0, 0}};
    return true;
}

typedef struct {
    int64_t x, y;
} Offset;

static Offset offset_between(const CellInfo *cells, Cell from, Cell to) {
    return (Offset){(int64_t)cells[to].column - cells[from].column,
                    (int64_t)cells[to].row - cells[from].row};
}

/* Which side of the line from a to b the point is on: 1, -1, or 0 if on it. */
static int side_of(const CellInfo *cells, Cell a, Cell b, Cell point) {
    Offset u = offset_between(cells, a, b);
    Offset v = offset_between(cells, a, point);
    return (u.x * v.y > u.y * v.x) - (u.x * v.y < u.y * v.x);
}

static bool lies_inside(const CellInfo *cells, Cell a, Cell b, Cell point) {
    Offset u = offset_between(cells, point, a);
    Offset v = offset_between(cells, point, b);
    return u.x * v.y == u.y * v.x && u.x * v.x + u.y * v.y < 0;
}

static bool crosses_a_tie(const Ties *ties, Cell a, Cell b) {
    const CellInfo *cells = ties->plan->cells;
    for (uint32_t i = ties->count; i-- > 0;) {
        Cell c = ties->trail[i].a;
        Cell d = ties->trail[i].b;
        if (d == ROUTE_END)
            continue;
        int sides = side_of(cells, a, b, c) * side_of(cells, a, b, d);
        if (sides > 0)
            continue;
        if ((sides < 0 && side_of(cells, c, d, a) * side_of(cells, c, d, b) < 0) ||
            lies_inside(cells, a, b, c) || lies_inside(cells, a, b, d) ||
            lies_inside(cells, c, d, a) || lies_inside(cells, c, d, b))
            return true;
    }
    return false;
}

ALWAYS_INLINE void attach(Ties *ties, Cell cell, Cell other) {
    Knot *knots = ties->knots;
    knots[cell].with[knots[cell].count++] = other;
    if (knots[cell].count < 2)
        return;
    const Links *around = &ties->plan->around;
    Cell earlier = knots[cell].with[0];
    size_t pressed = ties->pressed_count;
    const Cell *end = around->to + around->first[cell + 1];
    for (const Cell *at = around->to + around->first[cell]; at < end; at++) {
        Cell next = *at;
        unsigned lost = (unsigned)(next != earlier) & (unsigned)(next != other);
        uint32_t ways = knots[next].ways -= lost;
        ties->pressed[pressed] = next;
        pressed += lost & (unsigned)(ways <= 2) & (unsigned)(knots[next].count < 2);
    }
    ties->pressed_count = pressed;
}

ALWAYS_INLINE void detach(Ties *ties, Cell cell) {
    Knot *knots = ties->knots;
    if (knots[cell].count-- < 2)
        return;
    const Links *around = &ties->plan->around;
    Cell first = knots[cell].with[0];
    Cell second = knots[cell].with[1];
    const Cell *end = around->to + around->first[cell + 1];
    for (const Cell *at = around->to + around->first[cell]; at < end; at++)
        knots[*at].ways += (unsigned)(*at != first) & (unsigned)(*at != second);
}

/* Whether the chain with this end can be a route, or part of one. */
static bool chain_fits(const Ties *ties, Cell end) {
    const Knot *knot = &ties->knots[end];
    bool finished = knot->count == 2 && ties->knots[knot->far].count == 2;
    return knot->span <= ties->plan->most_size &&
           (!finished || knot->span >= ties->plan->least_size);
}

/* Two visits on one chain are as far apart as their numbers, one way round or the other. */
static bool bearings_agree(const WalkPlan *plan, Bearing a, Bearing b) {
    uint32_t gap = MAX(a.number, b.number) - MIN(a.number, b.number);
    uint32_t steps = a.steps + b.steps + 1;
    return !a.number || !b.number || steps == gap ||
           (!plan->open_count && steps == plan->cell_count - gap);
}

static void pass_bearing(Knot *far, Bearing beyond, uint32_t span) {
    if (!far->bearing.number)
        far->bearing = (Bearing){beyond.number, beyond.steps + span};
}

static bool add_step(Ties *ties, Cell a, Cell b) {
    Knot *knots = ties->knots;
    if (knot_has(&knots[a], b))
        return true;
    if (knots[a].count == 2 || knots[b].count == 2 ||
        (ties->plan->tour->uncrossed && crosses_a_tie(ties, a, b)))
        return false;
    Bearing from_a = knots[a].bearing;
    Bearing from_b = knots[b].bearing;
    if (!bearings_agree(ties->plan, from_a, from_b))
        return false;
    Knot *far_a = &knots[knots[a].far];
    Knot *far_b = &knots[knots[b].far];
    Tie tie = {a,
               b,
               knots[a].far,
               knots[b].far,
               knots[a].span,
               knots[b].span,
               far_a->bearing,
               far_b->bearing};
    pass_bearing(far_a, from_b, tie.span_a);
    pass_bearing(far_b, from_a, tie.span_b);
    ties->trail[ties->count++] = tie;
    knots[tie.far_a].far = tie.far_b;
    knots[tie.far_b].far = tie.far_a;
    if (tie.far_a != b)
        knots[tie.far_a].span = knots[tie.far_b].span = tie.span_a + tie.span_b;
    attach(ties, a, b);
    attach(ties, b, a);
    return chain_fits(ties, tie.far_a);
}

static void press_all(Ties *ties) {
    for (Cell cell = 0; cell < ties->plan->cell_count; cell++)
        if (ties->knots[cell].ways <= 2 && ties->knots[cell].count < 2)
            ties->pressed[ties->pressed_count++] = cell;
}

static uint32_t ends_at(const Knot *knot) {
    return (uint32_t)(knot->count > 0 && knot->with[0] == ROUTE_END) +
           (uint32_t)(knot->count > 1 && knot->with[1] == ROUTE_END);
}

static bool add_ends(Ties *ties, Cell cell, uint32_t ends) {
    Knot *knot = &ties->knots[cell];
    while (ends_at(knot) < ends) {
        if (knot->count == 2 || ties->spare_ends == 0)
            return false;
        ties->trail[ties->count++] = (Tie){.a = cell, .b = ROUTE_END};
        knot->ways++;
        attach(ties, cell, ROUTE_END);
        if (--ties->spare_ends == 0)
            press_all(ties);
        if (!chain_fits(ties, cell))
            return false;
    }
    return true;
}

/* A cell with too few ways is an end. Once no end is to spare, one with two ways needs both. */
static bool relieve(Ties *ties, Cell cell) {
    const Knot *knot = &ties->knots[cell];
    if (knot->ways < 2 && !add_ends(ties, cell, ends_at(knot) + 2 - knot->ways))
        return false;
    if (knot->ways > 2 || ties->spare_ends > 0)
        return true;
    const Links *around = &ties->plan->around;
    for (uint32_t link = around->first[cell]; link < around->first[cell + 1] && knot->count < 2;
         link++)
        if (ties->knots[around->to[link]].count < 2 && !add_step(ties, cell, around->to[link]))
            return false;
    return true;
}

static bool add_link(Ties *ties, Cell a, Cell b) {
    return link_between(&ties->plan->around, a, b) != NO_LINK && add_step(ties, a, b);
}

static bool add_images(Ties *ties, Tie tie) {
    const Tour *tour = ties->plan->tour;
    for (uint32_t m = 0; m < tour->motion_count; m++) {
        const Cell *image = tour->motions[m].image;
        if (!(tie.b == ROUTE_END ? add_ends(ties, image[tie.a], ends_at(&ties->knots[tie.a]))
                                 : add_link(ties, image[tie.a], image[tie.b])))
            return false;
    }
    return true;
}

static bool follow_through(Ties *ties) {
    bool has_motions = ties->plan->tour->motion_count > 0;
    for (;;) {
        if (has_motions && ties->mirrored < ties->count) {
            if (!add_images(ties, ties->trail[ties->mirrored++]))
                return false;
        } else if (ties->pressed_count == 0) {
            return true;
        } else if (!relieve(ties, ties->pressed[--ties->pressed_count])) {
            return false;
        }
    }
}

bool tie_givens(Ties *ties) {
    const WalkPlan *plan = ties->plan;
    press_all(ties);
    bool going = follow_through(ties);
    for (uint32_t number = 1; going && plan->cell_at && number <= plan->cell_count; number++) {
        Cell cell = plan->cell_at[number];
        if (cell == NO_CELL)
            continue;
        if (plan->open_count && (number == 1 || number == plan->cell_count))
            going = add_ends(ties, cell, 1);
        if (going && plan->cell_at[number - 1] != NO_CELL)
            going = add_link(ties, plan->cell_at[number - 1], cell);
        going = going && follow_through(ties);
    }
    return going;
}

bool tie_step(Ties *ties, Cell a, Cell b) {
    return add_step(ties, a, b) && follow_through(ties);
}

bool tie_ends(Ties *ties, Cell cell, uint32_t ends) {
    return add_ends(ties, cell, ends) && follow_through(ties);
}

void ties_undo(Ties *ties, uint32_t count) {
    Knot *knots = ties->knots;
    while (ties->count > count) {
        const Tie *tie = &ties->trail[--ties->count];
        if (tie->b == ROUTE_END) {
            detach(ties, tie->a);
            knots[tie->a].ways--;
            ties->spare_ends++;
            continue;
        }
        detach(ties, tie->b);
        detach(ties, tie->a);
        knots[tie->far_a].far = tie->a;
        knots[tie->far_b].far = tie->b;
        knots[tie->far_a].span = tie->span_a;
        knots[tie->far_b].span = tie->span_b;
        knots[tie->far_a].bearing = tie->bearing_a;
        knots[tie->far_b].bearing = tie->bearing_b;
    }
    ties->mirrored = count;
    ties->pressed_count = 0;
}
