#include "study/check.h"

#include "lang/movelist.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Study *study;
    Budget *budget;
    const Puzzle *puzzle;
    Arena *arena;
    bool asked[QUESTION_CENSUS + 1];
    Answer answers[QUESTION_CENSUS + 1];
    Checked checked;
    const char *fault; /* why the line in hand cannot be checked */
} Checker;

typedef struct {
    lf_verdict verdict;
    const char *found;
} Finding;

static const char NO_SOLUTION[] = "there is no solution";

static const Answer *ask(Checker *checker, Question question) {
    Answer *answer = &checker->answers[question];
    if (!checker->asked[question]) {
        checker->asked[question] = true;
        budget_restart(checker->budget);
        *answer = study_ask(checker->study, checker->puzzle, question, checker->arena);
        if (answer->status == LF_UNKNOWN)
            checker->checked.limit = answer->limit;
    }
    if (answer->status == LF_ERROR)
        checker->fault = answer->reason;
    return answer;
}

static bool is_skipped(const Checker *checker, const Assertion *assertion) {
    return assertion->is_slow && !checker->budget->options.slow;
}

/* A count also gives the length, so one that is needed anyway serves for both. */
static const Answer *ask_shortest(Checker *checker) {
    const Puzzle *puzzle = checker->puzzle;
    for (uint32_t i = 0; i < puzzle->assertion_count; i++) {
        if (puzzle->assertions[i].kind != ASSERT_SOLUTIONS ||
            is_skipped(checker, &puzzle->assertions[i]))
            continue;
        const Answer *counted = ask(checker, QUESTION_COUNT);
        if (counted->status != LF_UNKNOWN || counted->limit == LF_LIMIT_INTERRUPT)
            return counted;
    }
    return ask(checker, QUESTION_SOLVE);
}

static lf_verdict verdict_of(bool holds) {
    return holds ? LF_VERDICT_CONFIRMED : LF_VERDICT_REFUTED;
}

static const char *takes(Checker *checker, const char *subject, uint32_t length) {
    const char *unit = metric_name(checker->puzzle->metric);
    return arena_format(checker->arena, "%s %u %.*s", subject, length,
                        (int)strlen(unit) - (length == 1), unit);
}

static const char *describe_shortest(Checker *checker, const Answer *answer) {
    if (answer->status == LF_IMPOSSIBLE)
        return NO_SOLUTION;
    if (answer->optimal)
        return takes(checker, "the shortest takes", answer->length);
    if (answer->has_moves)
        return takes(checker, "the best found takes", answer->length);
    return takes(checker, "a solution would take at least", answer->lower_bound);
}

static Finding check_length(Checker *checker, const char *digits) {
    const Answer *answer = ask_shortest(checker);
    uint64_t stated = strtoull(digits, NULL, 10);
    Finding finding = {LF_VERDICT_UNDECIDED, describe_shortest(checker, answer)};
    if (answer->status == LF_IMPOSSIBLE)
        finding.verdict = LF_VERDICT_REFUTED;
    else if ((answer->optimal || answer->has_moves) && answer->length < stated)
        finding.verdict = LF_VERDICT_BEATEN;
    else if (answer->optimal)
        finding.verdict = verdict_of(answer->length == stated);
    else if (answer->lower_bound > stated)
        finding = (Finding){LF_VERDICT_REFUTED,
                            takes(checker, "a solution would take at least", answer->lower_bound)};
    return finding;
}

static Finding check_impossible(Checker *checker) {
    const Answer *answer = ask_shortest(checker);
    bool decided = answer->status != LF_UNKNOWN || answer->has_moves;
    return (Finding){decided ? verdict_of(answer->status == LF_IMPOSSIBLE) : LF_VERDICT_UNDECIDED,
                     describe_shortest(checker, answer)};
}

static Finding check_solutions(Checker *checker, const char *digits) {
    const Answer *answer = ask(checker, QUESTION_COUNT);
    const char *count = big_decimal(checker->arena, &answer->solutions);
    if (answer->status == LF_UNKNOWN || !count)
        return (Finding){LF_VERDICT_UNDECIDED, "the count was not finished"};
    Finding finding = {verdict_of(strcmp(count, digits) == 0), NO_SOLUTION};
    if (strcmp(count, "1") == 0)
        finding.found = "there is 1 shortest solution";
    else if (answer->status == LF_SOLVED)
        finding.found = arena_format(checker->arena, "there are %s shortest solutions", count);
    return finding;
}

static Finding check_positions(Checker *checker, const char *digits) {
    const Answer *answer = ask(checker, QUESTION_CENSUS);
    uint64_t stated = strtoull(digits, NULL, 10);
    bool finished = answer->status == LF_SOLVED;
    bool decided = finished || answer->positions > stated;
    return (Finding){decided ? verdict_of(answer->positions == stated) : LF_VERDICT_UNDECIDED,
                     arena_format(checker->arena, "%s%" PRIu64 " position%s can be reached",
                                  finished ? "" : "at least ", answer->positions,
                                  answer->positions == 1 ? "" : "s")};
}

static Finding check_solution(Checker *checker, const char *moves) {
    Replay replay = replay_text(checker->arena, checker->puzzle, moves);
    if (replay.status == LF_ERROR)
        checker->fault = replay.error.message;
    if (replay.status != LF_SOLVED)
        return (Finding){LF_VERDICT_REFUTED, replay.reason};
    return (Finding){LF_VERDICT_CONFIRMED,
                     takes(checker, replay.goal ? "it reaches a goal in" : "it is legal, and takes",
                           replay.game.length)};
}

static Finding check_assertion(Checker *checker, const Assertion *assertion) {
    if (is_skipped(checker, assertion))
        return (Finding){LF_VERDICT_SKIPPED, "it is slow; --slow checks it"};
    switch (assertion->kind) {
    case ASSERT_LENGTH:
        return check_length(checker, assertion->text);
    case ASSERT_SOLUTIONS:
        return check_solutions(checker, assertion->text);
    case ASSERT_POSITIONS:
        return check_positions(checker, assertion->text);
    case ASSERT_IMPOSSIBLE:
        return check_impossible(checker);
    case ASSERT_DISTANCE:
    case ASSERT_CLASSES:
        return (Finding){LF_VERDICT_UNDECIDED, "this version cannot check it"};
    case ASSERT_SOLUTION:
        break;
    }
    return check_solution(checker, assertion->text);
}

static const char *write_statement(Arena *arena, const Assertion *assertion) {
    static const char *const subjects[] = {[ASSERT_LENGTH] = "length",
                                           [ASSERT_SOLUTIONS] = "solutions",
                                           [ASSERT_POSITIONS] = "positions",
                                           [ASSERT_DISTANCE] = "distance",
                                           [ASSERT_CLASSES] = "classes"};
    const char *keyword = assertion->is_claim ? "claim" : "expect";
    if (assertion->kind == ASSERT_SOLUTION)
        return "solution";
    if (assertion->kind == ASSERT_IMPOSSIBLE)
        return arena_format(arena, "%s impossible", keyword);
    return arena_format(arena, "%s %s %s", keyword, subjects[assertion->kind], assertion->text);
}

static lf_status overall_status(const Checked *checked) {
    lf_status status = checked->limit == LF_LIMIT_INTERRUPT ? LF_UNKNOWN : LF_SOLVED;
    for (uint32_t i = 0; i < checked->count; i++) {
        const lf_check *check = &checked->checks[i];
        if (check->is_claim || check->verdict == LF_VERDICT_CONFIRMED ||
            check->verdict == LF_VERDICT_SKIPPED)
            continue;
        if (check->verdict != LF_VERDICT_UNDECIDED)
            return LF_FAILED;
        status = LF_UNKNOWN;
    }
    return status;
}

Checked check_puzzle(Study *study, Budget *budget, const Puzzle *puzzle, Arena *arena) {
    lf_check *checks = ARENA_NEW(arena, lf_check, puzzle->assertion_count);
    Checker checker = {.study = study,
                       .budget = budget,
                       .puzzle = puzzle,
                       .arena = arena,
                       .checked.checks = checks};
    for (uint32_t i = 0; i < puzzle->assertion_count && !arena->failed; i++) {
        const Assertion *assertion = &puzzle->assertions[i];
        Finding finding = check_assertion(&checker, assertion);
        if (checker.fault)
            return (Checked){.status = LF_ERROR,
                             .error = {.place = assertion->place, .message = checker.fault}};
        checks[checker.checked.count++] = (lf_check){.line = assertion->place.line,
                                                     .statement = write_statement(arena, assertion),
                                                     .is_claim = assertion->is_claim,
                                                     .verdict = finding.verdict,
                                                     .found = finding.found};
    }
    checker.checked.status = overall_status(&checker.checked);
    return checker.checked;
}
