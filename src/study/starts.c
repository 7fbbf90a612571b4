#include "study/starts.h"

#include "analysis/reverse.h"
#include "model/goal.h"
#include "model/taboo.h"

#include <string.h>

/* With its links, a state takes about so many bytes beside its key. */
enum { BYTES_PER_START = 150, MOST_STARTS = 12000000 };

const char STARTS_ONLY_CONNECTED[] =
    "There are too many arrangements to try them all, so only the positions that can be reached "
    "from the puzzle's own start were searched.";

const char *starts_obstacle(const Puzzle *puzzle) {
    if (puzzle->tour || puzzle->chess || puzzle->plane || puzzle->action_count == 0)
        return "this question is for puzzles of pieces that move by `rule` on a bounded board";
    return puzzle->goal_count == 0 ? "the puzzle has no `goal`; add one, or ask for its census"
                                   : NULL;
}

const char *starts_obstacle_to_comparing(const Puzzle *puzzle) {
    if (puzzle->side_count > 0)
        return "other starts cannot be tried under `turns`; give one with --start";
    if (puzzle->is_tied_to_start)
        return "the conditions on these rules have too many cases to be worked out for every "
               "start; give one with --start";
    return puzzle->rest == REST_MOST
               ? "under `rest most` two starts cannot be compared; give a number"
               : starts_obstacle(puzzle);
}

/* Whether the goal is one position, which is then written out. */
static bool find_only_goal(const Puzzle *puzzle, Value *position, bool *is_set) {
    const Goal *goal = puzzle->goals;
    uint32_t set = 0;
    for (uint32_t c = 0; puzzle->goal_count == 1 && c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        for (uint32_t i = 0; condition->kind == CONDITION_ALL && i < condition->cell_count; i++) {
            Cell cell = condition->cells[i];
            if (!is_set[cell] && set_is_single(puzzle, condition->sets[i], &position[cell])) {
                is_set[cell] = true;
                set++;
            }
        }
    }
    return set == puzzle->cell_count && puzzle_is_goal(puzzle, position) &&
           !taboo_broken(puzzle, position);
}

/* Whether a rule leaves the pieces that it found, given the rule that undoes it. */
static bool keeps_pieces(const Rewrite *rule, const Rewrite *undo) {
    for (uint32_t i = 0; i < rule->length; i++) {
        int surplus = 0;
        Value made = rule->slots[i].result;
        for (uint32_t j = 0; rule->slots[i].source == NO_SOURCE && j < rule->length; j++)
            surplus += (rule->slots[j].source == NO_SOURCE && rule->slots[j].result == made) -
                       (undo->slots[j].source == NO_SOURCE && undo->slots[j].result == made);
        if (surplus != 0)
            return false;
    }
    return true;
}

static const Puzzle *turn_round(Starts *starts) {
    const Puzzle *puzzle = starts->puzzle;
    Value *goal = ARENA_NEW(&starts->arena, Value, puzzle->cell_count);
    bool *is_set = ARENA_NEW(&starts->arena, bool, puzzle->cell_count);
    if (!goal || !is_set || puzzle->blocks || !starts->space->is_plain_rules ||
        !find_only_goal(puzzle, goal, is_set) || !placements_have_pieces(starts->placements, goal))
        return NULL;
    const Puzzle *reversed = reverse_rules(&starts->arena, puzzle);
    for (uint32_t id = 0; reversed && id < puzzle->action_count; id++)
        if (!keeps_pieces(puzzle->actions[id].rewrite, reversed->actions[id].rewrite))
            return NULL;
    if (rules_are_reversible(starts->arena.budget, puzzle, reversed))
        reversed = puzzle;
    Puzzle *backwards = reversed ? arena_copy(&starts->arena, reversed, 1, sizeof *puzzle) : NULL;
    if (backwards)
        backwards->start = goal;
    return backwards;
}

bool starts_open(Starts *starts, const Bench *bench, const Puzzle *puzzle) {
    *starts = (Starts){.bench = bench, .puzzle = puzzle, .arena = {.budget = bench->budget}};
    starts->space = space_of_rules(&starts->arena, puzzle, puzzle->rest);
    starts->placements = placements_new(&starts->arena, puzzle);
    if (!starts->space || !starts->placements)
        return false;
    starts->state = ARENA_NEW(&starts->arena, Value, starts->space->width);
    starts->backwards = turn_round(starts);
    return !starts->arena.failed;
}

void starts_close(Starts *starts) {
    chart_close(&starts->chart);
    arena_free(&starts->arena);
}

static bool add_start(void *context, const Value *position) {
    Starts *starts = context;
    if (taboo_broken(starts->puzzle, position))
        return true;
    if (starts->space->width == starts->puzzle->cell_count)
        return chart_add(&starts->chart, position) != NO_KEY;
    /* Only a space knows what else its first state holds. */
    Arena arena = {.budget = starts->arena.budget};
    Puzzle moved = *starts->puzzle;
    moved.start = position;
    const Space *space = space_of_rules(&arena, &moved, moved.rest);
    bool added = space && chart_add(&starts->chart, space->start) != NO_KEY;
    arena_free(&arena);
    return added;
}

static bool reopen_chart(Starts *starts) {
    chart_close(&starts->chart);
    budget_forgive(starts->arena.budget, LF_LIMIT_MEMORY);
    return !budget_spent(starts->arena.budget) &&
           chart_open(&starts->chart, starts->arena.budget, starts->space, starts->puzzle->metric);
}

bool starts_chart_all(Starts *starts) {
    Budget *budget = starts->arena.budget;
    uint64_t most = MIN(budget_room(budget) / BYTES_PER_START, (size_t)MOST_STARTS);
    if (!placements_list(starts->placements, most, NULL, NULL) || !reopen_chart(starts) ||
        !placements_list(starts->placements, most, add_start, starts))
        return false;
    starts->count = starts->chart.states.count;
    budget_explain(budget, "A table of distances from all %u arrangements.", starts->count);
    starts->is_complete = chart_measure(&starts->chart, starts->space, true, NO_KEY);
    return starts->is_complete;
}

bool starts_chart_connected(Starts *starts, uint32_t most) {
    budget_explain(starts->arena.budget, "A table of distances over what the start leads to.");
    /* Under `rest`, what the start leads to is a game in progress, and no start. */
    if (starts->puzzle->rest > 0 || !reopen_chart(starts) ||
        chart_add(&starts->chart, starts->space->start) == NO_KEY ||
        !chart_measure(&starts->chart, starts->space, false, most))
        return false;
    starts->count = starts->chart.states.count;
    return true;
}

uint32_t starts_distance(Starts *starts, uint32_t number) {
    chart_state(&starts->chart, number, starts->state);
    return starts->is_complete || placements_have_pieces(starts->placements, starts->state)
               ? starts->chart.distances[number]
               : CHART_LOST;
}
