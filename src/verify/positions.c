/* The kinds "closed-set" and "depths", which list positions. */
#include "verify/listing.h"

#include "lang/movelist.h"

#include <string.h>

/* No solution leaves `rest` pieces undisturbed. */
static bool check_set(Checker *checker, const json_t *proof, const char *key, uint32_t rest,
                      uint32_t *count) {
    Listing listing;
    bool closed = listing_begin(&listing, checker, proof, rest) &&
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

/* No solution that leaves `rest` pieces undisturbed is shorter than `length`. */
static bool check_labelling(Checker *checker, const json_t *proof, uint32_t rest, uint32_t length,
                            uint32_t *count) {
    const json_t *depths = json_object_get(proof, "depths");
    if (!json_is_array(depths) || json_array_size(depths) != length)
        return REJECT(checker, "\"depths\" should have one list for each depth below the length");
    uint32_t *ends = ARENA_NEW(checker->arena, uint32_t, length);
    if (!ends)
        return REJECT_FOR_MEMORY(checker);
    Listing listing;
    bool holds = listing_begin(&listing, checker, proof, rest);
    for (uint32_t depth = 0; holds && depth < length; depth++) {
        holds = listing_add(&listing, json_array_get(depths, depth));
        ends[depth] = listing.keys.count;
    }
    holds = holds && listing_bounds_length(&listing, ends, length);
    *count = listing.keys.count;
    keyset_free(&listing.keys);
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

static const char *describe_optimum(Checker *checker, uint32_t count) {
    const Verdict *verdict = &checker->verdict;
    const char *units = metric_name(checker->puzzle->metric);
    Text text = {.arena = checker->arena};
    if (checker->puzzle->rest == REST_MOST)
        text_format(&text, "At most %u piece%s can rest, and then a", (unsigned)verdict->resting,
                    plural(verdict->resting));
    else
        text_add(&text, "A");
    text_format(&text, " shortest solution takes exactly %u %.*s%s: ", (unsigned)verdict->length,
                (int)strlen(units) - 1, units, plural(verdict->length));
    if (verdict->length == 0)
        text_add(&text, "the start is a goal.");
    else
        text_format(&text,
                    "the one given is legal, and all that can be reached in fewer lies among %u "
                    "position%s with no goal.",
                    (unsigned)count, plural(count));
    return text_string(&text);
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
    checker->verdict = (Verdict){.proved = PROVED_SHORTEST,
                                 .length = (uint32_t)length,
                                 .resting = most ? (uint32_t)rest : 0};
    checker->verdict.text = describe_optimum(checker, count);
    return true;
}
