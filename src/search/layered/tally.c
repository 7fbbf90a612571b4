#include "search/layered/tally.h"

#include "search/layered/reader.h"
#include "search/orbits.h"

/* Looks at the clock about once in this many uses of a symmetry. */
enum { USES_PER_CHECK = 1 << 16 };

typedef struct {
    Front *front;
    const Symmetries *up_to;
    uint64_t sums[PARTITIONS];
} Tally;

static bool should_stop(const Front *front, const Symmetries *up_to, size_t passed) {
    size_t uses = up_to ? up_to->count : front->mirrors->count + 1;
    return passed % (USES_PER_CHECK / uses + 1) == 0 && budget_spent(front->task->budget);
}

/* By Burnside's lemma, the orbits are the symmetries that fix each position, added up and divided
 * by the size of the group. */
static void tally_partition(void *argument, size_t partition, unsigned worker) {
    Tally *tally = argument;
    const Front *front = tally->front;
    const FrontWorker *own = &front->workers[worker];
    size_t words = front->codec->words;
    uint64_t sum = 0;
    Reader reader;
    reader_open(&reader, front, worker, (unsigned)partition, front->depth);
    while (reader_next(&reader)) {
        const uint64_t *key = reader.key;
        uint64_t fixing = 1;
        if (tally->up_to) {
            if (should_stop(front, tally->up_to, reader.passed))
                break;
            codec_unpack(front->codec, key, own->state);
            for (uint32_t g = 1; g < tally->up_to->count; g++)
                fixing += symmetry_fixes(tally->up_to, g, front->space->puzzle, own->state);
        }
        sum += fixing * mirrors_orbit_size(front->mirrors, key, own->images, words);
    }
    reader_close(&reader);
    tally->sums[partition] = sum;
}

bool tally_layer(Front *front, const Symmetries *up_to, uint64_t *positions) {
    uint32_t order = up_to ? up_to->count : 1;
    *positions = front->size;
    if (order == front->mirrors->count + 1)
        return true;
    Tally tally = {.front = front, .up_to = up_to};
    if (!budget_for_each(front->task->budget, front->size >= PARALLEL_LAYER, PARTITIONS,
                         tally_partition, &tally))
        return false;
    *positions = 0;
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        *positions += tally.sums[partition];
    bool summed = crew_sum(front->cellar->crew, positions, 1);
    *positions /= order;
    return summed;
}

static bool offer_images(const Front *front, const Symmetries *up_to, const uint64_t *key,
                         Answer *answer) {
    const FrontWorker *own = &front->workers[0];
    size_t words = front->codec->words;
    uint32_t images = up_to ? 0 : front->mirrors->count;
    bool kept = true;
    mirrors_reflect(front->mirrors, key, own->images, words);
    for (uint32_t image = 0; image <= images && kept; image++) {
        codec_unpack(front->codec, image < images ? own->images + image * words : key, own->state);
        kept = up_to || images > 0
                   ? answer_offer_orbit(front->task, answer, up_to, own->state, own->expander.state)
                   : answer_offer_farthest(front->task, answer, own->state);
    }
    return kept;
}

static bool pool_farthest(const Front *front, Answer *answer) {
    size_t cells = front->task->puzzle->cell_count;
    Packet own = {.budget = front->task->budget};
    Packet all = {.budget = front->task->budget};
    for (uint32_t i = 0; i < answer->farthest_count; i++)
        packet_add(&own, answer->farthest + i * cells, cells, sizeof(Value));
    bool pooled = crew_share(front->cellar->crew, &own, &all);
    while (pooled && all.read < all.size)
        pooled =
            answer_offer_orbit(front->task, answer, NULL, packet_take(&all, cells, sizeof(Value)),
                               front->workers[0].state);
    packet_free(&own);
    packet_free(&all);
    return pooled;
}

bool tally_farthest(Front *front, const Symmetries *up_to, Answer *answer) {
    bool going = true;
    for (unsigned partition = 0; partition < PARTITIONS && going; partition++) {
        Reader reader;
        reader_open(&reader, front, 0, partition, front->depth - 1);
        while (going && reader_next(&reader))
            going = offer_images(front, up_to, reader.key, answer) &&
                    !should_stop(front, up_to, reader.passed);
        reader_close(&reader);
    }
    return going && pool_farthest(front, answer);
}
