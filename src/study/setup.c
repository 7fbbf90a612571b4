#include "study/setup.h"

#include "lang/arrange.h"
#include "study/checker.h"

static const char *const none_found = "A complete search found none.";

static bool make_filler(Arena *arena, const Puzzle *puzzle, Filler *filler) {
    bool has_shapes = puzzle->setup->shape_count > 0;
    if (!(has_shapes ? filler_of_tiles : filler_of_pieces)(arena, puzzle, filler))
        return false;
    budget_explain(arena->budget, "cell by cell, with %u choices at each, %s", filler->choice_count,
                   has_shapes ? "remembering the cells ahead that are covered"
                              : "taking together the pieces that no condition tells apart");
    return true;
}

typedef struct Relay {
    SetupListener listener;
    Budget *budget;
    bool has_heard;
} Relay;

static bool pass_along(void *context, const Value *position) {
    Relay *relay = context;
    relay->has_heard = true;
    return relay->listener.hear(relay->listener.context, position) && !budget_spent(relay->budget);
}

Answer list_setups(Budget *budget, const Puzzle *puzzle, SetupListener listener) {
    Arena scratch = {.budget = budget};
    Relay relay = {listener, budget, false};
    SetupListener relayed = {pass_along, &relay};
    Value *position = ARENA_NEW(&scratch, Value, puzzle->cell_count);
    Filler filler;
    bool fine = puzzle->setup->lone_rectangle
                    ? rectangles_survey(&scratch, puzzle, &relayed, &(uint64_t){0})
                    : position && make_filler(&scratch, puzzle, &filler) &&
                          filler_list(budget, &filler, position, relayed);
    arena_free(&scratch);
    if (!fine || budget_limit(budget) != LF_LIMIT_NONE)
        return (Answer){0};
    return relay.has_heard ? (Answer){.status = LF_SOLVED}
                           : (Answer){.status = LF_IMPOSSIBLE, .reason = none_found};
}

static Answer count_all(Budget *budget, Arena *results, const Puzzle *puzzle) {
    Arena scratch = {.budget = budget};
    BigCount count = {0};
    Filler filler;
    uint64_t rectangles = 0;
    if (puzzle->setup->lone_rectangle)
        budget_explain(budget, "by top left corners and heights, since one rectangle is placed");
    bool fine = puzzle->setup->lone_rectangle
                    ? rectangles_survey(&scratch, puzzle, NULL, &rectangles) &&
                          big_add_small(results, &count, rectangles)
                    : make_filler(&scratch, puzzle, &filler) &&
                          filler_count(budget, &filler, results, &count);
    arena_free(&scratch);
    if (!fine)
        return (Answer){0};
    if (big_bit_length(&count) == 0)
        return (Answer){.status = LF_IMPOSSIBLE, .reason = none_found};
    return budget->options.symmetry ? count_setup_classes(budget, results, puzzle, count)
                                    : (Answer){.status = LF_SOLVED, .solutions = count};
}

typedef struct FirstFound {
    Arena *results;
    uint32_t cell_count;
    const Value *position;
} FirstFound;

static bool keep_first(void *context, const Value *position) {
    FirstFound *first = context;
    first->position = arena_copy(first->results, position, first->cell_count, sizeof *position);
    return false;
}

static Answer refusal(const char *reason) {
    return (Answer){.status = LF_ERROR, .reason = reason};
}

static Answer find_one(Budget *budget, Arena *results, const Puzzle *puzzle) {
    FirstFound first = {results, puzzle->cell_count, NULL};
    Answer answer = list_setups(budget, puzzle, (SetupListener){keep_first, &first});
    if (first.position && setup_judge(results, puzzle, first.position))
        return refusal("a fault in Leapfrog: the solution that it found breaks the rules; please "
                       "report this");
    answer.position = answer.status == LF_SOLVED ? first.position : NULL;
    return results->failed ? (Answer){0} : answer;
}

Answer ask_of_setup(Budget *budget, Arena *results, const Puzzle *puzzle, Question question) {
    if (question != QUESTION_SOLVE && question != QUESTION_COUNT)
        return refusal("nothing moves in this puzzle, so it has no census; `count` gives the "
                       "number of solutions");
    if (budget->options.engine != LF_ENGINE_AUTO)
        return refusal("that engine is for moving puzzles; `arrange` and `place` take only `auto`");
    return (question == QUESTION_COUNT ? count_all : find_one)(budget, results, puzzle);
}

static Finding check_position(Checker *checker, const char *words) {
    Diagnostic error = {0};
    const Value *position = setup_read_position(checker->arena, checker->puzzle, words, &error);
    checker->fault = error.message;
    if (!position)
        return (Finding){0};
    const char *fault = setup_judge(checker->arena, checker->puzzle, position);
    return (Finding){verdict_of(!fault), fault ? fault : "it meets every condition"};
}

Finding check_of_setup(Checker *checker, const Assertion *assertion) {
    if (assertion->kind == ASSERT_SOLUTION)
        return check_position(checker, assertion->text);
    if (assertion->kind == ASSERT_SOLUTIONS)
        return judge_count(checker, checker_ask(checker, QUESTION_COUNT), assertion->text,
                           setup_noun(checker->puzzle->setup));
    lf_status status = checker_ask_best(checker)->status;
    if (status == LF_UNKNOWN)
        return (Finding){LF_VERDICT_UNDECIDED, "the search was not finished"};
    return (Finding){verdict_of(status == LF_IMPOSSIBLE),
                     status == LF_IMPOSSIBLE ? "there is no solution" : "there is a solution"};
}
