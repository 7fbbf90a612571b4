#include "search/layered/front.h"

#include <string.h>

enum {
    STATES_PER_PIECE = 256,
    PIECES_PER_WORKER = 128, /* in a round, after which the outboxes are emptied */
    DEAD_SAMPLING = 64,      /* one in this many is tested while testing does not pay */
    DEAD_SAMPLES = 128,      /* or fewer, so that a large layer gives about this many */
    DEAD_EVIDENCE = 256,
    /* Testing pays if one in this many is dead. A test costs as much as many moves, but where it is
     * needed the dead positions multiply, and soon pass this share. */
    DEAD_WORTHWHILE = 3
};

typedef struct {
    unsigned partition;
    size_t first, end;
} Piece;

typedef struct {
    Front *front;
    uint32_t next_limbs;
    Piece *pieces;
} Round;

static unsigned thread_count(const Front *front) {
    return front->task->budget->options.threads;
}

ALWAYS_INLINE bool post(Front *front, FrontWorker *worker, const uint64_t *key, size_t words,
                        const uint64_t *count, uint32_t next_limbs) {
    key = mirrors_least(front->mirrors, key, worker->images, words);
    Outbox *outbox = &worker->outboxes[partition_of(key, words)];
    size_t needed = outbox->words + words + next_limbs;
    if (needed > outbox->capacity && !budget_reserve(front->task->budget, &outbox->records,
                                                     &outbox->capacity, needed, sizeof *key))
        return false;
    uint64_t *record = outbox->records + outbox->words;
    outbox->words = needed;
    key_copy(record, key, words);
    for (uint32_t i = 0; i < next_limbs; i++)
        record[words + i] = i < front->limbs ? count[i] : 0;
    return true;
}

static void deliver(void *argument, size_t partition, unsigned worker) {
    (void)worker;
    const Round *round = argument;
    Front *front = round->front;
    for (unsigned sender = 0; sender < thread_count(front); sender++) {
        Outbox *outbox = &front->workers[sender].outboxes[partition];
        if (outbox->words > 0 &&
            !front->store->add(front->store, (unsigned)partition, outbox->records,
                               outbox->words / (front->codec->words + round->next_limbs)))
            return;
        outbox->words = 0;
    }
}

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
static void review_dead_testing(Front *front) {
    for (unsigned i = 0; i < thread_count(front); i++) {
        front->tested += front->workers[i].tested;
        front->dead += front->workers[i].dead;
        front->workers[i].tested = front->workers[i].dead = 0;
    }
    if (front->tested >= (front->samples_dead ? DEAD_EVIDENCE / 8 : DEAD_EVIDENCE)) {
        front->samples_dead = front->dead * DEAD_WORTHWHILE < front->tested;
        front->tested = front->dead = 0;
    }
    uint64_t spacing = MAX(DEAD_SAMPLING, front->size / DEAD_SAMPLES);
    front->sample_mask = front->samples_dead ? bits_below(bit_length(spacing) - 1) : 0;
}

bool front_holds(const Front *front, const uint64_t *key, uint32_t depth) {
    key = mirrors_least(front->mirrors, key, front->workers[0].images, front->codec->words);
    return front->store->find(front->store, key, depth) != SIZE_MAX;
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

ALWAYS_INLINE void expand_keys(const Round *round, Piece piece, unsigned worker, size_t words) {
    Front *front = round->front;
    Slice slice = front->store->read(front->store, piece.partition, front->depth);
    FrontWorker *own = &front->workers[worker];
    const KeySet *ends = &own->expander.ends;
    for (size_t i = piece.first; i < piece.end; i++) {
        if (!front_expand(front, worker, slice.keys + i * words, front->depth))
            return;
        const uint64_t *count = front->limbs > 0 ? slice.counts + i * front->limbs : NULL;
        for (uint32_t end = 0; end < ends->count; end++)
            if (!post(front, own, ends->keys + end * words, words, count, round->next_limbs))
                return;
    }
}

static void expand_piece(void *argument, size_t index, unsigned worker) {
    const Round *round = argument;
    size_t words = round->front->codec->words;
    if (words == 1)
        expand_keys(round, round->pieces[index], worker, 1);
    else if (words == 2)
        expand_keys(round, round->pieces[index], worker, 2);
    else
        expand_keys(round, round->pieces[index], worker, words);
}

/* No count in the next layer can pass the sum of this layer's counts, times the size of an orbit.
 */
static uint32_t limbs_for_next_layer(const Front *front) {
    if (front->limbs == 0)
        return 0;
    uint64_t top = 0;
    for (unsigned partition = 0; partition < PARTITIONS; partition++) {
        Slice slice = front->store->read(front->store, partition, front->depth);
        for (size_t i = 1; i <= slice.size; i++)
            top |= slice.counts[i * front->limbs - 1];
    }
    return front->limbs +
           (bit_length(top) + bit_length(front->size) + bit_length(front->mirrors->count) > 64);
}

static void forget_partition(void *argument, size_t partition, unsigned worker) {
    (void)worker;
    Front *front = argument;
    front->store->forget(front->store, (unsigned)partition, front->depth - 1);
}

static void measure_layer(Front *front) {
    front->size = 0;
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        front->size += front->store->read(front->store, partition, front->depth).size;
    front->total += front->size;
}

static bool run_round(Round *round, size_t piece_count) {
    Front *front = round->front;
    Budget *budget = front->task->budget;
    bool parallel = front->size >= PARALLEL_LAYER;
    budget_report(budget, "searching", front->depth, front->total);
    return budget_for_each(budget, parallel, piece_count, expand_piece, round) &&
           budget_for_each(budget, parallel, PARTITIONS, deliver, round);
}

static bool run_rounds(Round *round, size_t most_pieces) {
    const Front *front = round->front;
    size_t count = 0;
    for (unsigned partition = 0; partition < PARTITIONS; partition++) {
        size_t size = front->store->read(front->store, partition, front->depth).size;
        for (size_t first = 0; first < size; first += STATES_PER_PIECE) {
            round->pieces[count++] = (Piece){partition, first, MIN(size, first + STATES_PER_PIECE)};
            if (count == most_pieces && !run_round(round, count))
                return false;
            count %= most_pieces;
        }
    }
    return run_round(round, count);
}

bool front_advance(Front *front) {
    Budget *budget = front->task->budget;
    if (front->forgets && front->depth > 1 &&
        !budget_for_each(budget, front->size >= PARALLEL_LAYER, PARTITIONS, forget_partition,
                         front))
        return false;
    size_t most_pieces = (size_t)PIECES_PER_WORKER * thread_count(front);
    Round round = {front, limbs_for_next_layer(front),
                   budget_alloc(budget, most_pieces, sizeof(Piece))};
    front->store->open_layer(front->store, round.next_limbs);
    bool done = round.pieces && run_rounds(&round, most_pieces);
    budget_free(budget, round.pieces);
    if (!done)
        return false;
    front->depth++;
    front->limbs = round.next_limbs;
    measure_layer(front);
    review_dead_testing(front);
    return true;
}

static bool hire_workers(Front *front) {
    const Space *space = front->space;
    Arena *arena = &front->arena;
    const PackedRules *rules = NULL;
    if (space->is_plain_rules)
        rules = pack_rules(arena, space->puzzle, front->codec);
    front->workers = ARENA_NEW(arena, FrontWorker, thread_count(front));
    for (unsigned i = 0; i < thread_count(front) && !arena->failed; i++) {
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

bool front_begin(Front *front, const Value *states, uint32_t count) {
    static const uint64_t ONE_WAY = 1;
    Budget *budget = front->task->budget;
    front->arena = (Arena){.budget = budget};
    front->limbs = front->task->question == QUESTION_COUNT;
    front->store = store_in_memory(budget, front->codec->words);
    if (!front->store || !hire_workers(front))
        return false;
    front->store->open_layer(front->store, front->limbs);
    uint64_t *key = front->workers[0].expander.key;
    for (uint32_t i = 0; i < count; i++) {
        codec_pack(front->codec, states + (size_t)i * front->space->width, key);
        if (!post(front, &front->workers[0], key, front->codec->words, &ONE_WAY, front->limbs))
            return false;
    }
    Round round = {.front = front, .next_limbs = front->limbs};
    if (!budget_for_each(budget, false, PARTITIONS, deliver, &round))
        return false;
    measure_layer(front);
    return true;
}

void front_free(Front *front) {
    for (unsigned i = 0; front->workers && i < thread_count(front); i++) {
        expander_free(&front->workers[i].expander);
        for (unsigned partition = 0; partition < PARTITIONS; partition++)
            budget_free(front->task->budget, front->workers[i].outboxes[partition].records);
    }
    if (front->store)
        front->store->free(front->store);
    arena_free(&front->arena);
}
