/* What a file asserts about a puzzle of moving pieces. */
#include "lang/movelist.h"
#include "lang/train_runs.h"
#include "study/checker.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char NO_SOLUTION[] = "there is no solution";

static bool has_solution(const Answer *answer) {
    return answer->has_moves || answer->has_line || answer->train_runs;
}

static const char *takes(Checker *checker, const char *subject, uint32_t length) {
    const char *unit = length_unit(checker->puzzle);
    return arena_format(checker->arena, "%s %u %.*s", subject, length,
                        (int)strlen(unit) - (length == 1), unit);
}

static const char *describe_shortest(Checker *checker, const Answer *answer) {
    if (answer->status == LF_IMPOSSIBLE)
        return NO_SOLUTION;
    if (answer->optimal)
        return takes(checker, "the shortest takes", answer->length);
    if (has_solution(answer))
        return takes(checker, "the best found takes", answer->length);
    return takes(checker, "a solution would take at least", answer->lower_bound);
}

static Finding check_length(Checker *checker, const char *digits) {
    const Answer *answer = checker_ask_best(checker);
    uint64_t stated = strtoull(digits, NULL, 10);
    Finding finding = {LF_VERDICT_UNDECIDED, describe_shortest(checker, answer)};
    if (answer->status == LF_IMPOSSIBLE)
        finding.verdict = LF_VERDICT_REFUTED;
    else if ((answer->optimal || has_solution(answer)) && answer->length < stated)
        finding.verdict = LF_VERDICT_BEATEN;
    else if (answer->optimal)
        finding.verdict = verdict_of(answer->length == stated);
    else if (answer->lower_bound > stated)
        finding = (Finding){LF_VERDICT_REFUTED,
                            takes(checker, "a solution would take at least", answer->lower_bound)};
    return finding;
}

static Finding check_impossible(Checker *checker) {
    const Answer *answer = checker_ask_best(checker);
    bool decided = answer->status != LF_UNKNOWN || has_solution(answer);
    return (Finding){decided ? verdict_of(answer->status == LF_IMPOSSIBLE) : LF_VERDICT_UNDECIDED,
                     describe_shortest(checker, answer)};
}

static Finding check_positions(Checker *checker, const char *digits) {
    const Answer *answer = checker_ask(checker, QUESTION_CENSUS);
    uint64_t stated = strtoull(digits, NULL, 10);
    bool finished = answer->status == LF_SOLVED;
    bool decided = finished || answer->positions > stated;
    return (Finding){decided ? verdict_of(answer->positions == stated) : LF_VERDICT_UNDECIDED,
                     arena_format(checker->arena, "%s%" PRIu64 " position%s can be reached",
                                  finished ? "" : "at least ", answer->positions,
                                  answer->positions == 1 ? "" : "s")};
}

static Finding check_solution(Checker *checker, const char *moves) {
    Replay replay = checker->puzzle->train
                        ? train_replay_text(checker->arena, checker->puzzle, moves).replay
                        : replay_text(checker->arena, checker->puzzle, moves);
    if (replay.status == LF_ERROR)
        checker->fault = replay.error.message;
    if (replay.status != LF_SOLVED)
        return (Finding){LF_VERDICT_REFUTED, replay.reason};
    return (Finding){LF_VERDICT_CONFIRMED,
                     takes(checker, replay.goal ? "it reaches a goal in" : "it is legal, and takes",
                           replay.game.length)};
}

Finding check_of_moves(Checker *checker, const Assertion *assertion) {
    switch (assertion->kind) {
    case ASSERT_LENGTH:
        return check_length(checker, assertion->text);
    case ASSERT_SOLUTIONS:
        return judge_count(checker, checker_ask(checker, QUESTION_COUNT), assertion->text,
                           checker->puzzle->all_solutions ? "solution" : "shortest solution");
    case ASSERT_POSITIONS:
        return check_positions(checker, assertion->text);
    case ASSERT_IMPOSSIBLE:
        return check_impossible(checker);
    case ASSERT_SOLUTION:
        return check_solution(checker, assertion->text);
    default:
        checker->fault = "only a route has a distance; did you mean `length`?";
        return (Finding){0};
    }
}
