#include "search/layered/front.h"

#include "search/layered/reader.h"

enum {
    DEAD_SAMPLING = 64, /* one in this many is tested while testing does not pay */
    DEAD_SAMPLES = 128, /* or fewer, so that a large layer gives about this many */
    DEAD_EVIDENCE = 256,
    /* Testing pays if one in this many is dead. A test costs as much as many moves, but where it is
     * needed the dead positions multiply, and soon pass this share. */
    DEAD_WORTHWHILE = 3
};

static bool is_dead(const Front *front, FrontWorker *worker, const uint64_t *key) {
    if (!worker->facts || (hash_words(key, front->codec->words) & front->sample_mask) != 0)
        return false;
    codec_unpack(front->codec, key, worker->state);
    facts_derive(worker->facts, worker->state);
    bool dead = !facts_allow_goal(worker->facts);
    worker->tested++;
    worker->dead += dead;
    return dead;
}

/* Decided between layers, from totals, so that the threads cannot affect what is searched. */
void front_review_dead(Front *front, uint64_t tested, uint64_t dead) {
    front->tested += tested;
    front->dead += dead;
    if (front->tested >= (front->samples_dead ? DEAD_EVIDENCE / 8 : DEAD_EVIDENCE)) {
        front->samples_dead = front->dead * DEAD_WORTHWHILE < front->tested;
        front->tested = front->dead = 0;
    }
    uint64_t spacing = MAX(DEAD_SAMPLING, front->size / DEAD_SAMPLES);
    front->sample_mask = front->samples_dead ? bits_below(bit_length(spacing) - 1) : 0;
}

bool front_holds(const Front *front, const uint64_t *key, uint32_t depth) {
    size_t words = front->codec->words;
    key = mirrors_least(front->mirrors, key, front->workers[0].images, words);
    Reader reader;
    reader_open(&reader, front, 0, partition_of(key, words), depth);
    uint64_t holders = reader_seek(&reader, key);
    reader_close(&reader);
    return crew_sum(front->cellar->crew, &holders, 1) && holders > 0;
}

bool front_admits(Front *front, unsigned worker, const uint64_t *key, uint32_t depth) {
    const Pruner *pruner = &front->pruner;
    if (!pruner->admits)
        return true;
    codec_unpack(front->codec, key, front->workers[worker].state);
    return pruner->admits(pruner->context, worker, front->workers[worker].state, depth);
}

bool front_expand(Front *front, unsigned worker, const uint64_t *key, uint32_t depth) {
    FrontWorker *own = &front->workers[worker];
    if (front_admits(front, worker, key, depth) && !is_dead(front, own, key))
        return expander_expand(&own->expander, key);
    keyset_clear(&own->expander.ends);
    return true;
}

static bool hire_workers(Front *front) {
    const Space *space = front->space;
    Arena *arena = &front->arena;
    const PackedRules *rules = NULL;
    if (space->is_plain_rules)
        rules = pack_rules(arena, space->puzzle, front->codec);
    front->workers = ARENA_NEW(arena, FrontWorker, front_threads(front));
    for (unsigned i = 0; i < front_threads(front) && !arena->failed; i++) {
        FrontWorker *worker = &front->workers[i];
        worker->expander = (Expander){.space = space,
                                      .codec = front->codec,
                                      .rules = rules,
                                      .pruner = &front->pruner,
                                      .worker = i};
        worker->state = ARENA_NEW(arena, Value, space->width + 32);
        worker->images =
            ARENA_NEW(arena, uint64_t, mirrors_room(front->mirrors, front->codec->words) + 8);
        if (expander_init(&worker->expander, arena) && front->drops_dead)
            worker->facts = facts_new(arena, space->puzzle);
    }
    return !arena->failed;
}

bool front_init(Front *front) {
    Budget *budget = front->task->budget;
    front->arena = (Arena){.budget = budget};
    front->archive = (Archive){.cellar = front->cellar};
    return hire_workers(front);
}

void front_free(Front *front) {
    for (unsigned i = 0; front->workers && i < front_threads(front); i++) {
        expander_free(&front->workers[i].expander);
        for (unsigned partition = 0; partition < PARTITIONS; partition++)
            budget_free(front->task->budget, front->workers[i].outboxes[partition].records);
    }
    layer_store_free(front->store);
    budget_free(front->task->budget, front->screen);
    archive_free(&front->archive);
    arena_free(&front->arena);
}
