#include "search/layered/tally.h"

#include "search/orbits.h"

/* Looks at the clock about once in this many uses of a symmetry. */
enum { USES_PER_CHECK = 1 << 16 };

typedef struct {
    Front *front;
    const Symmetries *up_to;
    uint64_t sums[PARTITIONS];
} Tally;

static bool should_stop(const Front *front, const Symmetries *up_to, size_t index) {
    size_t uses = up_to ? up_to->count : front->mirrors->count + 1;
    return (index + 1) % (USES_PER_CHECK / uses + 1) == 0 && budget_spent(front->task->budget);
}

/* By Burnside's lemma, the orbits are the symmetries that fix each position, added up and divided
 * by the size of the group. */
static void tally_partition(void *argument, size_t partition, unsigned worker) {
    Tally *tally = argument;
    const Front *front = tally->front;
    const FrontWorker *own = &front->workers[worker];
    size_t words = front->codec->words;
    Slice slice = front->store->read(front->store, (unsigned)partition, front->depth);
    uint64_t sum = 0;
    for (size_t i = 0; i < slice.size; i++) {
        const uint64_t *key = slice.keys + i * words;
        uint64_t fixing = 1;
        if (tally->up_to) {
            if (should_stop(front, tally->up_to, i))
                return;
            codec_unpack(front->codec, key, own->state);
            for (uint32_t g = 1; g < tally->up_to->count; g++)
                fixing += symmetry_fixes(tally->up_to, g, front->space->puzzle, own->state);
        }
        sum += fixing * mirrors_orbit_size(front->mirrors, key, own->images, words);
    }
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
    *positions /= order;
    return true;
}

bool tally_farthest(Front *front, const Symmetries *up_to, Answer *answer) {
    const FrontWorker *own = &front->workers[0];
    size_t words = front->codec->words;
    uint32_t images = up_to ? 0 : front->mirrors->count;
    for (unsigned partition = 0; partition < PARTITIONS; partition++) {
        Slice slice = front->store->read(front->store, partition, front->depth - 1);
        for (size_t i = 0; i < slice.size; i++) {
            const uint64_t *key = slice.keys + i * words;
            mirrors_reflect(front->mirrors, key, own->images, words);
            for (uint32_t image = 0; image <= images; image++) {
                codec_unpack(front->codec, image < images ? own->images + image * words : key,
                             own->state);
                bool kept = up_to || images > 0
                                ? answer_offer_orbit(front->task, answer, up_to, own->state,
                                                     own->expander.state)
                                : answer_offer_farthest(front->task, answer, own->state);
                if (!kept)
                    return false;
            }
            if (should_stop(front, up_to, i))
                return false;
        }
    }
    return true;
}
