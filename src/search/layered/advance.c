#include "search/layered/advance.h"

#include "search/layered/feed.h"
#include "search/layered/post.h"

enum { LIKELY_BRANCHES = 8, LEAST_PILE = 256, MOST_PILE = 1 << 30 };

typedef struct {
    Front *front;
    uint32_t depth, limbs; /* of the layer that is being made */
    Pile *piles;           /* NULL unless it is made on disk */
    Mail mail;
} Making;

static void deliver(void *argument, size_t partition, unsigned worker) {
    const Making *making = argument;
    Front *front = making->front;
    for (unsigned sender = 0; sender < front_threads(front); sender++) {
        Outbox *outbox = &front->workers[sender].outboxes[partition];
        if (outbox->words == 0)
            continue;
        size_t count = outbox->words / (front->codec->words + making->limbs);
        outbox->words = 0;
        if (front->screen)
            count = screen_records(front->screen, worker, (unsigned)partition, outbox->records,
                                   count, front->codec->words + making->limbs);
        if (!(making->piles ? pile_add(&making->piles[partition], (Desk){front->cellar, worker},
                                       outbox->records, count)
                            : layer_store_add(front->store, (unsigned)partition, making->depth,
                                              outbox->records, count, making->limbs)))
            return;
    }
}

/* The store may not grow into the room that sending and saving need. */
static void deliver_all(Making *making) {
    const Front *front = making->front;
    const Cellar *cellar = front->cellar;
    size_t spare = making->piles ? 0 : cellar_spare(cellar);
    if (!budget_charge(cellar->budget, spare))
        return;
    budget_for_each(cellar->budget, front->size >= PARALLEL_LAYER, PARTITIONS, deliver, making);
    budget_refund(cellar->budget, spare);
}

static bool store_overflowed(const Making *making) {
    return !making->piles && cellar_overflowed(making->front->cellar);
}

/* Whether it has read more for this layer than making the layer on disk would. If so, it is a good
 * while before the next is tried. */
static bool screen_has_failed(Front *front) {
    if (!front->screen || front->screen->scanned <= 2 * front->total / front->cellar->crew->size)
        return false;
    front->screens_from = front->depth + front->depth / 4 + 2;
    return true;
}

/* A rank that overflows still makes the crew's calls, so that all can turn to the disk together. */
static Advance run_rounds(Making *making, Feed *feed) {
    enum { BUSY, OVERFLOWED, VOTES };
    Front *front = making->front;
    for (;;) {
        uint64_t votes[VOTES] = {0};
        budget_report(front->task->budget, "searching", front->depth, front->total);
        if (!feed_round(feed)) {
            votes[OVERFLOWED] = store_overflowed(making);
            post_clear(front);
        }
        if (post_exchange(front, &making->mail))
            deliver_all(making);
        votes[OVERFLOWED] |= store_overflowed(making);
        votes[BUSY] = feed_has_more(feed);
        votes[OVERFLOWED] |= votes[BUSY] && screen_has_failed(front);
        if (!crew_sum(front->cellar->crew, votes, VOTES))
            return ADVANCE_STOPPED;
        if (votes[OVERFLOWED] > 0 || votes[BUSY] == 0)
            return votes[OVERFLOWED] > 0 ? ADVANCE_OVERFLOWED : ADVANCE_DONE;
    }
}

static Advance expand_layer(Making *making) {
    Feed feed;
    Advance advance = feed_begin(&feed, making->front, making->limbs) ? run_rounds(making, &feed)
                                                                      : ADVANCE_STOPPED;
    feed_end(&feed);
    post_free_mail(making->front, &making->mail);
    if (advance != ADVANCE_DONE)
        post_clear(making->front);
    return advance;
}

static void forget_partition(void *argument, size_t partition, unsigned worker) {
    (void)worker;
    Front *front = argument;
    layer_store_forget(front->store, (unsigned)partition, front->depth - 1);
}

static Advance make_in_memory(Making *making) {
    Front *front = making->front;
    if (front->screen)
        front->screen->scanned = 0;
    if (front->forgets && front->depth > 1 &&
        !budget_for_each(front->task->budget, front->size >= PARALLEL_LAYER, PARTITIONS,
                         forget_partition, front))
        return ADVANCE_STOPPED;
    return expand_layer(making);
}

/* The piles have most of the memory. Each worker needs as much as one of them to sort it. */
static size_t pile_capacity(const Making *making) {
    const Front *front = making->front;
    const Cellar *cellar = front->cellar;
    size_t room = budget_room(cellar->budget);
    size_t shares = PARTITIONS / cellar->crew->size + 1 + front_threads(front);
    size_t bytes = (room - MIN(room, cellar_spare(cellar))) / 4 * 3 / shares;
    uint64_t likely = MIN(MOST_PILE, front->size / PARTITIONS * LIKELY_BRANCHES + LEAST_PILE);
    return (size_t)MIN(likely, bytes / sizeof(uint64_t) / (cellar->words + making->limbs) + 1);
}

static Advance make_on_disk(Making *making) {
    Front *front = making->front;
    Journal *journal = front->cellar->journal;
    Pile piles[PARTITIONS];
    Pack scratch;
    journal_begin_pack(journal, &scratch);
    Pile empty = {.scratch = &scratch, .extra = making->limbs, .capacity = pile_capacity(making)};
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        piles[partition] = empty;
    making->piles = piles;
    bool done = expand_layer(making) == ADVANCE_DONE &&
                archive_add_layer(&front->archive, piles, front_first_needed(front));
    making->piles = NULL;
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        pile_free(&piles[partition], front->task->budget);
    journal_discard(journal, scratch.number);
    if (done && front->forgets)
        archive_forget(&front->archive, front->depth);
    return done ? ADVANCE_DONE : ADVANCE_STOPPED;
}

typedef struct {
    const Front *front;
    _Atomic uint64_t top; /* the bits that are set in any count's last limb */
} Gauge;

static void gauge_partition(void *argument, size_t partition, unsigned worker) {
    Gauge *gauge = argument;
    const Front *front = gauge->front;
    uint64_t top = 0;
    Reader reader;
    reader_open(&reader, front, worker, (unsigned)partition, front->depth);
    while (reader_next(&reader))
        top |= reader.count[front->limbs - 1];
    reader_close(&reader);
    atomic_fetch_or(&gauge->top, top);
}

/* No count in the next layer can pass the sum of this layer's counts, times the size of an orbit.
 */
static bool widen_counts(Making *making) {
    const Front *front = making->front;
    if (front->limbs == 0)
        return true;
    Gauge gauge = {.front = front};
    budget_for_each(front->task->budget, !front->store, PARTITIONS, gauge_partition, &gauge);
    uint64_t votes =
        bit_length(gauge.top) + bit_length(front->size) + bit_length(front->mirrors->count) > 64;
    bool agreed = crew_sum(front->cellar->crew, &votes, 1);
    making->limbs += votes > 0;
    return agreed;
}

static bool finish_layer(const Making *making) {
    enum { SIZE, TESTED, DEAD, FIGURES };
    Front *front = making->front;
    uint64_t figures[FIGURES] = {0};
    for (unsigned partition = 0; front->store && partition < PARTITIONS; partition++)
        figures[SIZE] += layer_store_read(front->store, partition, making->depth).size;
    for (unsigned i = 0; i < front_threads(front); i++) {
        figures[TESTED] += front->workers[i].tested;
        figures[DEAD] += front->workers[i].dead;
    }
    if (!crew_sum(front->cellar->crew, figures, FIGURES))
        return false;
    front->depth = making->depth;
    front->held_end = making->depth + 1;
    front->limbs = making->limbs;
    front->size_before = front->size;
    front->size =
        front->store ? figures[SIZE] : volume_size(archive_volume(&front->archive, front->depth));
    front->total += front->size;
    front_review_dead(front, figures[TESTED], figures[DEAD]);
    return true;
}

Advance advance_front(Front *front) {
    Making making = {.front = front, .depth = front->depth + 1, .limbs = front->limbs};
    if (!widen_counts(&making))
        return ADVANCE_STOPPED;
    Advance advance = front->store ? make_in_memory(&making) : make_on_disk(&making);
    return advance == ADVANCE_DONE && !finish_layer(&making) ? ADVANCE_STOPPED : advance;
}

bool advance_to_start(Front *front, const Value *states, uint32_t count) {
    static const uint64_t ONE_WAY = 1;
    Budget *budget = front->task->budget;
    FrontWorker *worker = &front->workers[0];
    uint64_t *key = worker->expander.key;
    front->limbs = front->task->question == QUESTION_COUNT;
    front->store = layer_store_new(budget, front->codec->words);
    for (uint32_t i = 0; i < count; i++) {
        codec_pack(front->codec, states + (size_t)i * front->space->width, key);
        if (!post_key(front, worker, key, front->codec->words, &ONE_WAY, front->limbs))
            return false;
    }
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        if (!cellar_owns(front->cellar, partition))
            worker->outboxes[partition].words = 0;
    Making making = {.front = front, .limbs = front->limbs};
    return front->store && budget_for_each(budget, false, PARTITIONS, deliver, &making) &&
           finish_layer(&making);
}
