#include "search/layered/meeting.h"

#include "search/layered/reader.h"

enum { STATES_PER_CHECK = 4096 };

/* What one worker came to. */
typedef struct {
    _Alignas(64) uint64_t *least; /* NULL until a key is noted */
    Arena arena;
    BigCount solutions, product;
} Finding;

typedef struct {
    Front *front, *other;
    uint32_t depth;
    bool prunes; /* a meeting must pass both pruners */
    const uint64_t *child, *child_images;
    Finding *findings;
} Scan;

static void note_key(Finding *finding, const uint64_t *key, size_t words) {
    if (!finding->least)
        finding->least = arena_copy(&finding->arena, key, words, sizeof *key);
    else if (key_precedes(key, finding->least, words))
        key_copy(finding->least, key, words);
}

static void add_finding(Finding *sum, const uint64_t *least, size_t words, const uint64_t *limbs,
                        size_t length) {
    note_key(sum, least, words);
    if (length > 0)
        big_add(&sum->arena, &sum->solutions, limbs, length);
}

/* Leaves what all the workers of all the ranks found in the first finding. */
static bool pool_findings(const Scan *scan) {
    const Front *front = scan->front;
    size_t words = front->codec->words;
    Packet own = {.budget = front->task->budget};
    Packet all = {.budget = front->task->budget};
    for (unsigned i = 0; i < front_threads(front); i++) {
        Finding *finding = &scan->findings[i];
        if (!finding->least)
            continue;
        packet_add(&own, finding->least, words, sizeof(uint64_t));
        packet_add_word(&own, finding->solutions.length);
        packet_add(&own, finding->solutions.limbs, finding->solutions.length, sizeof(uint64_t));
    }
    scan->findings->solutions = (BigCount){0};
    bool shared = crew_share(front->cellar->crew, &own, &all);
    while (shared && all.read < all.size) {
        const uint64_t *least = packet_take(&all, words, sizeof(uint64_t));
        size_t length = (size_t)packet_word(&all);
        add_finding(scan->findings, least, words, packet_take(&all, length, sizeof(uint64_t)),
                    length);
    }
    packet_free(&own);
    packet_free(&all);
    return shared && !scan->findings->arena.failed;
}

/* Writes the least key that was noted, and adds up the solutions if there were any. */
static Meeting run_scan(Scan *scan, bool parallel, void (*visit)(void *, size_t, unsigned),
                        uint64_t *least, BigCount *solutions) {
    const Task *task = scan->front->task;
    unsigned threads = front_threads(scan->front);
    Finding *found = scan->findings = budget_alloc(task->budget, threads, sizeof(Finding));
    if (!found)
        return MEETING_UNKNOWN;
    for (unsigned i = 0; i < threads; i++)
        found[i].arena.budget = task->budget;
    bool done =
        budget_for_each(task->budget, parallel, PARTITIONS, visit, scan) && pool_findings(scan) &&
        (found->solutions.length == 0 ||
         big_add(task->results, solutions, found->solutions.limbs, found->solutions.length));
    Meeting meeting = !done ? MEETING_UNKNOWN : found->least ? MEETING_FOUND : MEETING_NONE;
    if (meeting == MEETING_FOUND)
        key_copy(least, found->least, scan->front->codec->words);
    for (unsigned i = 0; i < threads; i++)
        arena_free(&found[i].arena);
    budget_free(task->budget, found);
    return meeting;
}

ALWAYS_INLINE bool scan_next(const Scan *scan, Reader *reader) {
    return reader_next(reader) &&
           (reader->passed % STATES_PER_CHECK != 0 || !budget_spent(scan->front->task->budget));
}

static bool is_goal(Front *front, unsigned worker, const uint64_t *key) {
    Value *state = front->workers[worker].state;
    const Pruner *pruner = &front->pruner;
    codec_unpack(front->codec, key, state);
    return front->space->is_goal(front->space, state) &&
           (!pruner->admits || pruner->admits(pruner->context, worker, state, front->depth));
}

/* Both counts are totals over an orbit, whose states have equal shares. */
static bool add_through_orbit(Finding *finding, const Reader *here, const Reader *there,
                              uint32_t orbit_size) {
    BigCount *product = &finding->product;
    product->length = 0;
    if (!big_add_product(&finding->arena, product, here->count, here->limbs, there->count,
                         there->limbs))
        return false;
    if (orbit_size > 1)
        big_divide(product, orbit_size);
    return big_add(&finding->arena, &finding->solutions, product->limbs, product->length);
}

static void seek_goals(void *argument, size_t partition, unsigned worker) {
    const Scan *scan = argument;
    Front *front = scan->front;
    Finding *finding = &scan->findings[worker];
    Reader here;
    reader_open(&here, front, worker, (unsigned)partition, front->depth);
    while (scan_next(scan, &here))
        if (is_goal(front, worker, here.key))
            add_finding(finding, here.key, here.words, here.count, here.limbs);
    reader_close(&here);
}

static void seek_shared_states(void *argument, size_t partition, unsigned worker) {
    const Scan *scan = argument;
    Front *front = scan->front;
    Front *other = scan->other;
    Finding *finding = &scan->findings[worker];
    Reader here;
    Reader there;
    reader_open(&here, front, worker, (unsigned)partition, front->depth);
    reader_open(&there, other, worker, (unsigned)partition, other->depth);
    while (scan_next(scan, &here)) {
        const uint64_t *key = here.key;
        if (!reader_seek(&there, key) ||
            (scan->prunes && !(front_admits(front, worker, key, front->depth) &&
                               front_admits(other, worker, key, other->depth))))
            continue;
        note_key(finding, key, here.words);
        if (front->limbs > 0 &&
            !add_through_orbit(
                finding, &here, &there,
                mirrors_orbit_size(front->mirrors, key, front->workers[worker].images, here.words)))
            break;
    }
    reader_close(&here);
    reader_close(&there);
}

Meeting find_meeting(Front *forward, Front *backward, bool prunes, uint64_t *least,
                     BigCount *solutions) {
    bool scan_forward = !backward || forward->size <= backward->size;
    Scan scan = {.front = scan_forward ? forward : backward,
                 .other = scan_forward ? backward : forward,
                 .prunes = prunes};
    return run_scan(&scan, scan.front->size >= PARALLEL_LAYER,
                    backward ? seek_shared_states : seek_goals, least, solutions);
}

static void seek_parents(void *argument, size_t partition, unsigned worker) {
    const Scan *scan = argument;
    Front *front = scan->front;
    const KeySet *ends = &front->workers[worker].expander.ends;
    Reader here;
    reader_open(&here, front, worker, (unsigned)partition, scan->depth);
    while (scan_next(scan, &here) && front_expand(front, worker, here.key, scan->depth)) {
        bool leads = keyset_find(ends, scan->child) != NO_KEY;
        for (uint32_t image = 0; image < front->mirrors->count && !leads; image++)
            leads = keyset_find(ends, scan->child_images + image * ends->words) != NO_KEY;
        if (leads)
            note_key(&scan->findings[worker], here.key, here.words);
    }
    reader_close(&here);
}

bool scan_for_parent(Front *front, uint32_t depth, const uint64_t *key, uint64_t *parent) {
    Scan scan = {
        .front = front, .depth = depth, .child = key, .child_images = front->workers[0].images};
    mirrors_reflect(front->mirrors, key, front->workers[0].images, front->codec->words);
    return run_scan(&scan, front->total / (front->depth + 1) >= PARALLEL_LAYER, seek_parents,
                    parent, &(BigCount){0}) == MEETING_FOUND;
}
