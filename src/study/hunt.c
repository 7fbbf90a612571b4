/* Under `rest`, some pieces that begin where they may end are chosen and frozen, which leaves an
 * ordinary puzzle. The choice is made afresh, with wider beams, until one gives a solution. */
#include "study/hunt.h"

enum { CHOICES_PER_WIDENING = 4, EFFORT_OF_A_STEP = 1000 };

static QuickPlan plan_of(Survey *survey, const Task *task) {
    LayeredPlan layered = survey_plain_plan(survey, task, false);
    return (QuickPlan){survey->puzzle, survey->facts, &survey->goals, layered.reversed,
                       layered.reversible};
}

static bool goal_lets_stay(const Goal *goal, Cell cell, Value value) {
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        for (uint32_t i = 0; condition->kind == CONDITION_ALL && i < condition->cell_count; i++)
            if (condition->cells[i] == cell && !bitset_has(condition->sets[i], value))
                return false;
    }
    return true;
}

/* What freezing each cell's piece would cost, or UINT32_MAX if it cannot rest: at first the number
 * of moves that it takes away, and more and more a matter of chance. */
static void price_cells(const Hunt *hunt, uint32_t *prices) {
    const Puzzle *puzzle = hunt->task->puzzle;
    const GoalList *goals = &hunt->survey.goals;
    uint64_t seed = hunt->choices;
    const Value *end =
        goals->count > 0 ? goal_position(goals, puzzle, random_below(&seed, goals->count)) : NULL;
    const Goal *goal = &puzzle->goals[random_below(&seed, puzzle->goal_count)];
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        for (uint32_t i = 0; i < puzzle->actions[id].rewrite->length; i++)
            prices[puzzle->actions[id].cells[i]] += action_disturbs(&puzzle->actions[id], i);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value value = puzzle->start[cell];
        if (!value_is_piece(puzzle, value) ||
            !(end ? end[cell] == value : goal_lets_stay(goal, cell, value)))
            prices[cell] = UINT32_MAX;
        else if (facts_cell_is_still(hunt->survey.facts, cell))
            prices[cell] = 0;
        else
            prices[cell] += random_below(&seed, 2 * hunt->choices + 1);
    }
}

static bool disturbs_any(const Action *action, const bool *frozen) {
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        if (frozen[action->cells[i]] && action_disturbs(action, i))
            return true;
    return false;
}

/* False if too few pieces can rest, or when memory is out. */
static bool freeze_some(Hunt *hunt) {
    const Puzzle *puzzle = hunt->task->puzzle;
    uint32_t *prices = ARENA_NEW(&hunt->arena, uint32_t, puzzle->cell_count);
    bool *frozen = ARENA_NEW(&hunt->arena, bool, puzzle->cell_count);
    Action *actions = ARENA_NEW(&hunt->arena, Action, puzzle->action_count);
    hunt->original_id = ARENA_NEW(&hunt->arena, uint32_t, puzzle->action_count);
    if (hunt->arena.failed)
        return false;
    price_cells(hunt, prices);
    for (uint32_t count = 0; count < puzzle->rest; count++) {
        Cell cheapest = 0;
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            cheapest = prices[cell] < prices[cheapest] ? cell : cheapest;
        if (prices[cheapest] == UINT32_MAX)
            return false;
        prices[cheapest] = UINT32_MAX;
        frozen[cheapest] = true;
    }
    hunt->puzzle.actions = actions;
    hunt->puzzle.action_count = 0;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        if (!disturbs_any(&puzzle->actions[id], frozen)) {
            hunt->original_id[hunt->puzzle.action_count] = id;
            actions[hunt->puzzle.action_count++] = puzzle->actions[id];
        }
    }
    return true;
}

/* False if analysis shows that there is no solution, or when the budget is out. */
static bool take_survey(Hunt *hunt) {
    return survey_begin(&hunt->survey, &hunt->arena, &hunt->puzzle) &&
           !survey_goals(&hunt->survey, true, &hunt->arena) && !budget_spent(hunt->task->budget);
}

static void prepare(Hunt *hunt) {
    const Task *task = hunt->task;
    hunt_close(hunt);
    hunt->arena = (Arena){.budget = task->budget};
    hunt->puzzle = *task->puzzle;
    hunt->puzzle.rest = 0;
    bool hopeful = take_survey(hunt);
    bool bad_choice =
        hopeful && task->puzzle->rest > 0 && !(freeze_some(hunt) && take_survey(hunt));
    if (hopeful && !bad_choice) {
        QuickPlan plan = plan_of(&hunt->survey, task);
        if (!hunt->arena.failed)
            hunt->quick = quick_new(task->budget, &plan, hunt->choices / CHOICES_PER_WIDENING);
    }
    if (budget_forgive(task->budget, LF_LIMIT_MEMORY)) {
        hunt->is_over = true;
    } else if (budget_limit(task->budget) == LF_LIMIT_NONE) {
        hunt->is_over = !hunt->quick && !bad_choice;
        hunt->choices++;
        hunt->is_cramped |= hunt->choices > 32 * CHOICES_PER_WIDENING;
    }
}

static bool take_best(Hunt *hunt) {
    const Puzzle *puzzle = hunt->task->puzzle;
    const Trail *found = quick_best(hunt->quick);
    Trail *best = &hunt->best;
    if (!found->found || (best->found && trail_length(best, puzzle) <= trail_length(found, puzzle)))
        return false;
    best->count = 0;
    best->found = trail_append(best, hunt->task->results, found->moves, found->count);
    for (uint32_t i = 0; i < best->count && puzzle->rest > 0; i++)
        best->moves[i].id = hunt->original_id[best->moves[i].id];
    hunt->is_over = !best->found;
    return best->found;
}

bool hunt_step(Hunt *hunt) {
    if (!hunt->quick || (hunt->task->puzzle->rest > 0 && !hunt->best.found))
        prepare(hunt);
    hunt->positions += EFFORT_OF_A_STEP;
    if (!hunt->quick)
        return false;
    uint64_t before = quick_positions(hunt->quick);
    quick_step(hunt->quick);
    hunt->positions += quick_positions(hunt->quick) - before;
    hunt->is_cramped |= quick_is_cramped(hunt->quick);
    return take_best(hunt);
}

void hunt_close(Hunt *hunt) {
    quick_free(hunt->quick);
    hunt->quick = NULL;
    arena_free(&hunt->arena);
}

uint32_t distance_bound(const Task *task) {
    Budget *budget = task->budget;
    bool had_limit = budget_limit(budget) != LF_LIMIT_NONE;
    Arena arena = {.budget = budget};
    Survey survey;
    uint32_t bound = 0;
    if (survey_begin(&survey, &arena, task->puzzle) && !survey_goals(&survey, false, &arena)) {
        QuickPlan plan = {.puzzle = task->puzzle, .facts = survey.facts, .goals = &survey.goals};
        bound = quick_lower_bound(budget, &plan);
    }
    arena_free(&arena);
    if (!had_limit)
        budget_forgive(budget, LF_LIMIT_MEMORY);
    return bound;
}
