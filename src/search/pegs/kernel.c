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
    /* A bit for each word that is not zero. */
    unsigned (*filled_words)(const Block *block);
} Primitives;

ALWAYS_INLINE void add_feeds(const Pass *pass, Bench *bench, uint32_t id, uint32_t source,
                             Diff wrong, Primitives use) {
    const BlockMove *move = &pass->moves->moves[id];
    Block taken[PAGES / BLOCK_WORDS];
    __builtin_memcpy(taken, pass->from->chunks[source]->present, sizeof taken);
    for (Diff sites = move->tested_by_block; sites; sites &= sites - 1) {
        const uint64_t *plane = (*pass->moves->planes)[lowest_bit(sites)];
        uint64_t lacks = (wrong >> lowest_bit(sites) & 1) - 1;
        for (unsigned i = 0; i < LENGTH_OF(taken); i++)
            for (unsigned w = 0; w < BLOCK_WORDS; w++)
                taken[i].words[w] &= plane[i * BLOCK_WORDS + w] ^ lacks;
    }
    uint64_t pages = 0;
    for (unsigned i = 0; i < LENGTH_OF(taken); i++)
        pages |= (uint64_t)use.filled_words(&taken[i]) << i * BLOCK_WORDS;
    for (size_t room = pass->moves->count; pages; pages &= pages - 1) {
        unsigned from = lowest_bit(pages);
        unsigned page = from ^ move->page_flip;
        bench->feeds[page * room + bench->feed_counts[page]++] =
            (Feed){taken[from / BLOCK_WORDS].words[from % BLOCK_WORDS], source, id};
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
                               uint64_t invert) {
    for (uint64_t slots = touched & chunk->present[page]; slots; slots &= slots - 1) {
        Block *restrict block = &bench->page[lowest_bit(slots)];
        const Block *restrict filter = block_in(chunk, page, lowest_bit(slots));
        for (unsigned w = 0; w < BLOCK_WORDS; w++)
            block->words[w] &= filter->words[w] ^ invert;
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
    const Chunk *without = peg_set_chunk(pass->without, number);
    if (pass->within && !within)
        return;
    list_feeds(pass, bench, number, use);
    for (unsigned page = 0; page < PAGES; page++) {
        uint64_t allowed = within ? within->present[page] : UINT64_MAX;
        if (bench->feed_counts[page] == 0 || !allowed)
            continue;
        uint64_t touched = gather_page(pass, bench, page, use);
        if (within)
            filter_page(bench, within, page, touched, 0);
        if (without)
            filter_page(bench, without, page, touched, UINT64_MAX);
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

ALWAYS_INLINE void count_feed(const Pass *pass, Feed feed, Ledger to, unsigned page,
                              Primitives use) {
    const BlockMove move = pass->moves->moves[feed.move];
    Ledger from = ledger_of(pass->from_tally, feed.source, page ^ move.page_flip);
    size_t from_limbs = pass->from_tally->limbs;
    size_t limbs = pass->to_tally->limbs;
    for (uint64_t slots = feed.slots & flip_bit_numbers(to.present, move.slot_flip); slots;
         slots &= slots - 1) {
        size_t source = bits_before(from.present, lowest_bit(slots));
        size_t target = bits_before(to.present, lowest_bit(slots) ^ move.slot_flip);
        Block hits = {{0}};
        use.move_block(&hits, &from.blocks[source], &move);
        for (unsigned w = 0; w < BLOCK_WORDS; w++)
            hits.words[w] &= to.blocks[target].words[w];
        for (unsigned words = use.filled_words(&hits); words; words &= words - 1) {
            unsigned w = lowest_bit(words);
            for (uint64_t bits = hits.words[w]; bits; bits &= bits - 1) {
                unsigned bit = lowest_bit(bits);
                size_t sum = rank_in(to, target, w, bit);
                size_t term = rank_in(from, source, w ^ move.word_flip, bit ^ move.bit_flip);
                if (limbs == 1)
                    to.counts[sum] += from.counts[term];
                else
                    limbs_add(to.counts + sum * limbs, limbs, from.counts + term * from_limbs,
                              from_limbs);
            }
        }
    }
}

ALWAYS_INLINE void count(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker,
                         Primitives use) {
    Tally *tally = pass->to_tally;
    const Chunk *chunk = tally->set->chunks[entry];
    if (!chunk || !number_positions(tally, entry, worker))
        return;
    ChunkTally *own = &tally->chunks[entry];
    if (pass->from_tally) {
        list_feeds(pass, bench, chunk_number(tally->set, entry), use);
        for (unsigned page = 0; page < PAGES; page++) {
            const Feed *feeds = bench->feeds + (size_t)page * pass->moves->count;
            for (uint32_t i = 0; chunk->present[page] && i < bench->feed_counts[page]; i++)
                count_feed(pass, feeds[i], ledger_of(tally, entry, page), page, use);
        }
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

static inline unsigned filled_by_word(const Block *block) {
    unsigned filled = 0;
    for (unsigned w = 0; w < BLOCK_WORDS; w++)
        filled |= (unsigned)(block->words[w] != 0) << w;
    return filled;
}

static void portable_reach(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    reach(pass, bench, entry, worker, (Primitives){move_by_word, filled_by_word});
}

static void portable_count(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    count(pass, bench, entry, worker, (Primitives){move_by_word, filled_by_word});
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

WITH_AVX2 static inline unsigned filled_by_half(const Block *block) {
    unsigned empty = 0;
    for (unsigned half = 0; half < 2; half++) {
        __m256i zero = _mm256_cmpeq_epi64(((const __m256i *)block)[half], _mm256_setzero_si256());
        empty |= (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(zero)) << half * 4;
    }
    return empty ^ 0xff;
}

WITH_AVX2 static void avx2_reach(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    reach(pass, bench, entry, worker, (Primitives){move_by_half, filled_by_half});
}

WITH_AVX2 static void avx2_count(const Pass *pass, Bench *bench, uint32_t entry, unsigned worker) {
    count(pass, bench, entry, worker, (Primitives){move_by_half, filled_by_half});
}

WITH_AVX512 static inline void move_at_once(Block *restrict into, const Block *restrict from,
                                            const BlockMove *restrict move) {
    __m512i order = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7) ^ _mm512_set1_epi64(move->word_flip);
    __m512i bits = _mm512_load_si512(from) & _mm512_load_si512(&move->mask);
    bits =
        _mm512_rolv_epi64(_mm512_permutexvar_epi64(order, bits), _mm512_set1_epi64(move->rotation));
    _mm512_store_si512(into, _mm512_load_si512(into) | bits);
}

WITH_AVX512 static inline unsigned filled_at_once(const Block *block) {
    __m512i words = _mm512_load_si512(block);
    return _mm512_test_epi64_mask(words, words);
}

WITH_AVX512 static void avx512_reach(const Pass *pass, Bench *bench, uint32_t entry,
                                     unsigned worker) {
    reach(pass, bench, entry, worker, (Primitives){move_at_once, filled_at_once});
}

WITH_AVX512 static void avx512_count(const Pass *pass, Bench *bench, uint32_t entry,
                                     unsigned worker) {
    count(pass, bench, entry, worker, (Primitives){move_at_once, filled_at_once});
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
