/* A round is one step of beams from end to end, then steps that shorten the best solution over
 * longer and longer stretches, until the beams cannot cross them. The next round's beams are twice
 * as wide. */
#include "search/quick/quick.h"

#include "model/goal.h"
#include "search/quick/bound.h"
#include "search/quick/shorten.h"
#include "search/quick/sort.h"

enum {
    FIRST_WIDTH = 64,
    WIDEST = 1 << 22,
    WHOLE_ATTEMPTS = 4,
    STAGE_RESERVE = 64, /* how much wider a hard stage may go */
    SHORTEST_SPAN = 32,
    GOOD_GAIN = 50, /* one part in so many */
    CRAMPED_ROUNDS = 4,
    MOST_GOAL_WORK = 1 << 26
};

struct Quick {
    Arena arena;
    QuickPlan plan;
    Batch batch;
    uint64_t *nearest_goals; /* a bound in the high half, the number of a goal in the low */
    uint32_t goal_count;     /* of those; 0 if the goals are known only as conditions */

    uint32_t round, width, cramped_rounds;
    uint32_t span; /* of the next step; 0 for beams from end to end */
    Arena best_arena;
    Trail best;
    uint32_t best_length;
};

/* Of a listed position, or with NULL, of the puzzle's goal of that number. */
static uint32_t bound_of_goal(Budget *budget, const Terrain *terrain, const Value *position,
                              uint32_t number) {
    const Puzzle *puzzle = terrain->puzzle;
    Arena arena = {.budget = budget};
    const Goal *goal =
        position ? goal_of_position(&arena, terrain, position) : &puzzle->goals[number];
    Aim aim;
    uint32_t bound =
        aim_take(&aim, &arena, terrain, puzzle->start, goal) ? bound_of_aim(&aim, &arena) : 0;
    arena_free(&arena);
    return bound;
}

/* How many of the listed goal positions there is time to measure. */
static uint32_t measurable_goals(const QuickPlan *plan) {
    uint64_t cells = plan->puzzle->cell_count;
    uint64_t work = 8 * cells * cells + 8 * (uint64_t)plan->puzzle->action_count + 1;
    return plan->goals->complete ? (uint32_t)MIN(plan->goals->count, MOST_GOAL_WORK / work + 1) : 0;
}

uint32_t quick_lower_bound(Budget *budget, const QuickPlan *plan) {
    const Puzzle *puzzle = plan->puzzle;
    Arena arena = {.budget = budget};
    const Terrain *terrain = terrain_chart(&arena, puzzle, plan->facts, puzzle->actions);
    bool listed = plan->goals->count > 0 && measurable_goals(plan) == plan->goals->count;
    uint32_t count = listed ? plan->goals->count : puzzle->goal_count;
    uint32_t least = terrain && count > 0 ? UINT32_MAX : 0;
    for (uint32_t i = 0; i < count && least > 0; i++) {
        uint32_t bound = bound_of_goal(budget, terrain,
                                       listed ? goal_position(plan->goals, puzzle, i) : NULL, i);
        least = MIN(least, bound);
    }
    arena_free(&arena);
    return least;
}

static bool rank_goals(Quick *quick) {
    const QuickPlan *plan = &quick->plan;
    quick->goal_count = measurable_goals(plan);
    quick->nearest_goals = ARENA_NEW(&quick->arena, uint64_t, quick->goal_count);
    if (!quick->nearest_goals)
        return false;
    for (uint32_t i = 0; i < quick->goal_count; i++) {
        uint64_t bound = bound_of_goal(quick->arena.budget, quick->batch.forward->terrain,
                                       goal_position(plan->goals, plan->puzzle, i), 0);
        quick->nearest_goals[i] = bound << 32 | i;
    }
    sort_words(quick->nearest_goals, quick->goal_count);
    return true;
}

/* All the attempts of a step may be running at once. */
static uint32_t widest_affordable(const Quick *quick) {
    const Budget *budget = quick->arena.budget;
    uint32_t depth = quick->best.found ? quick->best_length : 8 * quick->plan.puzzle->cell_count;
    size_t width = budget_room(budget) / MAX((unsigned)WHOLE_ATTEMPTS, budget->options.threads) /
                   beam_bytes(quick->batch.forward, depth);
    return (uint32_t)MAX(1, MIN(width, (size_t)WIDEST));
}

Quick *quick_new(Budget *budget, const QuickPlan *plan, uint32_t head_start) {
    Quick *quick = budget_alloc(budget, 1, sizeof *quick);
    if (!quick)
        return NULL;
    const Action *actions = plan->puzzle->actions;
    Arena *arena = &quick->arena;
    Batch *batch = &quick->batch;
    arena->budget = quick->best_arena.budget = batch->budget = budget;
    quick->plan = *plan;
    batch->reversible = plan->reversible;
    batch->seed = head_start;
    atomic_init(&batch->positions, 0);
    batch->forward = heading_new(arena, terrain_chart(arena, plan->puzzle, plan->facts, actions));
    if (batch->forward && plan->reversed)
        batch->backward =
            heading_new(arena, terrain_chart(arena, plan->reversed, plan->facts, actions));
    if (batch->backward && !plan->reversible && plan->goals->count > 0)
        batch->lore = lore_new(arena, plan->puzzle);
    if (!batch->forward || !rank_goals(quick) || budget_limit(budget) != LF_LIMIT_NONE) {
        quick_free(quick);
        return NULL;
    }
    uint64_t width = (uint64_t)FIRST_WIDTH << MIN(head_start, 32);
    uint32_t widest = widest_affordable(quick);
    quick->width = (uint32_t)MIN(width, widest);
    quick->cramped_rounds = width > (uint64_t)widest << CRAMPED_ROUNDS ? CRAMPED_ROUNDS : 0;
    return quick;
}

void quick_free(Quick *quick) {
    if (!quick)
        return;
    arena_free(&quick->best_arena);
    arena_free(&quick->arena);
    budget_free(quick->batch.budget, quick);
}

/* A trail that was aimed at one goal may pass through another. */
static uint32_t moves_to_first_goal(const Puzzle *puzzle, const Trail *trail, Arena *arena) {
    Value *position = arena_copy(arena, puzzle->start, puzzle->cell_count, sizeof *position);
    Value *spare = ARENA_NEW(arena, Value, puzzle->cell_count);
    uint32_t count = 0;
    for (; !arena->failed && count < trail->count && !puzzle_is_goal(puzzle, position); count++)
        play_moves(puzzle, &trail->moves[count], 1, position, spare);
    return count;
}

static void offer_trail(Quick *quick, const Trail *trail) {
    const Puzzle *puzzle = quick->plan.puzzle;
    if (!trail->found)
        return;
    Arena arena = {.budget = quick->arena.budget};
    Trail copy = {.found = true};
    trail_append(&copy, &arena, trail->moves, moves_to_first_goal(puzzle, trail, &arena));
    uint32_t length = trail_length(&copy, puzzle);
    if (arena.failed || (quick->best.found && length > quick->best_length)) {
        arena_free(&arena);
        return;
    }
    arena_free(&quick->best_arena);
    quick->best_arena = arena;
    quick->best = copy;
    quick->best_length = length;
}

/* Later rounds look farther down the list of goals, and also leave the choice to the beam. */
static void choose_goal(Quick *quick, Attempt *attempt, bool first) {
    const Puzzle *puzzle = quick->plan.puzzle;
    uint64_t *seed = &quick->batch.seed;
    if (quick->goal_count == 0 || (quick->goal_count > 1 && first)) {
        attempt->goal = &puzzle->goals[random_below(seed, puzzle->goal_count)];
        return;
    }
    uint32_t choice = random_below(seed, MIN(quick->goal_count, 2 * quick->round + 1));
    attempt->to = goal_position(quick->plan.goals, puzzle, (uint32_t)quick->nearest_goals[choice]);
}

/* Under one-way rules, a stage that ignores most pieces would strand them. */
static bool stages_may_help(const Quick *quick) {
    const Terrain *terrain = quick->batch.forward->terrain;
    for (uint32_t i = 0; i < terrain->kind_count; i++)
        if (!terrain->kinds[i].conserved || terrain->kinds[i].heights)
            return false;
    return true;
}

static void search_end_to_end(Quick *quick) {
    Batch *batch = &quick->batch;
    uint32_t widest = widest_affordable(quick);
    if (!batch_open(batch, WHOLE_ATTEMPTS))
        return;
    for (uint32_t i = 0; i < WHOLE_ATTEMPTS; i++) {
        Attempt *attempt = &batch->attempts[i];
        attempt->from = quick->plan.puzzle->start;
        attempt->max_length = quick->best.found ? quick->best_length : UINT32_MAX;
        attempt->style = batch_draw_style(batch, quick->width);
        choose_goal(quick, attempt, i == WHOLE_ATTEMPTS - 1);
        attempt->backwards = i % 2 == 1 && attempt->to && batch->backward;
        if (i < (quick->best.found ? 1 : 2) && stages_may_help(quick)) {
            /* Single cells are the surest way to a first solution, and the longest. */
            bool surest = i == 0 && !quick->best.found;
            uint64_t reserve = surest ? STAGE_RESERVE : 1;
            attempt->stride = surest ? 1 : 2 + quick->round;
            attempt->widest = (uint32_t)MIN(quick->width * reserve, widest);
            attempt->style.width = MAX(1, attempt->style.width / 4);
        }
    }
    batch_run(batch);
    for (uint32_t i = 0; i < WHOLE_ATTEMPTS; i++) {
        const Attempt *attempt = &batch->attempts[i];
        offer_trail(quick, &attempt->trail);
        if (attempt->pupil.lore)
            lore_learn(batch->lore, &attempt->pupil, attempt->backwards);
    }
    batch_close(batch);
}

/* Returns whether the beams crossed any stretch. */
static bool shorten_best(Quick *quick) {
    Arena arena = {.budget = quick->arena.budget};
    Trail trail = shorten_trail(&quick->batch, &quick->best, quick->span, quick->width, &arena);
    offer_trail(quick, &trail);
    arena_free(&arena);
    return trail.found;
}

static void begin_round(Quick *quick) {
    uint32_t widest = widest_affordable(quick);
    quick->span = 0;
    quick->round++;
    quick->cramped_rounds += widest <= quick->width;
    quick->width = MIN(2 * quick->width, widest);
}

void quick_step(Quick *quick) {
    Budget *budget = quick->arena.budget;
    uint32_t before = quick->best_length;
    bool whole = quick->span == 0;
    if (whole)
        search_end_to_end(quick);
    bool crossed = whole || shorten_best(quick);
    if (budget_forgive(budget, LF_LIMIT_MEMORY)) {
        quick->width = quick->width / 4 + 1;
        quick->cramped_rounds++;
    } else if (budget_limit(budget) != LF_LIMIT_NONE) {
        return;
    }
    /* A span that has just paid well is tried again. */
    if (!whole && (uint64_t)(before - quick->best_length) * GOOD_GAIN >= before && crossed)
        return;
    quick->span = whole ? SHORTEST_SPAN : quick->span * 7 / 4;
    if (!crossed || quick->span > quick->best_length * 3 / 4)
        begin_round(quick);
}

const Trail *quick_best(const Quick *quick) {
    return &quick->best;
}

uint64_t quick_positions(const Quick *quick) {
    return atomic_load(&quick->batch.positions);
}

bool quick_is_cramped(const Quick *quick) {
    return quick->cramped_rounds >= CRAMPED_ROUNDS;
}
