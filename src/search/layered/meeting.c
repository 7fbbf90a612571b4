#include "search/layered/meeting.h"

enum { STATES_PER_CHECK = 4096 };

/* What one partition came to. */
typedef struct {
    _Alignas(64) const uint64_t *least;
    Arena arena;
    BigCount solutions, product;
} Finding;

typedef struct {
    Front *front, *other;
    uint32_t depth;
    bool prunes; /* a meeting must pass both pruners */
    const uint64_t *child, *child_images;
    Finding findings[PARTITIONS];
} Scan;

static void note_key(Finding *finding, const uint64_t *key, size_t words) {
    if (!finding->least || key_precedes(key, finding->least, words))
        finding->least = key;
}

static bool write_least(const Scan *scan, uint64_t *least) {
    size_t words = scan->front->codec->words;
    Finding all = {0};
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        if (scan->findings[partition].least)
            note_key(&all, scan->findings[partition].least, words);
    if (all.least)
        key_copy(least, all.least, words);
    return all.least != NULL;
}

static bool should_stop(const Scan *scan, size_t index) {
    return (index + 1) % STATES_PER_CHECK == 0 && budget_spent(scan->front->task->budget);
}

static bool is_goal(Front *front, unsigned worker, const uint64_t *key) {
    Value *state = front->workers[worker].state;
    const Pruner *pruner = &front->pruner;
    codec_unpack(front->codec, key, state);
    return front->space->is_goal(front->space, state) &&
           (!pruner->admits || pruner->admits(pruner->context, worker, state, front->depth));
}

/* Both counts are totals over an orbit, whose states have equal shares. */
static bool add_through_orbit(Finding *finding, const uint64_t *ways, size_t limbs,
                              const uint64_t *onward, size_t onward_limbs, uint32_t orbit_size) {
    BigCount *product = &finding->product;
    product->length = 0;
    if (!big_add_product(&finding->arena, product, ways, limbs, onward, onward_limbs))
        return false;
    if (orbit_size > 1)
        big_divide(product, orbit_size);
    return big_add(&finding->arena, &finding->solutions, product->limbs, product->length);
}

static bool add_solutions(const Scan *scan, unsigned partition, unsigned worker,
                          const uint64_t *key, const uint64_t *ways, size_t place,
                          Finding *finding) {
    const Front *front = scan->front;
    const Front *other = scan->other;
    if (!other)
        return big_add(&finding->arena, &finding->solutions, ways, front->limbs);
    const uint64_t *onward =
        other->store->read(other->store, partition, other->depth).counts + place * other->limbs;
    return add_through_orbit(finding, ways, front->limbs, onward, other->limbs,
                             mirrors_orbit_size(front->mirrors, key, front->workers[worker].images,
                                                front->codec->words));
}

static void meet_in_partition(void *argument, size_t partition, unsigned worker) {
    Scan *scan = argument;
    Front *front = scan->front;
    Front *other = scan->other;
    Finding *finding = &scan->findings[partition];
    Slice slice = front->store->read(front->store, (unsigned)partition, front->depth);
    for (size_t i = 0; i < slice.size && !should_stop(scan, i); i++) {
        const uint64_t *key = slice.keys + i * front->codec->words;
        size_t place = other ? other->store->find(other->store, key, other->depth) : 0;
        if (other ? place == SIZE_MAX : !is_goal(front, worker, key))
            continue;
        if (other && scan->prunes &&
            !(front_admits(front, worker, key, front->depth) &&
              front_admits(other, worker, key, other->depth)))
            continue;
        note_key(finding, key, front->codec->words);
        if (front->limbs > 0 && !add_solutions(scan, (unsigned)partition, worker, key,
                                               slice.counts + i * front->limbs, place, finding))
            return;
    }
}

Meeting find_meeting(Front *forward, Front *backward, bool prunes, uint64_t *least,
                     BigCount *solutions) {
    const Task *task = forward->task;
    bool scan_forward = !backward || forward->size <= backward->size;
    Scan scan = {.front = scan_forward ? forward : backward,
                 .other = scan_forward ? backward : forward,
                 .prunes = prunes};
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        scan.findings[partition].arena.budget = task->budget;
    bool done = budget_for_each(task->budget, scan.front->size >= PARALLEL_LAYER, PARTITIONS,
                                meet_in_partition, &scan);
    for (unsigned partition = 0; partition < PARTITIONS; partition++) {
        Finding *finding = &scan.findings[partition];
        if (finding->solutions.length > 0)
            done = done && big_add(task->results, solutions, finding->solutions.limbs,
                                   finding->solutions.length);
        arena_free(&finding->arena);
    }
    if (!done)
        return MEETING_UNKNOWN;
    return write_least(&scan, least) ? MEETING_FOUND : MEETING_NONE;
}

static void seek_parent_in_partition(void *argument, size_t partition, unsigned worker) {
    Scan *scan = argument;
    Front *front = scan->front;
    Slice slice = front->store->read(front->store, (unsigned)partition, scan->depth);
    for (size_t i = 0; i < slice.size && !should_stop(scan, i); i++) {
        const uint64_t *key = slice.keys + i * front->codec->words;
        if (!front_expand(front, worker, key, scan->depth))
            return;
        const KeySet *ends = &front->workers[worker].expander.ends;
        bool leads = keyset_find(ends, scan->child) != NO_KEY;
        for (uint32_t image = 0; image < front->mirrors->count && !leads; image++)
            leads = keyset_find(ends, scan->child_images + image * ends->words) != NO_KEY;
        if (leads)
            note_key(&scan->findings[partition], key, front->codec->words);
    }
}

bool scan_for_parent(Front *front, uint32_t depth, const uint64_t *key, uint64_t *parent) {
    Scan scan = {
        .front = front, .depth = depth, .child = key, .child_images = front->workers[0].images};
    mirrors_reflect(front->mirrors, key, front->workers[0].images, front->codec->words);
    return budget_for_each(front->task->budget, front->total / (front->depth + 1) >= PARALLEL_LAYER,
                           PARTITIONS, seek_parent_in_partition, &scan) &&
           write_least(&scan, parent);
}
