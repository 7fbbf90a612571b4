/* Every question is turned into counting the Hamiltonian cycles of an undirected graph. A path is
 * closed through extra vertices. Under one-way links a cell becomes three vertices in a row, with
 * the links arriving at one end and leaving from the other. */
#include "tour/frontier/frontier.h"

#include "tour/frontier/campaign.h"
#include "tour/frontier/order.h"

#include <inttypes.h>

#define NOWHERE UINT32_MAX
enum { MIDDLE, WAY_IN, WAY_OUT, VERTICES_TO_A_CELL };

/* What the visits leave open: a path from `from` to `to`, either of which may be NOWHERE, through
 * the cells that they do not name; or a cycle through all cells. */
typedef struct {
    bool is_cycle;
    Cell from, to;
    bool is_broken; /* two successive visits have no link */
} Gap;

typedef struct {
    const TourTask *task;
    const Links *links;
    Arena arena;
    Gap gap;
    uint32_t count;    /* of the cells that take part */
    uint32_t *numbers; /* of each cell among those, or NOWHERE */
    bool *is_barred;   /* by number: its colour keeps it from being a free end */
    bool is_lopsided;  /* the colours allow no tour */
    double expected;
    const char *reason; /* for giving up */
} Counter;

static uint32_t visit_number(const Tour *tour, uint32_t index) {
    uint32_t number = tour->visits[index].number;
    return number == VISIT_LAST ? tour->links.cell_count : number;
}

/* False if the visits leave more than one gap. */
static bool find_gap(const Tour *tour, Gap *gap) {
    uint32_t cells = tour->links.cell_count;
    uint32_t visits = tour->visit_count;
    bool closed = tour->strands[0].closed;
    *gap = (Gap){.is_cycle = closed && visits < 2, .from = NOWHERE, .to = NOWHERE};
    if (visits == 0 || gap->is_cycle)
        return visits == 0 || visit_number(tour, 0) <= cells;
    unsigned gaps = 0;
    for (uint32_t i = 0; i < visits; i++) {
        bool wraps = i + 1 == visits;
        uint32_t next = wraps ? 0 : i + 1;
        Cell here = tour->visits[i].cell;
        Cell there = tour->visits[next].cell;
        if (visit_number(tour, i) > cells)
            return false;
        if (wraps && !closed) {
            if (visit_number(tour, i) < cells) {
                gaps++;
                gap->from = here;
            }
            if (visit_number(tour, next) > 1) {
                gaps++;
                gap->to = there;
            }
        } else if (visit_number(tour, i) % cells + 1 != visit_number(tour, next)) {
            gaps++;
            gap->from = here;
            gap->to = there;
        } else if (link_between(&tour->links, here, there) == NO_LINK) {
            gap->is_broken = true;
        }
    }
    return gaps <= 1;
}

bool frontier_suits(const Tour *tour) {
    if (tour->aim != AIM_COVER || tour->strand_count != 1 || tour->compartment_count > 0 ||
        tour->motion_count > 0 || tour->congruent || tour->uncrossed || tour->straight_moves > 0)
        return false;
    const Strand *strand = &tour->strands[0];
    uint32_t cells = tour->links.cell_count;
    Gap gap;
    return cells > 0 && !strand->within && !strand->through &&
           (strand->size == 0 || strand->size == cells) && find_gap(tour, &gap);
}

static bool number_cells(Counter *counter) {
    const Tour *tour = counter->task->tour;
    counter->numbers = ARENA_NEW(&counter->arena, uint32_t, counter->links->cell_count);
    if (!counter->numbers)
        return false;
    for (uint32_t i = 0; i < tour->visit_count && !counter->gap.is_cycle; i++) {
        Cell cell = tour->visits[i].cell;
        if (cell != counter->gap.from && cell != counter->gap.to)
            counter->numbers[cell] = NOWHERE;
    }
    for (Cell cell = 0; cell < counter->links->cell_count; cell++)
        if (counter->numbers[cell] != NOWHERE)
            counter->numbers[cell] = counter->count++;
    return true;
}

typedef enum { EVERY_LINK, TWO_WAY_LINKS, SPLIT_CELLS } Reading;

static void add_links(const Counter *counter, EdgeList *edges, Reading reading) {
    const Links *links = counter->links;
    for (Cell cell = 0; cell < links->cell_count; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++) {
            uint32_t from = counter->numbers[cell];
            uint32_t to = counter->numbers[links->to[link]];
            if (from == NOWHERE || to == NOWHERE || (links->is_two_way && from > to))
                continue;
            if (reading == SPLIT_CELLS)
                edges_add(edges, from * VERTICES_TO_A_CELL + WAY_OUT,
                          to * VERTICES_TO_A_CELL + WAY_IN);
            else if (reading == EVERY_LINK || link_between(links, links->to[link], cell) != NO_LINK)
                edges_add(edges, from, to);
        }
}

static bool colours_alternate(const Graph *graph, const uint8_t *colours) {
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            if (colours[graph->to[edge]] == colours[vertex])
                return false;
    return true;
}

/* Where every link changes colour, the numbers of each colour say where a path can end. */
static void weigh_colours(Counter *counter, const SweepOrder *order) {
    const Gap *gap = &counter->gap;
    uint32_t sizes[3] = {0};
    for (uint32_t vertex = 0; vertex < counter->count; vertex++)
        sizes[order->colours[vertex]]++;
    uint32_t excess = MAX(sizes[1], sizes[2]) - MIN(sizes[1], sizes[2]);
    counter->is_lopsided = excess > (gap->is_cycle ? 0 : 1);
    Cell fixed = MIN(gap->from, gap->to);
    uint8_t barred = 0;
    if (excess > 0)
        barred = sizes[1] < sizes[2] ? 1 : 2;
    else if (fixed != NOWHERE)
        barred = order->colours[counter->numbers[fixed]];
    for (uint32_t vertex = 0; vertex < counter->count; vertex++)
        counter->is_barred[order->places[vertex]] = order->colours[vertex] == barred;
}

/* Renumbers the cells in the order of the sweep. */
static bool order_cells(Counter *counter) {
    Arena *arena = &counter->arena;
    EdgeList edges = {.arena = arena};
    add_links(counter, &edges, EVERY_LINK);
    double *by_rows = ARENA_NEW(arena, double, counter->count);
    double *by_columns = ARENA_NEW(arena, double, counter->count);
    counter->is_barred = ARENA_NEW(arena, bool, counter->count);
    Graph graph;
    if (!graph_from_edges(&edges, counter->count, &graph))
        return false;
    const Puzzle *puzzle = counter->task->puzzle;
    uint32_t cells = counter->links->cell_count;
    for (Cell cell = 0; cell < cells; cell++) {
        uint32_t number = counter->numbers[cell];
        if (number == NOWHERE)
            continue;
        by_rows[number] = cell;
        by_columns[number] = puzzle && puzzle->cells ? puzzle->cells[cell].column : 0;
    }
    SweepOrder order;
    if (!choose_sweep_order(arena, &graph, (const double *[]){by_rows, by_columns}, 2,
                            counter->task->effort, &order))
        return false;
    if (budget_allows(arena->budget, LF_SHORTCUT_PARITY) &&
        colours_alternate(&graph, order.colours))
        weigh_colours(counter, &order);
    for (Cell cell = 0; cell < cells; cell++)
        if (counter->numbers[cell] != NOWHERE)
            counter->numbers[cell] = order.places[counter->numbers[cell]];
    counter->expected = order.expected;
    return true;
}

static bool may_end_at(const Counter *counter, Cell end, uint32_t number) {
    return end == NOWHERE ? !counter->is_barred[number] : counter->numbers[end] == number;
}

/* These two return the number of vertices. */
static uint32_t finish_split_graph(const Counter *counter, EdgeList *edges) {
    uint32_t extra = counter->count * VERTICES_TO_A_CELL;
    uint32_t total = extra + (counter->gap.is_cycle ? 0 : VERTICES_TO_A_CELL);
    for (uint32_t base = 0; base < total; base += VERTICES_TO_A_CELL) {
        edges_add(edges, base + MIDDLE, base + WAY_IN);
        edges_add(edges, base + MIDDLE, base + WAY_OUT);
        if (counter->gap.is_cycle || base == extra)
            continue;
        if (may_end_at(counter, counter->gap.from, base / VERTICES_TO_A_CELL))
            edges_add(edges, extra + WAY_OUT, base + WAY_IN);
        if (may_end_at(counter, counter->gap.to, base / VERTICES_TO_A_CELL))
            edges_add(edges, extra + WAY_IN, base + WAY_OUT);
    }
    return total;
}

static uint32_t finish_plain_graph(const Counter *counter, EdgeList *edges) {
    const Gap *gap = &counter->gap;
    uint32_t extra = counter->count;
    if (gap->is_cycle)
        return extra;
    if (gap->from != NOWHERE)
        edges_add(edges, extra, counter->numbers[gap->from]);
    if (gap->to != NOWHERE)
        edges_add(edges, extra, counter->numbers[gap->to]);
    if (gap->from != NOWHERE && gap->to != NOWHERE)
        return extra + 1;
    /* A vertex with two edges forces both, and so ties the one fixed end to the free one. */
    if (gap->from != gap->to) {
        edges_add(edges, extra, extra + 1);
        extra++;
    }
    for (uint32_t number = 0; number < counter->count; number++)
        if (may_end_at(counter, NOWHERE, number))
            edges_add(edges, extra, number);
    return extra + 1;
}

/* Takes the middle of a cell as soon as either end is touched. A path that arrives and one that
 * leaves are then joined at once, and not remembered apart until the cell's turn comes. */
static bool hasten_middles(Arena *arena, Graph *graph) {
    uint32_t *turns = ARENA_NEW(arena, uint32_t, graph->count); /* from 1 */
    if (!turns)
        return false;
    uint32_t taken = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++) {
            uint32_t middle = graph->to[edge] - graph->to[edge] % VERTICES_TO_A_CELL + MIDDLE;
            if (turns[middle] == 0)
                turns[middle] = ++taken;
        }
        if (turns[vertex] == 0)
            turns[vertex] = ++taken;
    }
    EdgeList edges = {.arena = arena};
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            if (vertex < graph->to[edge])
                edges_add(&edges, turns[vertex] - 1, turns[graph->to[edge]] - 1);
    return graph_from_edges(&edges, graph->count, graph);
}

/* Of what is counted, and not of the order: a saved sweep brings its own. */
static uint64_t key_of(const Counter *counter, Reading reading) {
    const Tour *tour = counter->task->tour;
    const Links *links = counter->links;
    uint64_t key = hash_words((uint64_t[]){reading, links->cell_count, links->is_two_way,
                                           tour->strands[0].closed, tour->visit_count},
                              5);
    for (uint32_t i = 0; i < tour->visit_count; i++)
        key = hash_step(key, (uint64_t)tour->visits[i].cell << 32 | visit_number(tour, i));
    for (Cell cell = 0; cell < links->cell_count; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            key = hash_step(key, (uint64_t)cell << 32 | links->to[link]);
    return key;
}

static bool count_cycles(Counter *counter, Reading reading, BigCount *cycles) {
    if (counter->is_lopsided)
        return true;
    Arena *arena = &counter->arena;
    EdgeList edges = {.arena = arena};
    add_links(counter, &edges, reading);
    uint32_t vertices = reading == SPLIT_CELLS ? finish_split_graph(counter, &edges)
                                               : finish_plain_graph(counter, &edges);
    Graph graph;
    if (!graph_from_edges(&edges, vertices, &graph) ||
        (reading == SPLIT_CELLS && !hasten_middles(arena, &graph)))
        return false;
    for (uint32_t vertex = 0; vertex < vertices; vertex++)
        if (graph_degree(&graph, vertex) < 2)
            return true;
    Plan plan;
    if (!plan_steps(arena, &graph, &plan)) {
        counter->reason = arena->failed ? NULL : "The board is too wide to count its tours.";
        return false;
    }
    budget_explain(arena->budget,
                   "Counting by a sweep across the board, with a frontier of at most %u cells.",
                   plan.most_slots - 1);
    Sweep sweep = {.arena = arena,
                   .key = key_of(counter, reading),
                   .graph = graph,
                   .plan = plan,
                   .is_split = reading == SPLIT_CELLS,
                   .expected = counter->expected,
                   .effort = counter->task->effort};
    if (!campaign_lead(&sweep))
        return false;
    budget_explain(arena->budget,
                   "The sweep met %" PRIu64 " states, and at most %" PRIu64 " in one layer.",
                   sweep.states, sweep.peak);
    *cycles = sweep.cycles;
    return true;
}

static void subtract(BigCount *count, const BigCount *less) {
    bool borrow = false;
    for (size_t i = 0; i < count->length; i++) {
        uint64_t *limb = &count->limbs[i];
        bool first = __builtin_sub_overflow(*limb, i < less->length ? less->limbs[i] : 0, limb);
        borrow = __builtin_sub_overflow(*limb, (uint64_t)borrow, limb) || first;
    }
    while (count->length > 0 && count->limbs[count->length - 1] == 0)
        count->length--;
}

static bool count_tours(Counter *counter, BigCount *total) {
    const Tour *tour = counter->task->tour;
    Arena *results = counter->task->results;
    const Gap *gap = &counter->gap;
    uint32_t cells = tour->links.cell_count;
    if (gap->is_broken || (tour->strands[0].closed && cells < 3))
        return true;
    if (cells == 1 || tour->visit_count == cells)
        return big_add_small(results, total, 1);
    bool two_way = tour->links.is_two_way;
    BigCount cycles = {0};
    if (!number_cells(counter) || !order_cells(counter) ||
        !count_cycles(counter, two_way ? EVERY_LINK : SPLIT_CELLS, &cycles))
        return false;
    if (cycles.length == 0)
        return true;
    bool has_direction = !gap->is_cycle || tour->visit_count > 0;
    if (!two_way && !has_direction) {
        BigCount counted_twice = {0};
        if (!count_cycles(counter, TWO_WAY_LINKS, &counted_twice))
            return false;
        subtract(&cycles, &counted_twice);
    }
    bool runs_both_ways = two_way && has_direction && gap->from == gap->to;
    return big_add_product(results, total, cycles.limbs, cycles.length,
                           (uint64_t[]){runs_both_ways ? 2 : 1}, 1);
}

Answer frontier_count(const TourTask *task) {
    Counter counter = {
        .task = task, .links = &task->tour->links, .arena = {.budget = task->budget}};
    Answer answer = {0};
    if (find_gap(task->tour, &counter.gap) && count_tours(&counter, &answer.solutions))
        answer.status = answer.solutions.length > 0 ? LF_SOLVED : LF_IMPOSSIBLE;
    else
        answer = (Answer){.limit = budget_limit(task->budget), .reason = counter.reason};
    arena_free(&counter.arena);
    return answer;
}
