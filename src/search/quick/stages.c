#include "search/quick/stages.h"

#include "search/quick/sort.h"

enum { WIDENING = 4 };

typedef struct {
    Leg *leg;
    Arena arena;
    Aim aim;
    uint32_t count; /* of the cells that the goal cares about */
    Cell *cells;    /* in the order they are settled */
    ValueSet *sets;
    uint64_t *named; /* the values that the stages so far ask for */
    Value *position, *blurred, *spare;
    Value *stand_ins; /* for each kind */
} Stages;

/* The cell that is settled last: one that may end empty, as a hole is needed to the last. */
static Cell choose_workplace(const Aim *aim) {
    const Terrain *terrain = aim->terrain;
    uint32_t cells = terrain->puzzle->cell_count;
    Cell chosen = 0;
    uint64_t best = 0;
    for (Cell cell = 0; cell < cells; cell++) {
        uint64_t merit = 0;
        for (Cell other = 0; other < cells && aim_allows(aim, cell, EMPTY); other++) {
            uint32_t steps = terrain->nearness[(size_t)cell * cells + other];
            if (steps != NO_WAY)
                merit += 1 + (aim_allows(aim, other, EMPTY) ? cells - steps : 0);
        }
        if (merit > best) {
            best = merit;
            chosen = cell;
        }
    }
    return chosen;
}

/* Farthest first, so that the cells which are left stay joined to the workplace. */
static void order_cells(Stages *stages, uint64_t *order) {
    const Aim *aim = &stages->aim;
    const Puzzle *puzzle = aim->terrain->puzzle;
    const uint16_t *steps =
        aim->terrain->nearness + (size_t)choose_workplace(aim) * puzzle->cell_count;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (bitset_count(aim_allowed(aim, cell), puzzle->set_words) < puzzle->value_count)
            order[stages->count++] = (uint64_t)(NO_WAY - steps[cell]) << 32 | cell;
    sort_words(order, stages->count);
    for (uint32_t i = 0; i < stages->count; i++) {
        stages->cells[i] = (Cell)order[i];
        stages->sets[i] = aim_allowed(aim, stages->cells[i]);
    }
}

static bool begin(Stages *stages) {
    const Leg *leg = stages->leg;
    const Terrain *terrain = leg->heading->terrain;
    uint32_t cells = terrain->puzzle->cell_count;
    Arena *arena = &stages->arena;
    uint64_t *order = ARENA_NEW(arena, uint64_t, cells);
    stages->cells = ARENA_NEW(arena, Cell, cells);
    stages->sets = ARENA_NEW(arena, ValueSet, cells);
    stages->named = ARENA_NEW(arena, uint64_t, terrain->puzzle->set_words);
    stages->position = arena_copy(arena, leg->start, cells, sizeof(Value));
    stages->blurred = ARENA_NEW(arena, Value, cells);
    stages->spare = ARENA_NEW(arena, Value, cells);
    stages->stand_ins = ARENA_NEW(arena, Value, terrain->kind_count);
    if (!aim_take(&stages->aim, arena, terrain, leg->start, leg->goal))
        return false;
    order_cells(stages, order);
    return true;
}

/* No rule tells a value from its stand-in, so the same moves are legal on both positions. */
static void blur(Stages *stages, uint32_t settled) {
    const Terrain *terrain = stages->aim.terrain;
    const Puzzle *puzzle = terrain->puzzle;
    for (uint32_t i = 0; i < settled; i++)
        for (size_t w = 0; w < puzzle->set_words; w++)
            stages->named[w] |= stages->sets[i][w];
    for (Value value = 0; value < puzzle->value_count; value++)
        if (!bitset_has(stages->named, value))
            stages->stand_ins[terrain->kind_of[value]] = value;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value value = stages->position[cell];
        stages->blurred[cell] =
            bitset_has(stages->named, value) ? value : stages->stand_ins[terrain->kind_of[value]];
    }
}

static bool pass_stage(Stages *stages, uint32_t settled, uint32_t widest, Trail *trail,
                       Arena *arena) {
    Condition condition = {.kind = CONDITION_ALL,
                           .cell_count = settled,
                           .set_count = settled,
                           .cells = stages->cells,
                           .sets = stages->sets};
    Goal goal = {1, &condition};
    Leg stage = *stages->leg;
    stage.start = stages->position;
    stage.max_length = UINT32_MAX;
    if (settled < stages->count) {
        blur(stages, settled);
        stage.start = stages->blurred;
        stage.goal = &goal;
        stage.style.focus = FOCUS_ON_ONE_HOLE;
    }
    Trail part = beam_search(&stage, &stages->arena);
    while (!part.found && stage.style.width <= widest / WIDENING && !budget_spent(arena->budget)) {
        stage.style.width *= WIDENING;
        stage.style.taste.curve /= 2;
        stage.style.seed++;
        if (stage.style.focus != FOCUS_NONE)
            stage.style.focus =
                stage.style.focus == FOCUS_ON_KINDS ? FOCUS_ON_ONE_HOLE : FOCUS_ON_KINDS;
        part = beam_search(&stage, &stages->arena);
    }
    stages->leg->positions = stage.positions;
    if (!part.found)
        return false;
    play_moves(stages->aim.terrain->puzzle, part.moves, part.count, stages->position,
               stages->spare);
    return trail_append(trail, arena, part.moves, part.count);
}

Trail search_in_stages(Leg *leg, uint32_t stride, uint32_t widest, Arena *arena) {
    Stages stages = {.leg = leg, .arena = {.budget = arena->budget}};
    Trail trail = {.found = begin(&stages)};
    for (uint32_t settled = stride; trail.found; settled += stride) {
        trail.found = pass_stage(&stages, settled, widest, &trail, arena);
        if (settled >= stages.count)
            break;
    }
    arena_free(&stages.arena);
    return trail;
}
