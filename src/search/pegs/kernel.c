/* One body, compiled once for each instruction set with that set's own way of moving a block. */
#include "search/pegs/kernel.h"

#include "base/bigcount.h"
#include "base/cpu.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>
#endif

typedef struct {
    /* Adds to `into` what the move makes of `from`. */
    void (*move_block)(Block *restrict into, const Block *restrict from,
                       const BlockMove *restrict move);
    /* Keeps the bits that are in `mask` ^ `invert`. */
    void (*mask_block)(Block *restrict block, const Block *restrict mask, uint64_t invert);
    /* A bit for each word that is not zero. */
    unsigned (*filled_words)(const Block *block);
    /* Lists the words that are not zero, each with its place: `first` ^ its number in both word
     * fields. It may write a whole block's worth, and returns how many count. */
    unsigned (*list_words)(uint64_t *bits, uint64_t *places, const Block *block, uint64_t first);
} Primitives;

enum { ORIGIN_WORD_SHIFT = 16, ORIGIN_SHIFT = 32, BOTH_WORDS = 1 | 1 << ORIGIN_WORD_SHIFT };

ALWAYS_INLINE void add_feeds(const Pass *pass, Bench *bench, uint32_t id, uint32_t source,
                             Diff wrong, Primitives use) {
    const BlockMove *move = &pass->moves->moves[id];
    SlotMap taken;
    slots_present(&taken, pass->from->chunks[source]);
    slots_keep_taken(&taken, pass->moves, move, wrong);
    uint64_t pages = 0;
    for (unsigned i = 0; i < LENGTH_OF(taken.parts); i++)
        pages |= (uint64_t)use.filled_words(&taken.parts[i]) << i * BLOCK_WORDS;
    for (size_t room = pass->moves->count; pages; pages &= pages - 1) {
        unsigned from = lowest_bit(pages);
        unsigned page = from ^ move->page_flip;
        bench->feeds[page * room + bench->feed_counts[page]++] =
            (Feed){slots_of_page(&taken, from), source, id};
    }
}

/* Lists, for each page of the chunk, the blocks that lead into it. */
ALWAYS_INLINE void list_feeds(const Pass *pass, Bench *bench, uint64_t number, Primitives use) {
    const PegSet *from = pass->from;
    Diff base = diff_of_index(from->rules, number << CHUNK_SHIFT);
    __builtin_memset(bench->feed_counts, 0, sizeof bench->feed_counts);
    for (uint32_t id = 0; id < pass->moves->count; id++) {
        const BlockMove *move = &pass->moves->moves[id];
        Diff wrong = base ^ move->chunk_change ^ move->expected;
        if (wrong & move->tested_by_chunk)
            continue;
        uint64_t source_number = number ^ move->chunk_flip;
        uint32_t source = keyset_find(&from->numbers, &source_number);
        if (source != NO_KEY && from->chunks[source])
            add_feeds(pass, bench, id, source, wrong, use);
    }
}

/* Returns the slots that may now hold something. */
ALWAYS_INLINE uint64_t gather_page(const Pass *pass, Bench *bench, unsigned page, Primitives use) {
    const Feed *feed = bench->feeds + (size_t)page * pass->moves->count;
    uint64_t touched = 0;
    for (const Feed *end = feed + bench->feed_counts[page]; feed < end; feed++) {
        const BlockMove move = pass->moves->moves[feed->move];
        const Chunk *from = pass->from->chunks[feed->source];
        const Block *blocks = from->blocks[page ^ move.page_flip];
        uint64_t present = from->present[page ^ move.page_flip];
        for (uint64_t slots = feed->slots; slots; slots &= slots - 1) {
            unsigned slot = lowest_bit(slots);
            touched |= bit_at(slot ^ move.slot_flip);
            use.move_block(&bench->page[slot ^ move.slot_flip], blocks + bits_before(present, slot),
                           &move);
        }
    }
    return touched;
}

/* Keeps of the gathered blocks what the chunk has, or with `invert` set, what it lacks. */
ALWAYS_INLINE void filter_page(Bench *bench, const Chunk *chunk, unsigned page, uint64_t touched,
                               uint64_t invert, Primitives use) {
    for (uint64_t slots = touched & chunk->present[page]; slots; slots &= slots - 1) {
        use.mask_block(&bench->page[lowest_bit(slots)], block_in(chunk, page, lowest_bit(slots)),
                       invert);
    }
}

ALWAYS_INLINE void store_page(const Pass *pass, Bench *bench, uint32_t entry, unsigned page,
                              uint64_t slots, unsigned worker, Primitives use) {
    uint64_t present = 0;
    for (; slots; slots &= slots - 1)
        present |= (uint64_t)(use.filled_words(&bench->page[lowest_bit(slots)]) != 0)
                   << lowest_bit(slots);
    Block *stored = present ? peg_set_open_page(pass->to, worker, entry, page, present) : NULL;
    if (!stored)
        return;
    uint64_t sizes[BLOCK_WORDS] = {0};
    for (; present; present &= present - 1, stored++) {
        *stored = bench->page[lowest_bit(present)];
        for (unsigned w = 0; w < BLOCK_WORDS; w++)
            sizes[w] += (uint64_t)__builtin_popcountll(stored->words[w]);
    }
    for (unsigned w = 0; w < BLOCK_WORDS; w++)
        pass->to->chunks[entry]->size += (uint32_t)sizes[w];
}

ALWAYS_INLINE void reach(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker,
                         Primitives use) {
    uint64_t number = chunk_number(pass->to, entry);
    const Chunk *within = peg_set_chunk(pass->within, number);
    if (pass->within && !within)
        return;
    const Chunk *without[MOST_LEFT_OUT];
    unsigned left_out = 0;
    for (unsigned i = 0; i < MOST_LEFT_OUT && pass->without[i]; i++) {
        without[left_out] = peg_set_chunk(pass->without[i], number);
        left_out += without[left_out] != NULL;
    }
    list_feeds(pass, bench, number, use);
    for (unsigned page = 0; page < PAGES; page++) {
        uint64_t allowed = within ? within->present[page] : UINT64_MAX;
        if (bench->feed_counts[page] == 0 || !allowed)
            continue;
        uint64_t touched = gather_page(pass, bench, page, use);
        if (within)
            filter_page(bench, within, page, touched, 0, use);
        for (unsigned i = 0; i < left_out; i++)
            filter_page(bench, without[i], page, touched, UINT64_MAX, use);
        store_page(pass, bench, entry, page, touched & allowed, worker, use);
        for (; touched; touched &= touched - 1)
            bench->page[lowest_bit(touched)] = (Block){{0}};
    }
}

ALWAYS_INLINE bool number_positions(Tally *tally, uint32_t entry, unsigned worker) {
    const Chunk *chunk = tally->set->chunks[entry];
    ChunkTally *own = &tally->chunks[entry];
    size_t words = bitset_count(chunk->present, PAGES) * BLOCK_WORDS;
    uint32_t *ranks = heap_take(&tally->heap, worker, words * sizeof *ranks);
    own->counts =
        heap_take(&tally->heap, worker, (size_t)chunk->size * tally->limbs * sizeof(uint64_t));
    if (!ranks || !own->counts)
        return false;
    uint32_t rank = 0;
    for (unsigned page = 0; page < PAGES; page++) {
        own->ranks[page] = ranks;
        for (unsigned i = 0; i < count_bits(chunk->present[page]); i++) {
            for (unsigned w = 0; w < BLOCK_WORDS; w++) {
                *ranks++ = rank;
                rank += count_bits(chunk->blocks[page][i].words[w]);
            }
        }
    }
    return true;
}

ALWAYS_INLINE uint32_t list_hits(Hits *hits, uint32_t listed, uint32_t origin,
                                 const BlockMove *listed_move, uint64_t slots, Ledger to,
                                 Primitives use) {
    const BlockMove move = *listed_move;
    const Ledger from = hits->origins[origin];
    hits->bit_flips[origin] = move.bit_flip;
    for (; slots; slots &= slots - 1) {
        uint64_t source = bits_before(from.present, lowest_bit(slots));
        uint64_t target = bits_before(to.present, lowest_bit(slots) ^ move.slot_flip);
        Block moved = {{0}};
        use.move_block(&moved, &from.blocks[source], &move);
        use.mask_block(&moved, &to.blocks[target], 0);
        __builtin_prefetch(from.ranks + source * BLOCK_WORDS);
        listed += use.list_words(hits->bits + listed, hits->places + listed, &moved,
                                 (uint64_t)origin << ORIGIN_SHIFT | target * BLOCK_WORDS |
                                     (source * BLOCK_WORDS + move.word_flip) << ORIGIN_WORD_SHIFT);
    }
    return listed;
}

/* Each round takes one bit from every word. With no branch to guess, the cache misses overlap. */
ALWAYS_INLINE void add_hits(Hits *hits, uint32_t listed, Ledger to, size_t limbs,
                            size_t from_limbs) {
    for (uint32_t kept = 0; listed > 0; listed = kept, kept = 0) {
        for (uint32_t i = 0; i < listed; i++) {
            uint64_t bits = hits->bits[i];
            uint64_t place = hits->places[i];
            const Ledger *from = &hits->origins[place >> ORIGIN_SHIFT];
            size_t sum = rank_in(&to, (uint16_t)place, lowest_bit(bits));
            size_t term = rank_in(from, (uint16_t)(place >> ORIGIN_WORD_SHIFT),
                                  lowest_bit(bits) ^ hits->bit_flips[place >> ORIGIN_SHIFT]);
            if (limbs == 1)
                to.counts[sum] += from->counts[term];
            else
                limbs_add(to.counts + sum * limbs, limbs, from->counts + term * from_limbs,
                          from_limbs);
            hits->bits[kept] = bits &= bits - 1;
            hits->places[kept] = place;
            kept += bits != 0;
        }
    }
}

ALWAYS_INLINE void count_page(const Pass *pass, Bench *bench, uint32_t entry, unsigned page,
                              Primitives use) {
    const Feed *feed = bench->feeds + (size_t)page * pass->moves->count;
    const Feed *end = feed + bench->feed_counts[page];
    Ledger to = ledger_of(pass->to_tally, entry, page);
    Hits *hits = &bench->hits;
    while (feed < end) {
        uint32_t listed = 0;
        for (uint32_t origin = 0;
             feed < end && origin < HIT_ORIGINS && listed + SLOTS * BLOCK_WORDS <= HIT_ROOM;
             feed++, origin++) {
            const BlockMove *move = &pass->moves->moves[feed->move];
            hits->origins[origin] =
                ledger_of(pass->from_tally, feed->source, page ^ move->page_flip);
            listed =
                list_hits(hits, listed, origin, move,
                          feed->slots & flip_bit_numbers(to.present, move->slot_flip), to, use);
        }
        if (pass->to_tally->limbs == 1)
            add_hits(hits, listed, to, 1, 1);
        else
            add_hits(hits, listed, to, pass->to_tally->limbs, pass->from_tally->limbs);
    }
}

ALWAYS_INLINE void count(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker,
                         Primitives use) {
    Tally *tally = pass->to_tally;
    const Chunk *chunk = tally->set->chunks[entry];
    if (!chunk || !number_positions(tally, entry, worker))
        return;
    ChunkTally *own = &tally->chunks[entry];
    __builtin_memset(own->counts, 0, (size_t)chunk->size * tally->limbs * sizeof *own->counts);
    if (pass->from_tally) {
        list_feeds(pass, bench, chunk_number(tally->set, entry), use);
        for (unsigned page = 0; page < PAGES; page++)
            if (chunk->present[page])
                count_page(pass, bench, entry, page, use);
    } else {
        for (uint32_t i = 0; i < chunk->size; i++)
            own->counts[i] = 1;
    }
    uint64_t top = 0;
    for (size_t i = 1; i <= chunk->size; i++)
        top |= own->counts[i * tally->limbs - 1];
    own->top_limbs = top;
}

static inline void move_by_word(Block *restrict into, const Block *restrict from,
                                const BlockMove *restrict move) {
    for (unsigned w = 0; w < BLOCK_WORDS; w++) {
        uint64_t bits = from->words[w] & move->mask.words[w];
        into->words[w ^ move->word_flip] |= bits << move->rotation | bits >> (-move->rotation & 63);
    }
}

static inline void mask_by_word(Block *restrict block, const Block *restrict mask,
                                uint64_t invert) {
    for (unsigned w = 0; w < BLOCK_WORDS; w++)
        block->words[w] &= mask->words[w] ^ invert;
}

static inline unsigned filled_by_word(const Block *block) {
    unsigned filled = 0;
    for (unsigned w = 0; w < BLOCK_WORDS; w++)
        filled |= (unsigned)(block->words[w] != 0) << w;
    return filled;
}

static inline unsigned list_by_word(uint64_t *bits, uint64_t *places, const Block *block,
                                    uint64_t first) {
    unsigned count = 0;
    for (unsigned w = 0; w < BLOCK_WORDS; w++) {
        bits[count] = block->words[w];
        places[count] = first ^ w * BOTH_WORDS;
        count += block->words[w] != 0;
    }
    return count;
}

static void portable_reach(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    reach(pass, bench, entry, worker,
          (Primitives){move_by_word, mask_by_word, filled_by_word, list_by_word});
}

static void portable_count(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    count(pass, bench, entry, worker,
          (Primitives){move_by_word, mask_by_word, filled_by_word, list_by_word});
}

#ifdef HAS_X86_PATHS
WITH_AVX2 static inline void move_by_half(Block *restrict into, const Block *restrict from,
                                          const BlockMove *restrict move) {
    __m256i order = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                     _mm256_set1_epi32(move->word_flip % 4 * 2));
    __m256i left = _mm256_set1_epi64x(move->rotation);
    __m256i right = _mm256_set1_epi64x(64 - move->rotation);
    for (unsigned half = 0; half < 2; half++) {
        unsigned source = half ^ move->word_flip / 4U;
        __m256i bits = _mm256_permutevar8x32_epi32(
            ((const __m256i *)from)[source] & ((const __m256i *)&move->mask)[source], order);
        ((__m256i *)into)[half] |= _mm256_sllv_epi64(bits, left) | _mm256_srlv_epi64(bits, right);
    }
}

WITH_AVX2 static inline void mask_by_half(Block *restrict block, const Block *restrict mask,
                                          uint64_t invert) {
    for (unsigned half = 0; half < 2; half++)
        ((__m256i *)block)[half] &=
            ((const __m256i *)mask)[half] ^ _mm256_set1_epi64x((long long)invert);
}

WITH_AVX2 static inline unsigned filled_by_half(const Block *block) {
    unsigned empty = 0;
    for (unsigned half = 0; half < 2; half++) {
        __m256i zero = _mm256_cmpeq_epi64(((const __m256i *)block)[half], _mm256_setzero_si256());
        empty |= (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(zero)) << half * 4;
    }
    return empty ^ 0xff;
}

WITH_AVX2 static void avx2_reach(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    reach(pass, bench, entry, worker,
          (Primitives){move_by_half, mask_by_half, filled_by_half, list_by_word});
}

WITH_AVX2 static void avx2_count(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    count(pass, bench, entry, worker,
          (Primitives){move_by_half, mask_by_half, filled_by_half, list_by_word});
}

WITH_AVX512 static inline void move_at_once(Block *restrict into, const Block *restrict from,
                                            const BlockMove *restrict move) {
    __m512i order = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7) ^ _mm512_set1_epi64(move->word_flip);
    __m512i bits = _mm512_load_si512(from) & _mm512_load_si512(&move->mask);
    bits =
        _mm512_rolv_epi64(_mm512_permutexvar_epi64(order, bits), _mm512_set1_epi64(move->rotation));
    _mm512_store_si512(into, _mm512_load_si512(into) | bits);
}

WITH_AVX512 static inline void mask_at_once(Block *restrict block, const Block *restrict mask,
                                            uint64_t invert) {
    __m512i kept = _mm512_load_si512(mask) ^ _mm512_set1_epi64((long long)invert);
    _mm512_store_si512(block, _mm512_load_si512(block) & kept);
}

WITH_AVX512 static inline unsigned filled_at_once(const Block *block) {
    __m512i words = _mm512_load_si512(block);
    return _mm512_test_epi64_mask(words, words);
}

WITH_AVX512 static inline unsigned list_at_once(uint64_t *bits, uint64_t *places,
                                                const Block *block, uint64_t first) {
    __m512i numbers = _mm512_mullo_epi64(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7),
                                         _mm512_set1_epi64(BOTH_WORDS));
    __mmask8 filled = (__mmask8)filled_at_once(block);
    _mm512_storeu_si512(bits, _mm512_maskz_compress_epi64(filled, _mm512_load_si512(block)));
    _mm512_storeu_si512(
        places, _mm512_maskz_compress_epi64(filled, numbers ^ _mm512_set1_epi64((long long)first)));
    return count_bits(filled);
}

WITH_AVX512 static void avx512_reach(const Pass *pass, Bench *bench, uint32_t entry,
                                     unsigned worker) {
    reach(pass, bench, entry, worker,
          (Primitives){move_at_once, mask_at_once, filled_at_once, list_at_once});
}

WITH_AVX512 static void avx512_count(const Pass *pass, Bench *bench, uint32_t entry,
                                     unsigned worker) {
    count(pass, bench, entry, worker,
          (Primitives){move_at_once, mask_at_once, filled_at_once, list_at_once});
}
#endif

PegKernels choose_peg_kernels(const Budget *budget) {
#ifdef HAS_X86_PATHS
    if (may_use_avx512(budget))
        return (PegKernels){avx512_reach, avx512_count};
    if (may_use_avx2(budget))
        return (PegKernels){avx2_reach, avx2_count};
#endif
    (void)budget;
    return (PegKernels){portable_reach, portable_count};
}
