#include "search/pegs/targets.h"

#include <stdlib.h>

/* Following a link costs as much as moving this many blocks by it, however few there are. */
enum { BLOCKS_PER_LINK = 8, CHUNKS_PER_CHECK = 64, BYTES_PER_SOURCE = 1024 };

static uint32_t kilobytes_of(uint32_t block_count) {
    return (uint32_t)(peg_chunk_memory(block_count) / 1024 + 1);
}

static bool add_source(PegTargets *targets, PegLayer *layer, uint64_t number, uint32_t block_count,
                       const ChunkLink *link) {
    uint32_t entry = peg_set_list_chunk(layer->set, number ^ link->flip);
    if (entry == NO_KEY || !budget_reserve(layer->store->budget, &targets->all, &targets->capacity,
                                           (size_t)entry + 1, sizeof *targets->all))
        return false;
    PegTarget *target = &targets->all[entry];
    target->number = number ^ link->flip;
    target->work += (uint64_t)(block_count + BLOCKS_PER_LINK) * link->work;
    target->most_blocks = MIN(target->most_blocks + block_count * link->move_count, CHUNK_BLOCKS);
    target->source_kilobytes += kilobytes_of(block_count);
    return true;
}

static bool follow_links(PegTargets *targets, PegLayer *layer, const PegLayer *source,
                         const BlockMoves *moves) {
    const PegSet *set = source->set;
    for (uint32_t entry = 0; entry < set->numbers.count; entry++) {
        if (entry % CHUNKS_PER_CHECK == 0 && budget_spent(layer->store->budget))
            return false;
        uint64_t number = chunk_number(set, entry);
        Diff base = diff_of_index(set->rules, number << CHUNK_SHIFT);
        for (const ChunkLink *link = moves->links; link < moves->links + moves->link_count; link++)
            if (link_leads_from(link, base) &&
                !add_source(targets, layer, number, source->places[entry].block_count, link))
                return false;
    }
    return true;
}

static void add_left_out(PegTarget *target, const PegRecipe *recipe) {
    for (unsigned i = 0; i < recipe->source_count; i++) {
        const ChunkPlace *place = peg_layer_place(recipe->sources[i], target->number);
        target->source_kilobytes += place ? kilobytes_of(place->block_count) : 0;
    }
}

static void take_share(PegTargets *targets, uint32_t count, const Crew *crew) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += targets->all[i].work;
    uint64_t share = total / crew->size + 1;
    uint64_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t rank = (before + targets->all[i].work / 2) / share;
        targets->next += rank < crew->rank;
        targets->end += rank <= crew->rank;
        before += targets->all[i].work;
    }
}

bool peg_targets_list(PegTargets *targets, const PegRecipe *recipe, PegLayer *layer) {
    Stepper *stepper = layer->store->stepper;
    const BlockMoves *moves = recipe->moves ? &stepper->compiled.forward : &stepper->compiled.stay;
    for (unsigned i = 0; i < (recipe->moves ? 1 : recipe->source_count); i++) {
        const PegLayer *source = recipe->sources[i];
        size_t chunks = (size_t)source->set->numbers.count + moves->link_count;
        depot_make_room(&stepper->depot, chunks * BYTES_PER_SOURCE);
        if (!follow_links(targets, layer, source, moves))
            return false;
    }
    uint32_t count = layer->set->numbers.count;
    for (uint32_t i = 0; recipe->leaves_out && i < count; i++)
        add_left_out(&targets->all[i], recipe);
    if (count > 0)
        qsort(targets->all, count, sizeof *targets->all, words_in_order);
    take_share(targets, count, layer->store->crew);
    return true;
}
