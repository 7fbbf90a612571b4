#include "search/pegs/set.h"

PegSet *peg_set_new(Depot *depot, const PegRules *rules) {
    Budget *budget = depot->budget;
    PegSet *set = budget_alloc(budget, 1, sizeof *set);
    if (!set)
        return NULL;
    *set = (PegSet){.rules = rules, .numbers = {.budget = budget, .words = 1}};
    if (heap_open(&set->heap, depot))
        return set;
    budget_free(budget, set);
    return NULL;
}

void peg_set_free(PegSet *set) {
    if (!set)
        return;
    Budget *budget = set->heap.depot->budget;
    heap_free(&set->heap);
    keyset_free(&set->numbers);
    budget_free(budget, set->chunks);
    budget_free(budget, set);
}

uint32_t peg_set_list_chunk(PegSet *set, uint64_t number) {
    if (!budget_reserve(set->heap.depot->budget, &set->chunks, &set->capacity,
                        (size_t)set->numbers.count + 1, sizeof *set->chunks))
        return NO_KEY;
    return keyset_add(&set->numbers, &number);
}

static Chunk *open_chunk(PegSet *set, unsigned worker, uint32_t entry) {
    if (set->chunks[entry])
        return set->chunks[entry];
    Chunk *chunk = heap_take(&set->heap, worker, sizeof *chunk);
    if (chunk)
        *chunk = (Chunk){.size = 0};
    return set->chunks[entry] = chunk;
}

Block *peg_set_open_page(PegSet *set, unsigned worker, uint32_t entry, unsigned page,
                         uint64_t present) {
    Chunk *chunk = open_chunk(set, worker, entry);
    if (!chunk)
        return NULL;
    chunk->present[page] = present;
    return chunk->blocks[page] = heap_take(&set->heap, worker, count_bits(present) * sizeof(Block));
}

void peg_set_measure(PegSet *set) {
    for (uint32_t entry = 0; entry < set->numbers.count; entry++) {
        const Chunk *chunk = set->chunks[entry];
        if (chunk) {
            set->size += chunk->size;
            set->block_count += blocks_in_chunk(chunk);
        }
    }
}

bool peg_set_is_large(const PegSet *set) {
    return set->block_count >= LARGE_BLOCK_COUNT;
}

/* A page that grows has room for a power of four, so little is left behind in the heap. */
static unsigned room_for(uint64_t present) {
    unsigned count = count_bits(present);
    return count > 16 ? 64 : count > 4 ? 16 : count > 1 ? 4 : count;
}

/* Works from the last slot down, as the page's own blocks may have to shift up in place. */
static bool merge_page(Heap *heap, unsigned worker, Chunk *chunk, unsigned page, uint64_t added,
                       const Block *blocks) {
    static const Block NOTHING;
    uint64_t had = chunk->present[page];
    const Block *old = chunk->blocks[page];
    Block *merged = chunk->blocks[page];
    if (room_for(had | added) > room_for(had))
        merged = heap_take(heap, worker, room_for(had | added) * sizeof(Block));
    if (!merged)
        return false;
    unsigned old_left = count_bits(had);
    unsigned added_left = count_bits(added);
    unsigned left = count_bits(had | added);
    for (uint64_t slots = had | added; slots;) {
        uint64_t slot = bit_at(bit_length(slots) - 1);
        slots ^= slot;
        old_left -= (had & slot) != 0;
        added_left -= (added & slot) != 0;
        Block block = *(had & slot ? &old[old_left] : &NOTHING);
        const Block *more = added & slot ? &blocks[added_left] : &NOTHING;
        for (unsigned w = 0; w < BLOCK_WORDS; w++)
            block.words[w] |= more->words[w];
        merged[--left] = block;
    }
    chunk->present[page] = had | added;
    chunk->blocks[page] = merged;
    return true;
}

bool peg_set_add(PegSet *set, Diff diff) {
    if (peg_set_has(set, diff))
        return true;
    uint64_t index = index_of_diff(set->rules, diff);
    uint32_t entry = peg_set_list_chunk(set, index >> CHUNK_SHIFT);
    Chunk *chunk = entry == NO_KEY ? NULL : open_chunk(set, 0, entry);
    if (!chunk)
        return false;
    unsigned page = (index >> PAGE_SHIFT) % PAGES;
    uint64_t slot = bit_at((index >> SLOT_SHIFT) % SLOTS);
    Block block = {{0}};
    bitset_add(block.words, index % BLOCK_BITS);
    set->block_count += !(chunk->present[page] & slot);
    set->size++;
    chunk->size++;
    return merge_page(&set->heap, 0, chunk, page, slot, &block);
}

/* Fills one set from another, each chunk of which goes to the chunk of its number ^ flip. */
typedef struct {
    PegSet *to;
    const PegSet *from;
    uint64_t flip; /* of the index */
} Transfer;

static uint64_t destination(const Transfer *transfer, size_t entry) {
    return chunk_number(transfer->from, entry) ^ transfer->flip >> CHUNK_SHIFT;
}

static bool transfer_chunks(Transfer transfer, void (*task)(void *, size_t, unsigned)) {
    const PegSet *from = transfer.from;
    for (uint32_t entry = 0; entry < from->numbers.count; entry++)
        if (from->chunks[entry] &&
            peg_set_list_chunk(transfer.to, destination(&transfer, entry)) == NO_KEY)
            return false;
    return budget_for_each(from->heap.depot->budget, peg_set_is_large(from), from->numbers.count,
                           task, &transfer);
}

static void absorb_chunk(void *argument, size_t entry, unsigned worker) {
    const Transfer *transfer = argument;
    const Chunk *from = transfer->from->chunks[entry];
    if (!from)
        return;
    PegSet *set = transfer->to;
    uint64_t number = destination(transfer, entry);
    Chunk *chunk = open_chunk(set, worker, keyset_find(&set->numbers, &number));
    for (unsigned page = 0; chunk && page < PAGES; page++)
        if (from->present[page] &&
            !merge_page(&set->heap, worker, chunk, page, from->present[page], from->blocks[page]))
            return;
}

bool peg_set_absorb(PegSet *set, const PegSet *other) {
    return transfer_chunks((Transfer){set, other, 0}, absorb_chunk);
}

static void mirror_block(Block *restrict to, const Block *restrict from, unsigned flip) {
    for (unsigned w = 0; w < BLOCK_WORDS; w++)
        to->words[w] = from->words[w ^ flip >> WORD_SHIFT];
    for (unsigned w = 0; w < BLOCK_WORDS; w++)
        to->words[w] = flip_bit_numbers(to->words[w], flip);
}

static void mirror_chunk(void *argument, size_t entry, unsigned worker) {
    const Transfer *transfer = argument;
    const Chunk *from = transfer->from->chunks[entry];
    if (!from)
        return;
    PegSet *set = transfer->to;
    uint64_t number = destination(transfer, entry);
    uint32_t place = keyset_find(&set->numbers, &number);
    unsigned page_flip = (transfer->flip >> PAGE_SHIFT) % PAGES;
    unsigned slot_flip = (transfer->flip >> SLOT_SHIFT) % SLOTS;
    for (unsigned page = 0; page < PAGES; page++) {
        uint64_t slots = flip_bit_numbers(from->present[page], slot_flip);
        if (!slots)
            continue;
        Block *block = peg_set_open_page(set, worker, place, page ^ page_flip, slots);
        if (!block)
            return;
        set->chunks[place]->size = from->size;
        for (; slots; slots &= slots - 1)
            mirror_block(block++, block_in(from, page, lowest_bit(slots) ^ slot_flip),
                         transfer->flip % BLOCK_BITS);
    }
}

PegSet *peg_set_mirrored(const PegSet *set, Diff mirror) {
    PegSet *image = peg_set_new(set->heap.depot, set->rules);
    if (!image ||
        !transfer_chunks((Transfer){image, set, index_of_diff(set->rules, mirror)}, mirror_chunk)) {
        peg_set_free(image);
        return NULL;
    }
    peg_set_measure(image);
    return image;
}

static void unite_page(Block *united, const Chunk *const *chunks, unsigned page) {
    static const Block NOTHING;
    for (uint64_t slots = chunks[0]->present[page] | chunks[1]->present[page]; slots;
         slots &= slots - 1, united++) {
        unsigned slot = lowest_bit(slots);
        const Block *blocks[2];
        for (unsigned i = 0; i < 2; i++)
            blocks[i] =
                chunks[i]->present[page] >> slot & 1 ? block_in(chunks[i], page, slot) : &NOTHING;
        for (unsigned w = 0; w < BLOCK_WORDS; w++)
            united->words[w] = blocks[0]->words[w] | blocks[1]->words[w];
    }
}

typedef struct {
    PegSet *to;
    const PegSet *from[2];
} Union;

static void unite_chunk(void *argument, size_t entry, unsigned worker) {
    static const Chunk NOTHING;
    const Union *job = argument;
    const Chunk *chunks[2];
    for (unsigned i = 0; i < 2; i++) {
        chunks[i] = peg_set_chunk(job->from[i], chunk_number(job->to, entry));
        chunks[i] = chunks[i] ? chunks[i] : &NOTHING;
    }
    for (unsigned page = 0; page < PAGES; page++) {
        uint64_t slots = chunks[0]->present[page] | chunks[1]->present[page];
        Block *united =
            slots ? peg_set_open_page(job->to, worker, (uint32_t)entry, page, slots) : NULL;
        if (united)
            unite_page(united, chunks, page);
    }
}

bool peg_set_unite(PegSet *set, const PegSet *a, const PegSet *b, bool parallel) {
    return budget_for_each(set->heap.depot->budget, parallel, set->numbers.count, unite_chunk,
                           &(Union){set, {a, b}});
}

bool peg_set_visit_chunk(const PegSet *set, uint32_t entry, PegVisitor *visit, void *context) {
    const Chunk *chunk = set->chunks[entry];
    const Diff *within_block = set->rules->within_block;
    for (size_t at = bitset_next(chunk->present, PAGES, 0); at < CHUNK_BLOCKS;
         at = bitset_next(chunk->present, PAGES, at + 1)) {
        const Block *block = block_in(chunk, (unsigned)(at / SLOTS), at % SLOTS);
        Diff base =
            diff_of_index(set->rules, chunk_number(set, entry) << CHUNK_SHIFT | at << SLOT_SHIFT);
        for (unsigned w = 0; w < BLOCK_WORDS; w++)
            for (uint64_t bits = block->words[w]; bits; bits &= bits - 1)
                if (!visit(context, base ^ within_block[w * 64 + lowest_bit(bits)]))
                    return false;
    }
    return true;
}

bool peg_set_visit(const PegSet *set, PegVisitor *visit, void *context) {
    for (uint32_t entry = 0; entry < set->numbers.count; entry++) {
        if (!set->chunks[entry])
            continue;
        if (budget_spent(set->heap.depot->budget))
            return false;
        if (!peg_set_visit_chunk(set, entry, visit, context))
            break;
    }
    return true;
}
