/* A goal that counts on some cells only becomes several goals, one for each way to meet it. */
#include "lang/ground.h"

#include "lang/cases.h"

enum { MOST_GOAL_CASES = 4096, MOST_GOAL_WORK = 1 << 26 };

typedef struct {
    Arena *arena;
    const Goal *goal;
    uint32_t place; /* of a condition that the case may replace */
    LIST_OF(Goal) goals;
    uint32_t case_count;
} GoalSplit;

static bool take_goal(Splitter *splitter) {
    GoalSplit *split = splitter->context;
    Arena *arena = split->arena;
    Goal goal = *split->goal;
    Condition *conditions =
        arena_copy(arena, goal.conditions, goal.condition_count, sizeof *conditions);
    Cell *cells = ARENA_NEW(arena, Cell, splitter->depth);
    ValueSet *sets = ARENA_NEW(arena, ValueSet, splitter->depth);
    if (!conditions || !cells || !sets || ++split->case_count > MOST_GOAL_CASES)
        return false;
    uint32_t count = 0;
    for (uint32_t depth = 0; depth < splitter->depth; depth++) {
        uint32_t at = 0;
        cells[count] = splitter->asked[depth];
        while (cells[at] != cells[count])
            at++;
        if (at == count++)
            sets[at] = arena_copy(arena, splitter_known(splitter, cells[at]),
                                  splitter->puzzle->set_words, sizeof(uint64_t));
        else
            count--;
    }
    conditions[split->place] = (Condition){.kind = CONDITION_ALL,
                                           .cell_count = count,
                                           .set_count = count,
                                           .cells = cells,
                                           .sets = sets};
    goal.conditions = conditions;
    return !arena->failed && LIST_ADD(arena, split->goals, goal);
}

static bool split_goal(Reader *reader, const Syntax *syntax, const ConditionSyntax *written,
                       GoalSplit *split) {
    Bans bans = {0};
    for (uint32_t i = 0; i < split->goal->condition_count; i++) {
        ConditionSyntax ban = written[i];
        ban.begins_goal = ban.is_negated = true;
        if (ban.form != FORM_TALLY)
            continue;
        split->place = i;
        if (!bans_compile(reader, syntax, &ban, 1, &bans))
            return false;
    }
    if (bans.count == 0)
        return LIST_ADD(reader->arena, split->goals, *split->goal);
    Splitter splitter;
    if (!splitter_begin(&splitter, reader->arena, &syntax->puzzle))
        return false;
    splitter.bans = bans;
    splitter.take_case = take_goal;
    splitter.context = split;
    splitter.work_left = MOST_GOAL_WORK;
    uint32_t before = split->goals.count;
    if (!splitter_run(&splitter))
        return FAIL(reader, bans.at[0].span,
                    "there are too many ways to meet this count: in goals the limit is %d",
                    MOST_GOAL_CASES);
    return split->goals.count > before ||
           FAIL(reader, bans.at[0].span, "the goal can never hold: no position meets its counts");
}

bool ground_goal_tallies(Reader *reader, Syntax *syntax) {
    Puzzle *puzzle = &syntax->puzzle;
    GoalSplit split = {.arena = reader->arena};
    const ConditionSyntax *written = syntax->conditions.at;
    for (uint32_t i = 0; i < puzzle->goal_count; i++) {
        split.goal = &puzzle->goals[i];
        if (!split_goal(reader, syntax, written, &split))
            return false;
        written += split.goal->condition_count;
    }
    if (split.case_count > 0) {
        puzzle->goals = split.goals.at;
        puzzle->goal_count = split.goals.count;
    }
    return true;
}
