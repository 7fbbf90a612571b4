/* The kinds "closed-set", "depths" and "two-ends", which list positions. */
#include "verify/listing.h"

#include "lang/movelist.h"
#include "verify/logic/backwards.h"

#include <string.h>

/* No solution leaves `rest` pieces undisturbed. */
static bool check_set(Checker *checker, const json_t *proof, const char *key, uint32_t rest,
                      uint32_t *count) {
    Listing listing;
    bool closed = listing_begin(&listing, checker, proof, checker->puzzle, rest) &&
                  listing_add(&listing, json_object_get(proof, key)) && listing_is_closed(&listing);
    *count = listing.keys.count;
    keyset_free(&listing.keys);
    return closed;
}

bool check_closed_set(Checker *checker, const json_t *proof) {
    uint32_t rest = checker->puzzle->rest == REST_MOST ? 0 : checker->puzzle->rest;
    uint32_t count = 0;
    if (!has_keys(checker, proof, "the proof", "cells pieces positions") ||
        !check_set(checker, proof, "positions", rest, &count))
        return false;
    checker->verdict.proved = PROVED_IMPOSSIBLE;
    checker->verdict.text = arena_format(checker->arena,
                                         "The puzzle has no solution: a set of %u position%s holds "
                                         "the start and no goal, and no move leads out of it.",
                                         (unsigned)count, plural(count));
    return true;
}

/* All that can be reached in fewer units than there are "depths" is listed, and is no goal. */
static bool check_near_end(Listing *near, Checker *checker, const json_t *proof, uint32_t rest) {
    return listing_begin(near, checker, proof, checker->puzzle, rest) &&
           listing_add_depths(near, json_object_get(proof, "depths")) &&
           listing_holds_all_near(near, near->packing.space->start, 1);
}

/* No solution that leaves `rest` pieces undisturbed is shorter than `length`. */
static bool check_labelling(Checker *checker, const json_t *proof, uint32_t rest, uint32_t length,
                            uint32_t *count) {
    if (json_array_size(json_object_get(proof, "depths")) != length)
        return REJECT(checker, "\"depths\" should have one list for each depth below the length");
    Listing near;
    bool holds = check_near_end(&near, checker, proof, rest);
    *count = near.keys.count;
    keyset_free(&near.keys);
    return holds;
}

bool check_solution(Checker *checker, const json_t *solution, uint32_t length, uint32_t rest) {
    const char *moves = read_text(checker, solution, "\"solution\"");
    if (!moves)
        return false;
    Replay replay = replay_text(checker->arena, checker->puzzle, moves);
    if (replay.status == LF_UNKNOWN)
        return REJECT_FOR_MEMORY(checker);
    if (replay.status == LF_ERROR)
        return REJECT(checker, "its solution cannot be read: %s", replay.error.message);
    if (replay.status != LF_SOLVED || !replay.goal)
        return REJECT(checker, "its solution %s",
                      replay.illegal_move ? "has an illegal move" : "does not end in a goal");
    if (replay.game.length != length)
        return REJECT(checker, "its solution has the length %u, not %u",
                      (unsigned)replay.game.length, (unsigned)length);
    return replay.game.resting >= rest ||
           REJECT(checker, "its solution leaves fewer than %u pieces at rest", (unsigned)rest);
}

/* `why` says what rules out anything shorter. */
static bool accept_optimum(Checker *checker, uint32_t length, uint32_t resting, const char *why) {
    const char *units = metric_name(checker->puzzle->metric);
    Text text = {.arena = checker->arena};
    if (checker->puzzle->rest == REST_MOST)
        text_format(&text, "At most %u piece%s can rest, and then a", (unsigned)resting,
                    plural(resting));
    else
        text_add(&text, "A");
    text_format(&text, " shortest solution takes exactly %u %.*s%s: ", (unsigned)length,
                (int)strlen(units) - 1, units, plural(length));
    if (!why)
        return REJECT_FOR_MEMORY(checker);
    if (length == 0)
        text_add(&text, "the start is a goal.");
    else
        text_format(&text, "the one given is legal, and %s.", why);
    checker->verdict = (Verdict){.proved = PROVED_SHORTEST,
                                 .length = length,
                                 .resting = resting,
                                 .text = text_string(&text)};
    return true;
}

bool check_depths(Checker *checker, const json_t *proof) {
    const Puzzle *puzzle = checker->puzzle;
    bool most = puzzle->rest == REST_MOST;
    int64_t length = 0;
    int64_t rest = puzzle->rest;
    uint32_t count = 0;
    if (!has_keys(checker, proof, "the proof",
                  most ? "length resting solution cells pieces depths with_more_resting"
                       : "length solution cells pieces depths") ||
        !read_number(checker, json_object_get(proof, "length"), "\"length\"", 0, INT32_MAX,
                     &length))
        return false;
    if (most && (!read_number(checker, json_object_get(proof, "resting"), "\"resting\"", 0,
                              puzzle->cell_count, &rest) ||
                 !check_set(checker, proof, "with_more_resting", (uint32_t)rest + 1, &count)))
        return false;
    if (!check_solution(checker, json_object_get(proof, "solution"), (uint32_t)length,
                        (uint32_t)rest) ||
        !check_labelling(checker, proof, (uint32_t)rest, (uint32_t)length, &count))
        return false;
    return accept_optimum(
        checker, (uint32_t)length, most ? (uint32_t)rest : 0,
        arena_format(checker->arena,
                     "all that can be reached in fewer lies among %u position%s with no goal",
                     (unsigned)count, plural(count)));
}

static bool are_apart(Checker *checker, const KeySet *near, const KeySet *far) {
    for (uint32_t i = 0; i < far->count; i++)
        if (keyset_find(near, keyset_key(far, i)) != NO_KEY)
            return REJECT(checker, "a position is listed from both ends");
    return true;
}

/* A solution of fewer than a + b - 1 units would pass through a position that is less than a units
 * from the start and less than b from a goal. */
bool check_two_ends(Checker *checker, const json_t *proof) {
    int64_t length = 0;
    if (!has_keys(checker, proof, "the proof", "length solution cells pieces depths to_go") ||
        !read_number(checker, json_object_get(proof, "length"), "\"length\"", 1, INT32_MAX,
                     &length))
        return false;
    const json_t *to_go = json_object_get(proof, "to_go");
    size_t near_depths = json_array_size(json_object_get(proof, "depths"));
    size_t far_depths = json_array_size(to_go);
    if (near_depths == 0 || far_depths == 0 || near_depths + far_depths != (size_t)length + 1)
        return REJECT(checker, "the lists from the two ends do not make up the length");
    const Backwards *backwards = run_backwards(checker->arena, checker->puzzle);
    if (!backwards)
        return checker->arena->failed ? REJECT_FOR_MEMORY(checker)
                                      : REJECT(checker, "the puzzle cannot be run backwards");
    Listing near = {0};
    Listing far = {0};
    bool holds = check_solution(checker, json_object_get(proof, "solution"), (uint32_t)length, 0) &&
                 check_near_end(&near, checker, proof, 0) &&
                 listing_begin(&far, checker, proof, &backwards->puzzle, 0) &&
                 listing_add_depths(&far, to_go) &&
                 listing_holds_all_near(&far, backwards->ends, backwards->end_count) &&
                 are_apart(checker, &near.keys, &far.keys);
    const char *why = arena_format(
        checker->arena,
        "no position is both within %zu of the start and within %zu of a goal (%zu are listed)",
        near_depths - 1, far_depths - 1, (size_t)near.keys.count + far.keys.count);
    keyset_free(&near.keys);
    keyset_free(&far.keys);
    return holds && accept_optimum(checker, (uint32_t)length, 0, why);
}
