#include "search/layered/trace.h"

#include "search/layered/meeting.h"
#include "search/layered/spill.h"

typedef struct {
    Arena arena;
    const Codec *codec;
    uint64_t *chain; /* the solution's keys, one after each unit */
    Value *state;
    Units ahead, behind;
} Tracer;

static uint64_t *link_at(const Tracer *tracer, uint32_t index) {
    return tracer->chain + (size_t)index * tracer->codec->words;
}

/* Expands `key`, and finds the first end that the front holds at `depth`. Writes its key. */
static bool step_into(Tracer *tracer, Units *units, const uint64_t *key, const Front *front,
                      uint32_t depth, uint64_t *next) {
    codec_unpack(tracer->codec, key, tracer->state);
    if (!units_expand(units, tracer->state))
        return false;
    for (uint32_t end = 0; end < units->ends.count; end++) {
        key_to_state(units->space, keyset_key(&units->ends, end), tracer->state);
        codec_pack(tracer->codec, tracer->state, next);
        if (front_holds(front, next, depth))
            return true;
    }
    return false;
}

/* Expands `key` forwards, and returns the number of the end that is `next`, or NO_KEY. */
static uint32_t find_unit(Tracer *tracer, const uint64_t *key, const uint64_t *next) {
    Units *units = &tracer->ahead;
    codec_unpack(tracer->codec, key, tracer->state);
    if (!units_expand(units, tracer->state))
        return NO_KEY;
    codec_unpack(tracer->codec, next, tracer->state);
    state_to_key(units->space, tracer->state, units->key);
    return keyset_find(&units->ends, units->key);
}

/* The stored parent may lead only to an image of `key`. Then one of its own images leads to `key`.
 */
static bool search_for_parent(Tracer *tracer, Front *front, uint32_t depth, const uint64_t *key,
                              uint64_t *parent) {
    size_t words = tracer->codec->words;
    uint64_t *images = front->workers[0].images;
    if (!scan_for_parent(front, depth, key, parent))
        return false;
    mirrors_reflect(front->mirrors, parent, images, words);
    for (uint32_t image = 0; find_unit(tracer, parent, key) == NO_KEY; image++) {
        if (image == front->mirrors->count)
            return false;
        key_copy(parent, images + image * words, words);
    }
    return true;
}

static bool fill_chain(Tracer *tracer, Front *forward, Front *backward, uint32_t length) {
    for (uint32_t at = forward->depth; at > 0; at--) {
        const uint64_t *key = link_at(tracer, at);
        uint64_t *before = link_at(tracer, at - 1);
        if (!spill_recall(forward, at - 1) ||
            !(tracer->behind.space
                  ? step_into(tracer, &tracer->behind, key, forward, at - 1, before)
                  : search_for_parent(tracer, forward, at - 1, key, before)))
            return false;
    }
    spill_release(forward);
    for (uint32_t at = forward->depth; backward && at < length; at++)
        if (!spill_recall(backward, length - at - 1) ||
            !step_into(tracer, &tracer->ahead, link_at(tracer, at), backward, length - at - 1,
                       link_at(tracer, at + 1)))
            return false;
    if (backward)
        spill_release(backward);
    return true;
}

static bool follow_chain(Tracer *tracer, const Task *task, uint32_t length, Answer *answer) {
    Units *units = &tracer->ahead;
    Move *moves = NULL;
    size_t capacity = 0;
    for (uint32_t at = 0; at < length; at++) {
        uint32_t end = find_unit(tracer, link_at(tracer, at), link_at(tracer, at + 1));
        if (end == NO_KEY ||
            !units_append_moves(units, end, task->results, &moves, &answer->move_count, &capacity))
            return false;
    }
    answer->moves = moves;
    answer->has_moves = true;
    return true;
}

bool trace_solution(Front *forward, Front *backward, const Space *reversed, const uint64_t *meeting,
                    Answer *answer) {
    uint32_t length = forward->depth + (backward ? backward->depth : 0);
    Tracer tracer = {.arena = {.budget = forward->task->budget}, .codec = forward->codec};
    tracer.chain = ARENA_NEW(&tracer.arena, uint64_t, ((size_t)length + 1) * tracer.codec->words);
    tracer.state = ARENA_NEW(&tracer.arena, Value, forward->space->width);
    bool traced = units_init(&tracer.ahead, &tracer.arena, forward->space) &&
                  (!reversed || units_init(&tracer.behind, &tracer.arena, reversed));
    if (traced) {
        key_copy(link_at(&tracer, forward->depth), meeting, tracer.codec->words);
        traced = fill_chain(&tracer, forward, backward, length) &&
                 follow_chain(&tracer, forward->task, length, answer);
    }
    units_free(&tracer.ahead);
    units_free(&tracer.behind);
    arena_free(&tracer.arena);
    return traced;
}
