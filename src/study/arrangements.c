#include "study/arrangements.h"

#include "analysis/goals.h"
#include "model/goal.h"

enum { MOST_ARRANGEMENTS = 100000, MOST_CELLS = 1 << 24 };

static lf_status try_to_reach(Study *study, const Puzzle *puzzle, const Value *position,
                              Budget *for_results) {
    Arena arena = {.budget = for_results};
    Puzzle *aimed = puzzle_with_goal(&arena, puzzle, position);
    lf_status verdict = LF_UNKNOWN;
    if (aimed) {
        aimed->rest = 0;
        aimed->metric = LF_METRIC_MOVES;
        verdict = study_ask(study, aimed, QUESTION_SOLVE, &arena).status;
    }
    arena_free(&arena);
    return verdict == LF_ERROR ? LF_UNKNOWN : verdict;
}

static Arrangements refusal(const char *reason) {
    return (Arrangements){.status = LF_ERROR, .reason = reason};
}

Arrangements study_arrangements(Study *study, Budget *budget, const Puzzle *puzzle, Arena *arena) {
    if (puzzle->train)
        return refusal("the goal positions of a train puzzle are not listed");
    if (puzzle->tour || puzzle->chess || puzzle->setup)
        return refusal("only a puzzle of moving pieces has its goal positions listed; "
                       "`solve --all` lists the solutions");
    if (puzzle->goal_count == 0)
        return refusal("the puzzle has no `goal`");
    if (puzzle->plane)
        return refusal("the arrangements on an unbounded board cannot be listed");
    if (puzzle->blocks)
        return refusal("the arrangements of `blocks` cannot be listed; a census gives those that "
                       "can be reached");
    Facts *facts = facts_new(arena, puzzle);
    if (!facts)
        return (Arrangements){.limit = LF_LIMIT_MEMORY};
    facts_derive(facts, puzzle->start);
    GoalList goals = list_goals(arena, puzzle, facts,
                                MIN((uint32_t)MOST_ARRANGEMENTS, MOST_CELLS / puzzle->cell_count));
    if (!goals.complete && budget_limit(arena->budget) == LF_LIMIT_MEMORY)
        return (Arrangements){.limit = LF_LIMIT_MEMORY};
    if (!goals.complete)
        return refusal("too many arrangements meet the goal, or nearly do, to list them");
    lf_status *verdicts = ARENA_NEW(arena, lf_status, goals.count);
    Arrangements found = {.count = goals.count, .positions = goals.positions, .verdicts = verdicts};
    bool was_quick = budget->options.quick;
    budget->options.quick = true;
    for (uint32_t i = 0; verdicts && i < goals.count && !budget_spent(budget); i++) {
        verdicts[i] = try_to_reach(study, puzzle, goal_position(&goals, puzzle, i), arena->budget);
        found.reachable += verdicts[i] == LF_SOLVED;
        found.unreachable += verdicts[i] == LF_IMPOSSIBLE;
        budget_forgive(budget, LF_LIMIT_MEMORY);
    }
    budget->options.quick = was_quick;
    if (found.reachable + found.unreachable == found.count)
        found.status = LF_SOLVED;
    else
        found.limit =
            budget_limit(budget) == LF_LIMIT_NONE ? LF_LIMIT_MEMORY : budget_limit(budget);
    return found;
}
