/* By Burnside's lemma, the solutions up to symmetry are the mean number that a symmetry fixes. It
 * fixes a solution when it fixes each of its positions, and those are few, so the searches for them
 * are short however the whole count was come by. */
#include "study/symmetric.h"

#include "analysis/automorphisms.h"
#include "base/keyset.h"
#include "search/sequences.h"
#include "study/survey.h"

#include <string.h>

enum { MOST_SYMMETRIES = 10000, MOST_GOALS = 50000, MOST_GOAL_CELLS = 1 << 22 };

typedef struct {
    const Puzzle *puzzle;
    const Symmetries *symmetries;
    uint32_t g;
} Fixing;

const Symmetries *all_symmetries(const Task *task, Arena *arena, Answer *failure) {
    const Symmetries *symmetries = symmetries_of_start(arena, task->puzzle, MOST_SYMMETRIES);
    *failure = (Answer){0};
    if (!symmetries || budget_spent(task->budget))
        return NULL;
    if (symmetries->complete)
        return symmetries;
    failure->status = LF_ERROR;
    if (!can_find_automorphisms())
        failure->reason = "this build cannot count up to symmetry, as it was made without bliss";
    else if (symmetries->count == 1)
        failure->reason = "cannot count up to symmetry: the rules are too large, or the memory "
                          "allowed too small, for the symmetries to be found";
    else
        failure->reason = "cannot count up to symmetry: the puzzle has more than 10,000 symmetries";
    return NULL;
}

/* Conjugate symmetries fix equally many solutions. Gives the first of each class the size of the
 * class, and the others 0. NULL when the budget is out. */
static const uint32_t *weigh_classes(Arena *arena, const Symmetries *symmetries, uint32_t cells) {
    KeySet members = {.budget = arena->budget, .words = cells / 2 + 1};
    uint32_t *weights = ARENA_NEW(arena, uint32_t, symmetries->count);
    bool *placed = ARENA_NEW(arena, bool, symmetries->count);
    uint64_t *key = ARENA_NEW(arena, uint64_t, members.words);
    Cell *conjugate = ARENA_NEW(arena, Cell, cells);
    const Cell *const *maps = symmetries->cell_maps;
    bool going = !arena->failed;
    for (uint32_t g = 0; g < symmetries->count && going; g++)
        going = keyset_add(&members, memcpy(key, maps[g], cells * sizeof(Cell))) != NO_KEY;
    for (uint32_t g = 0; g < symmetries->count && going; g++) {
        if (placed[g])
            continue;
        for (uint32_t h = 0; h < symmetries->count; h++) {
            for (Cell cell = 0; cell < cells; cell++)
                conjugate[maps[h][cell]] = maps[h][maps[g][cell]];
            uint32_t member = keyset_find(&members, memcpy(key, conjugate, cells * sizeof(Cell)));
            weights[g] += !placed[member];
            placed[member] = true;
        }
        going = !budget_spent(arena->budget);
    }
    keyset_free(&members);
    return going ? weights : NULL;
}

static bool is_fixed(void *context, unsigned worker, const Value *state, uint32_t depth) {
    const Fixing *fixing = context;
    (void)worker;
    (void)depth;
    return symmetry_fixes(fixing->symmetries, fixing->g, fixing->puzzle, state);
}

/* Adds to `sum` the solutions that each symmetry but the identity fixes. */
static bool add_fixed_solutions(const Task *task, Survey *survey, const Symmetries *symmetries,
                                BigCount *sum) {
    const uint32_t *weights = weigh_classes(survey->arena, symmetries, task->puzzle->cell_count);
    Fixing fixing = {task->puzzle, symmetries, 0};
    LayeredPlan plan = survey_plain_plan(survey, task, true);
    plan.forward = plan.backward = (Pruner){.context = &fixing, .admits = is_fixed};
    plan.prunes_meetings = true;
    for (fixing.g = 1; weights && fixing.g < symmetries->count; fixing.g++) {
        uint64_t weight = weights[fixing.g];
        if (weight == 0)
            continue;
        Answer fixed = task->space->is_plain_rules ? layered_search(task, &plan)
                                                   : count_sequences(task, &plan.forward);
        if (budget_spent(task->budget) ||
            (fixed.status == LF_SOLVED &&
             !big_add_product(task->results, sum, fixed.solutions.limbs, fixed.solutions.length,
                              &weight, 1)))
            return false;
    }
    return weights != NULL;
}

static Answer reduce(const Task *task, Arena *arena, const Symmetries *of_start, Answer answer) {
    const Puzzle *puzzle = task->puzzle;
    Answer unfinished = {.lower_bound = answer.length};
    Survey survey;
    if (!survey_begin(&survey, arena, puzzle))
        return unfinished;
    /* No invariant thins this list, so that the group cannot depend on which shortcuts are on. */
    if (of_start->count > 1)
        survey.goals =
            list_goals(arena, puzzle, survey.facts,
                       MIN((uint32_t)MOST_GOALS, MOST_GOAL_CELLS / puzzle->cell_count + 1));
    const Symmetries *symmetries = symmetries_keeping_goal(arena, puzzle, of_start, &survey.goals);
    Task fixed = *task;
    fixed.results = arena;
    fixed.max_length = answer.length;
    fixed.space =
        space_of_rules(arena, puzzle, puzzle->rest == REST_MOST ? answer.resting : puzzle->rest);
    BigCount sum = {0};
    if (!symmetries || !fixed.space || budget_spent(task->budget) ||
        (symmetries->count > 1 && !add_fixed_solutions(&fixed, &survey, symmetries, &sum)) ||
        !big_add(task->results, &answer.solutions, sum.limbs, sum.length))
        return unfinished;
    if (big_divide(&answer.solutions, symmetries->count) != 0)
        return (Answer){.status = LF_ERROR,
                        .reason = "a fault in Leapfrog: the solutions do not fall into whole sets "
                                  "of mirror images; please report this"};
    answer.symmetry_count = symmetries->count;
    return answer;
}

Answer reduce_count_by_symmetry(const Task *task, Answer unreduced) {
    if (task->question != QUESTION_COUNT || unreduced.status != LF_SOLVED ||
        unreduced.symmetry_count > 0)
        return unreduced;
    Arena arena = {.budget = task->budget};
    Answer answer;
    const Symmetries *symmetries = all_symmetries(task, &arena, &answer);
    if (symmetries)
        answer = reduce(task, &arena, symmetries, unreduced);
    arena_free(&arena);
    return answer;
}
