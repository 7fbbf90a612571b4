#include "search/layered/feed.h"

#include "search/layered/post.h"

enum { STATES_PER_MORSEL = 256, MORSELS_PER_WORKER = 128 };

static size_t most_morsels(const Front *front) {
    return (size_t)MORSELS_PER_WORKER * front_threads(front);
}

static bool has_room(const Front *front, unsigned worker) {
    return front->workers[worker].posted < front->cellar->round_words;
}

ALWAYS_INLINE bool expand_key(const Feed *feed, unsigned worker, const uint64_t *key,
                              const uint64_t *count, size_t words) {
    Front *front = feed->front;
    FrontWorker *own = &front->workers[worker];
    const KeySet *ends = &own->expander.ends;
    if (!front_expand(front, worker, key, front->depth))
        return false;
    for (uint32_t end = 0; end < ends->count; end++)
        if (!post_key(front, own, ends->keys + end * words, words, count, feed->next_limbs))
            return false;
    own->posted += ends->count * (words + feed->next_limbs);
    return true;
}

ALWAYS_INLINE void expand_keys(const Feed *feed, Morsel *morsel, unsigned worker, size_t words) {
    const Front *front = feed->front;
    Slice slice = layer_store_read(front->store, morsel->partition, front->depth);
    size_t i = morsel->first;
    for (size_t end = morsel->end; i < end && has_room(front, worker); i++)
        if (!expand_key(feed, worker, slice.keys + i * words,
                        front->limbs > 0 ? slice.counts + i * front->limbs : NULL, words))
            return;
    morsel->first = i;
}

static void expand_morsel(void *argument, size_t index, unsigned worker) {
    const Feed *feed = argument;
    size_t words = feed->front->codec->words;
    if (words == 1)
        expand_keys(feed, &feed->morsels[index], worker, 1);
    else if (words == 2)
        expand_keys(feed, &feed->morsels[index], worker, 2);
    else
        expand_keys(feed, &feed->morsels[index], worker, words);
}

static void add_morsels(Feed *feed) {
    const Front *front = feed->front;
    size_t most = most_morsels(front);
    for (Morsel *next = &feed->next; next->partition < PARTITIONS; next->partition++) {
        size_t size = layer_store_read(front->store, next->partition, front->depth).size;
        for (; next->first < size; next->first = next->end) {
            if (feed->morsel_count == most)
                return;
            next->end = MIN(size, next->first + STATES_PER_MORSEL);
            feed->morsels[feed->morsel_count++] = *next;
        }
        next->first = 0;
    }
}

static void drop_finished_morsels(Feed *feed) {
    size_t kept = 0;
    for (size_t i = 0; i < feed->morsel_count; i++)
        if (feed->morsels[i].first < feed->morsels[i].end)
            feed->morsels[kept++] = feed->morsels[i];
    feed->morsel_count = kept;
}

static bool next_in_lane(Feed *feed, Lane *lane, unsigned worker) {
    while (!lane->is_open || !reader_next(&lane->reader)) {
        reader_close(&lane->reader);
        unsigned partition = atomic_fetch_add(&feed->next_partition, 1);
        lane->is_open = partition < PARTITIONS;
        if (!lane->is_open)
            return false;
        reader_open(&lane->reader, feed->front, worker, partition, feed->front->depth);
    }
    return true;
}

static void expand_lane(void *argument, size_t index, unsigned worker) {
    Feed *feed = argument;
    const Front *front = feed->front;
    size_t words = front->codec->words;
    Lane *lane = &feed->lanes[index];
    const Reader *reader = &lane->reader;
    lane->reader.cursor.desk.worker = worker;
    for (size_t i = 1; i <= (size_t)STATES_PER_MORSEL * MORSELS_PER_WORKER; i++)
        if (!has_room(front, worker) || !next_in_lane(feed, lane, worker) ||
            !(words == 1 ? expand_key(feed, worker, reader->key, reader->count, 1)
                         : expand_key(feed, worker, reader->key, reader->count, words)) ||
            (i % STATES_PER_MORSEL == 0 && budget_spent(front->task->budget)))
            return;
}

bool feed_begin(Feed *feed, Front *front, uint32_t next_limbs) {
    Budget *budget = front->task->budget;
    *feed = (Feed){.front = front, .next_limbs = next_limbs};
    for (unsigned i = 0; i < front_threads(front); i++)
        front->workers[i].tested = front->workers[i].dead = 0;
    if (front->store)
        feed->morsels = budget_alloc(budget, most_morsels(front), sizeof(Morsel));
    else
        feed->lanes = budget_alloc(budget, front_threads(front), sizeof(Lane));
    return feed->morsels || feed->lanes;
}

bool feed_round(Feed *feed) {
    Front *front = feed->front;
    Budget *budget = front->task->budget;
    bool parallel = front->size >= PARALLEL_LAYER;
    for (unsigned i = 0; i < front_threads(front); i++)
        front->workers[i].posted = 0;
    if (feed->lanes)
        return budget_for_each(budget, parallel, front_threads(front), expand_lane, feed);
    add_morsels(feed);
    bool done = budget_for_each(budget, parallel, feed->morsel_count, expand_morsel, feed);
    drop_finished_morsels(feed);
    return done;
}

bool feed_has_more(const Feed *feed) {
    if (!feed->lanes)
        return feed->morsel_count > 0 || feed->next.partition < PARTITIONS;
    bool has_more = atomic_load(&feed->next_partition) < PARTITIONS;
    for (unsigned i = 0; i < front_threads(feed->front); i++)
        has_more |= feed->lanes[i].is_open;
    return has_more;
}

void feed_end(Feed *feed) {
    Budget *budget = feed->front->task->budget;
    for (unsigned i = 0; feed->lanes && i < front_threads(feed->front); i++)
        reader_close(&feed->lanes[i].reader);
    budget_free(budget, feed->lanes);
    budget_free(budget, feed->morsels);
}
