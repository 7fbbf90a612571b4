/* What a file asserts about a tour or a route. */
#include "lang/itinerary.h"
#include "study/checker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char NONE[] = "there is none";

static bool is_cover(const Checker *checker) {
    return checker->puzzle->tour->aim == AIM_COVER;
}

/* The count of a tour comes with no example. */
static const Answer *ask_for_one(Checker *checker) {
    return is_cover(checker) ? checker_ask(checker, QUESTION_SOLVE) : checker_ask_best(checker);
}

static Finding without_example(const Answer *answer) {
    return answer->status == LF_IMPOSSIBLE ? (Finding){LF_VERDICT_REFUTED, NONE}
                                           : (Finding){LF_VERDICT_UNDECIDED, "none was found"};
}

/* `excess` has the sign of what was found less what was stated. */
static lf_verdict verdict_on_longest(const Answer *answer, double excess) {
    if (excess > 0)
        return LF_VERDICT_BEATEN;
    return answer->optimal ? verdict_of(excess == 0) : LF_VERDICT_UNDECIDED;
}

static const char *subject(const Checker *checker, const Answer *answer) {
    return is_cover(checker) ? "it" : answer->optimal ? "the longest" : "the best found";
}

static Finding check_length(Checker *checker, const char *digits) {
    const Answer *answer = ask_for_one(checker);
    if (answer->itinerary.count == 0)
        return without_example(answer);
    uint32_t moves = itinerary_moves(checker->puzzle->tour, answer->itinerary);
    double excess = moves - strtod(digits, NULL);
    bool seeks_moves = checker->puzzle->tour->aim == AIM_MOST_MOVES;
    return (Finding){seeks_moves                            ? verdict_on_longest(answer, excess)
                     : is_cover(checker) || answer->optimal ? verdict_of(excess == 0)
                                                            : LF_VERDICT_UNDECIDED,
                     arena_format(checker->arena, "%s takes %u move%s", subject(checker, answer),
                                  moves, moves == 1 ? "" : "s")};
}

/* The value of a sum in route_distance's form. */
static double roughly(const char *sum) {
    static const char ROOT[] = "sqrt";
    double total = 0;
    for (char *at = (char *)sum; *at; at += strspn(at, " +")) {
        double term = *at == ROOT[0] ? 1 : strtod(at, &at);
        at += strspn(at, " ");
        total += *at == ROOT[0] ? term * sqrt(strtod(at + strlen(ROOT), &at)) : term;
    }
    return total;
}

static Finding check_distance(Checker *checker, const char *stated) {
    const Tour *tour = checker->puzzle->tour;
    if (tour->aim != AIM_MOST_DISTANCE) {
        checker->fault = "only a route with `longest distance` has a distance to check";
        return (Finding){0};
    }
    const Answer *answer = ask_for_one(checker);
    if (answer->itinerary.count == 0)
        return without_example(answer);
    double value = 0;
    const char *found = route_distance(checker->arena, checker->puzzle, answer->itinerary.routes[0],
                                       tour->strands[0].closed, &value);
    if (!found)
        return (Finding){0};
    /* The forms settle equality; the values only choose between "beaten" and "refuted". */
    double excess = strcmp(found, stated) == 0 ? 0 : value > roughly(stated) ? 1 : -1;
    return (Finding){
        verdict_on_longest(answer, excess),
        arena_format(checker->arena, "%s measures %s", subject(checker, answer), found)};
}

static Finding check_impossible(Checker *checker) {
    const Answer *answer = ask_for_one(checker);
    if (answer->itinerary.count > 0)
        return (Finding){LF_VERDICT_REFUTED, "there is one"};
    Finding finding = without_example(answer);
    if (answer->status == LF_IMPOSSIBLE)
        finding.verdict = LF_VERDICT_CONFIRMED;
    return finding;
}

static Finding check_solution(Checker *checker, const char *cells) {
    ItineraryRead read = read_itinerary(checker->arena, checker->puzzle, cells);
    if (!read.is_read) {
        checker->fault = read.error.message;
        return (Finding){0};
    }
    TourFault fault = judge_itinerary(checker->arena, checker->puzzle, read.itinerary);
    if (fault.reason)
        return (Finding){LF_VERDICT_REFUTED, fault.reason};
    return (Finding){LF_VERDICT_CONFIRMED,
                     arena_format(checker->arena, "it is legal, and takes %u moves",
                                  itinerary_moves(checker->puzzle->tour, read.itinerary))};
}

Finding check_of_tour(Checker *checker, const Assertion *assertion) {
    switch (assertion->kind) {
    case ASSERT_LENGTH:
        return check_length(checker, assertion->text);
    case ASSERT_DISTANCE:
        return check_distance(checker, assertion->text);
    case ASSERT_SOLUTIONS:
        return judge_count(checker, checker_ask(checker, QUESTION_COUNT), assertion->text,
                           is_cover(checker) ? "solution" : "longest route");
    case ASSERT_IMPOSSIBLE:
        return check_impossible(checker);
    case ASSERT_SOLUTION:
        return check_solution(checker, assertion->text);
    default:
        checker->fault = "a tour has no positions to count; did you mean `solutions`?";
        return (Finding){0};
    }
}
