#include "study/checker.h"

#include "lang/syntax.h"

#include <string.h>

const Answer *checker_ask(Checker *checker, Question question) {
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

const Answer *checker_ask_best(Checker *checker) {
    const Puzzle *puzzle = checker->puzzle;
    for (uint32_t i = 0; i < puzzle->assertion_count; i++) {
        if (puzzle->assertions[i].kind != ASSERT_SOLUTIONS ||
            is_skipped(checker, &puzzle->assertions[i]))
            continue;
        const Answer *counted = checker_ask(checker, QUESTION_COUNT);
        if (counted->status != LF_UNKNOWN || counted->limit == LF_LIMIT_INTERRUPT)
            return counted;
    }
    return checker_ask(checker, QUESTION_SOLVE);
}

Finding judge_count(Checker *checker, const Answer *answer, const char *digits, const char *noun) {
    const char *count = big_decimal(checker->arena, &answer->solutions);
    if (answer->status == LF_UNKNOWN || !count)
        return (Finding){LF_VERDICT_UNDECIDED, "the count was not finished"};
    Finding finding = {verdict_of(strcmp(count, digits) == 0), "there is no solution"};
    if (strcmp(count, "1") == 0)
        finding.found = arena_format(checker->arena, "there is 1 %s", noun);
    else if (answer->status == LF_SOLVED)
        finding.found = arena_format(checker->arena, "there are %s %ss", count, noun);
    return finding;
}

static Finding check_classes(Checker *checker, const char *digits) {
    Checker reduced = {.study = checker->study,
                       .budget = checker->budget,
                       .puzzle = checker->puzzle,
                       .arena = checker->arena,
                       .checked = checker->checked};
    checker->budget->options.symmetry = true;
    const Answer *answer = checker_ask(&reduced, QUESTION_COUNT);
    checker->budget->options.symmetry = false;
    checker->checked = reduced.checked;
    checker->fault = reduced.fault;
    return judge_count(checker, answer, digits, "essentially different solution");
}

static Finding check_assertion(Checker *checker, const Assertion *assertion) {
    if (is_skipped(checker, assertion))
        return (Finding){LF_VERDICT_SKIPPED, "it is slow; --slow checks it"};
    bool has_figure = assertion->kind != ASSERT_SOLUTION && assertion->kind != ASSERT_IMPOSSIBLE;
    if (has_figure && assertion->text[0] == '-')
        return (Finding){LF_VERDICT_REFUTED, "the figure cannot be negative"};
    if (assertion->kind == ASSERT_CLASSES)
        return check_classes(checker, assertion->text);
    if (checker->puzzle->setup)
        return check_of_setup(checker, assertion);
    if (checker->puzzle->chess)
        return check_of_chess(checker, assertion);
    return (checker->puzzle->tour ? check_of_tour : check_of_moves)(checker, assertion);
}

static const char *write_statement(Arena *arena, const Assertion *assertion) {
    const char *keyword = assertion->is_claim ? "claim" : "expect";
    if (assertion->kind == ASSERT_SOLUTION)
        return "solution";
    if (assertion->kind == ASSERT_IMPOSSIBLE)
        return arena_format(arena, "%s impossible", keyword);
    return arena_format(arena, "%s %s %s", keyword, assertion_word(assertion->kind),
                        assertion->text);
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
