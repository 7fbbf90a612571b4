#include "search/layered/trace.h"

#include "search/layered/meeting.h"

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
        if (front->store->find(front->store, next, depth) != SIZE_MAX)
            return true;
    }
    return false;
}

static bool fill_chain(Tracer *tracer, Front *forward, const Front *backward, uint32_t length) {
    for (uint32_t at = forward->depth; at > 0; at--) {
        const uint64_t *key = link_at(tracer, at);
        uint64_t *before = link_at(tracer, at - 1);
        if (!(tracer->behind.space
                  ? step_into(tracer, &tracer->behind, key, forward, at - 1, before)
                  : scan_for_parent(forward, at - 1, key, before)))
            return false;
    }
    for (uint32_t at = forward->depth; backward && at < length; at++)
        if (!step_into(tracer, &tracer->ahead, link_at(tracer, at), backward, length - at - 1,
                       link_at(tracer, at + 1)))
            return false;
    return true;
}

static bool follow_chain(Tracer *tracer, const Task *task, uint32_t length, Answer *answer) {
    Units *units = &tracer->ahead;
    Move *moves = NULL;
    size_t capacity = 0;
    for (uint32_t at = 0; at < length; at++) {
        codec_unpack(tracer->codec, link_at(tracer, at), tracer->state);
        if (!units_expand(units, tracer->state))
            return false;
        codec_unpack(tracer->codec, link_at(tracer, at + 1), tracer->state);
        state_to_key(units->space, tracer->state, units->key);
        if (!units_append_moves(units, keyset_find(&units->ends, units->key), task->results, &moves,
                                &answer->move_count, &capacity))
            return false;
    }
    answer->moves = moves;
    answer->has_moves = true;
    return true;
}

bool trace_solution(Front *forward, const Front *backward, const Space *reversed,
                    const uint64_t *meeting, Answer *answer) {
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
