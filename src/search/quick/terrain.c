#include "search/quick/terrain.h"

#include <string.h>

/* A small terrain is finished even after an interrupt, so that its lower bound can be given. */
enum { MOST_ENTRIES = 1 << 26, WORK_PER_CHECK = 1 << 21 };

typedef struct {
    Cell from, to;
} Edge;

typedef struct {
    Arena *arena;
    Arena scratch;
    Terrain *terrain;
    Edge *edges;
    size_t edge_count, edge_capacity;
    /* The cells that lead to c are sources[first[c] .. first[c + 1]). */
    uint32_t *first;
    Cell *sources, *queue;
    size_t source_capacity;
    size_t work;
} Charter;

static bool may_work(Charter *charter, size_t work) {
    charter->work += work;
    if (charter->work < WORK_PER_CHECK)
        return true;
    charter->work = 0;
    return !budget_spent(charter->arena->budget);
}

static void split_kinds(Terrain *terrain, const Slot *slot, uint16_t *renamed) {
    enum { WAYS = 4 };
    memset(renamed, 0, (size_t)terrain->kind_count * WAYS * sizeof *renamed);
    terrain->kind_count = 0;
    for (uint32_t value = 0; value < terrain->puzzle->value_count; value++) {
        size_t way = 2 * (size_t)bitset_has(slot->accepts, value) +
                     (slot->source == NO_SOURCE && slot->result == value);
        uint16_t *name = &renamed[(size_t)terrain->kind_of[value] * WAYS + way];
        if (*name == 0)
            *name = (uint16_t)++terrain->kind_count;
        terrain->kind_of[value] = (uint16_t)(*name - 1);
    }
}

static bool sort_into_kinds(Charter *charter) {
    Terrain *terrain = charter->terrain;
    const Puzzle *puzzle = terrain->puzzle;
    uint16_t *renamed = ARENA_NEW(&charter->scratch, uint16_t, 4 * (size_t)puzzle->value_count);
    if (!renamed)
        return false;
    terrain->kind_count = 1;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Rewrite *rewrite = puzzle->actions[id].rewrite;
        if (id > 0 && rewrite == puzzle->actions[id - 1].rewrite)
            continue;
        if (!may_work(charter, (size_t)rewrite->length * puzzle->value_count))
            return false;
        for (uint32_t i = 0; i < rewrite->length; i++)
            split_kinds(terrain, &rewrite->slots[i], renamed);
    }
    terrain->kinds = ARENA_NEW(charter->arena, Kind, terrain->kind_count);
    for (uint32_t value = 0; terrain->kinds && value < puzzle->value_count; value++)
        terrain->kinds[terrain->kind_of[value]].example = (Value)value;
    return terrain->kinds != NULL;
}

static void add_edge(Charter *charter, Cell from, Cell to) {
    if (arena_reserve(&charter->scratch, &charter->edges, &charter->edge_capacity,
                      charter->edge_count + 1, sizeof(Edge)))
        charter->edges[charter->edge_count++] = (Edge){from, to};
}

static bool is_carried(const Rewrite *rewrite, uint32_t slot) {
    for (uint32_t i = 0; i < rewrite->length; i++)
        if (rewrite->slots[i].source == slot)
            return true;
    return false;
}

/* A rule that names a piece takes it from one cell and writes it on another, without saying which
 * went where, so every such pair is a step. Returns whether their number stays the same. */
static bool add_steps(Charter *charter, const Action *action, Value value) {
    const Rewrite *rewrite = action->rewrite;
    const Slot *slots = rewrite->slots;
    int gain = 0;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        if (slots[i].source == NO_SOURCE)
            gain += slots[i].result == value;
        else if (slots[i].source != i && bitset_has(slots[slots[i].source].accepts, value))
            add_edge(charter, action->cells[slots[i].source], action->cells[i]);
        if (!bitset_has(slots[i].accepts, value) || is_carried(rewrite, i))
            continue;
        if (bitset_count(slots[i].accepts, charter->terrain->puzzle->set_words) > 1)
            return false;
        gain--;
        for (uint32_t j = 0; j < rewrite->length; j++)
            if (slots[j].source == NO_SOURCE && slots[j].result == value)
                add_edge(charter, action->cells[i], action->cells[j]);
    }
    return gain == 0;
}

static bool index_edges(Charter *charter) {
    uint32_t cells = charter->terrain->puzzle->cell_count;
    arena_reserve(&charter->scratch, &charter->sources, &charter->source_capacity,
                  charter->edge_count, sizeof(Cell));
    if (charter->scratch.failed)
        return false;
    memset(charter->first, 0, (cells + 1) * sizeof *charter->first);
    for (size_t i = 0; i < charter->edge_count; i++)
        charter->first[charter->edges[i].to]++;
    for (Cell cell = 0; cell < cells; cell++)
        charter->first[cell + 1] += charter->first[cell];
    for (size_t i = 0; i < charter->edge_count; i++)
        charter->sources[--charter->first[charter->edges[i].to]] = charter->edges[i].from;
    return true;
}

static const uint16_t *measure_steps(Charter *charter) {
    uint32_t cells = charter->terrain->puzzle->cell_count;
    uint16_t *all = ARENA_NEW(charter->arena, uint16_t, (size_t)cells * cells);
    if (!all || !index_edges(charter))
        return NULL;
    memset(all, UINT8_MAX, (size_t)cells * cells * sizeof *all);
    for (Cell to = 0; to < cells; to++) {
        if (!may_work(charter, charter->edge_count))
            return NULL;
        uint16_t *steps = all + (size_t)to * cells;
        steps[to] = 0;
        charter->queue[0] = to;
        for (uint32_t head = 0, tail = 1; head < tail; head++) {
            Cell cell = charter->queue[head];
            for (uint32_t i = charter->first[cell]; i < charter->first[cell + 1]; i++) {
                if (steps[charter->sources[i]] == NO_WAY) {
                    steps[charter->sources[i]] = (uint16_t)(steps[cell] + 1);
                    charter->queue[tail++] = charter->sources[i];
                }
            }
        }
    }
    return all;
}

/* Peels off the cells that have no way out left. If some remain, the steps form a cycle. */
static void measure_heights(Charter *charter, Kind *kind) {
    uint32_t cells = charter->terrain->puzzle->cell_count;
    uint16_t *heights = ARENA_NEW(charter->arena, uint16_t, cells);
    uint32_t *exits = ARENA_NEW(&charter->scratch, uint32_t, cells);
    if (!heights || !exits || charter->edge_count == 0)
        return;
    for (size_t i = 0; i < charter->edge_count; i++)
        exits[charter->edges[i].from]++;
    uint32_t tail = 0;
    for (Cell cell = 0; cell < cells; cell++)
        if (exits[cell] == 0)
            charter->queue[tail++] = cell;
    for (uint32_t head = 0; head < tail; head++) {
        Cell cell = charter->queue[head];
        for (uint32_t i = charter->first[cell]; i < charter->first[cell + 1]; i++) {
            Cell source = charter->sources[i];
            heights[source] = (uint16_t)MAX(heights[source], heights[cell] + 1);
            if (--exits[source] == 0)
                charter->queue[tail++] = source;
        }
    }
    if (tail < cells)
        return;
    kind->heights = heights;
    for (size_t i = 0; i < charter->edge_count; i++) {
        Edge edge = charter->edges[i];
        kind->steepest = MAX(kind->steepest, (uint32_t)(heights[edge.from] - heights[edge.to]));
    }
}

static bool chart_kind(Charter *charter, Kind *kind) {
    const Terrain *terrain = charter->terrain;
    const Puzzle *puzzle = terrain->puzzle;
    charter->edge_count = 0;
    kind->conserved = true;
    for (uint32_t id = 0; id < puzzle->action_count && kind->conserved; id++)
        if (terrain->usable[id])
            kind->conserved = add_steps(charter, &puzzle->actions[id], kind->example);
    kind->steps = kind->conserved ? measure_steps(charter) : terrain->nearness;
    if (kind->conserved && kind->steps)
        measure_heights(charter, kind);
    return kind->steps && may_work(charter, puzzle->action_count);
}

static bool chart(Charter *charter) {
    Terrain *terrain = charter->terrain;
    const Puzzle *puzzle = terrain->puzzle;
    uint64_t pairs = (uint64_t)puzzle->cell_count * puzzle->cell_count;
    if (!sort_into_kinds(charter) || pairs * (terrain->kind_count + 1) > MOST_ENTRIES)
        return false;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        for (uint32_t i = 1; terrain->usable[id] && i < action->rewrite->length; i++) {
            add_edge(charter, action->cells[i - 1], action->cells[i]);
            add_edge(charter, action->cells[i], action->cells[i - 1]);
        }
    }
    terrain->nearness = measure_steps(charter);
    bool charted = terrain->nearness != NULL;
    for (uint32_t i = 0; i < terrain->kind_count && charted; i++)
        charted = chart_kind(charter, &terrain->kinds[i]);
    return charted;
}

const Terrain *terrain_chart(Arena *arena, const Puzzle *puzzle, const Facts *facts,
                             const Action *forward) {
    Charter charter = {.arena = arena, .scratch = {.budget = arena->budget}};
    Terrain *terrain = charter.terrain = ARENA_NEW(arena, Terrain, 1);
    bool *usable = ARENA_NEW(arena, bool, puzzle->action_count);
    uint16_t *kind_of = ARENA_NEW(arena, uint16_t, puzzle->value_count);
    uint64_t *singles = ARENA_NEW(arena, uint64_t, (size_t)puzzle->value_count * puzzle->set_words);
    charter.first = ARENA_NEW(&charter.scratch, uint32_t, puzzle->cell_count + 1);
    charter.queue = ARENA_NEW(&charter.scratch, Cell, puzzle->cell_count);
    bool charted = !arena->failed && !charter.scratch.failed;
    if (charted) {
        for (uint32_t id = 0; id < puzzle->action_count; id++)
            usable[id] = facts_allow_action(facts, &forward[id]);
        for (size_t value = 0; value < puzzle->value_count; value++)
            bitset_add(singles + value * puzzle->set_words, value);
        *terrain =
            (Terrain){.puzzle = puzzle, .usable = usable, .kind_of = kind_of, .singles = singles};
        charted = chart(&charter) && !arena->failed && !charter.scratch.failed;
    }
    arena_free(&charter.scratch);
    return charted ? terrain : NULL;
}
