/* One body, compiled once for each instruction set with that set's own way of doing three things:
 * permuting the bits of a word, settling a run of words, and writing a byte for each set bit. */
#include "search/bitmap/flood_kernel.h"

#include "base/cpu.h"

#include <string.h>

#ifdef HAS_X86_PATHS
#include <immintrin.h>
#endif

typedef struct {
    uint64_t (*turn_bits)(uint64_t word, const BitTurn *turn);
    /* Leaves in `fresh` only what `seen` lacks, and adds that. Returns how many bits were new, and
     * in `common` the bits that every word of `seen` now has. */
    uint64_t (*settle)(uint64_t *seen, uint64_t *fresh, uint32_t words, uint64_t *common);
    void (*stamp)(uint8_t *bytes, uint64_t bits, uint8_t value);
} Primitives;

ALWAYS_INLINE void gather_block(const Orders *orders, uint64_t *restrict into,
                                const uint64_t *restrict source, uint32_t turn, Primitives use) {
    uint32_t words = (uint32_t)orders->words;
    if (turn % (orders->length + 1) == 0) {
        for (uint32_t i = 0; i < words; i++)
            into[i] |= source[i];
        return;
    }
    const WordTurn *steps = orders->word_turns + (size_t)turn * words;
    const BitTurn *bit_turns = orders->bit_turns;
    for (uint32_t i = 0; i < words; i++)
        into[i] |= use.turn_bits(source[steps[i].word], &bit_turns[steps[i].bit_turn]);
}

ALWAYS_INLINE void gather_segment(uint64_t *restrict into, const uint64_t *restrict source,
                                  uint32_t words, const SegmentTurn *turn, Primitives use) {
    const BitTurn *bits = turn->bits;
    const uint32_t *rows = turn->rows;
    if (bits) {
        for (uint32_t i = 0; i < words; i++)
            into[i] |= use.turn_bits(source[i], bits);
    } else if (rows) {
        for (uint32_t i = 0; i < words; i++)
            into[i] |= source[rows[i]];
    } else {
        for (uint32_t i = 0; i < words; i++)
            into[i] |= source[i];
    }
}

ALWAYS_INLINE size_t source_block(const Flood *flood, LatticeEdge edge) {
    return flood_block(flood, edge.node, flood->depth + 1);
}

/* Small blocks lie all over memory, and each is read out of order. */
ALWAYS_INLINE void send_for_blocks(const Flood *flood, uint32_t node) {
    const Lattice *lattice = flood->lattice;
    for (size_t i = lattice->first_edge[node]; i < lattice->first_edge[node + 1]; i++) {
        size_t block = source_block(flood, lattice->edges[i]);
        if (flood->unit_states[block] & UNIT_CHANGED)
            for (uint32_t word = 0; word < flood->unit_words; word += 8)
                __builtin_prefetch(flood_words(flood, block, 0) + word);
    }
}

/* Collects what the unit's edges lead to. False if none of that changed at the last depth. */
ALWAYS_INLINE bool gather(const Flood *flood, uint64_t *into, uint32_t node, uint32_t segment,
                          Primitives use) {
    const Lattice *lattice = flood->lattice;
    const Orders *orders = &lattice->orders;
    bool flat = orders->word_turns != NULL;
    bool any = false;
    if (flat)
        send_for_blocks(flood, node);
    for (size_t i = lattice->first_edge[node]; i < lattice->first_edge[node + 1]; i++) {
        LatticeEdge edge = lattice->edges[i];
        size_t block = source_block(flood, edge);
        const SegmentTurn *turn = flat ? NULL : &orders->turns[edge.turn][segment];
        uint32_t from = flat ? 0 : turn->segment;
        if (!(flood->unit_states[block * flood->units_per_block + from] & UNIT_CHANGED))
            continue;
        if (!any)
            memset(into, 0, flood->unit_words * sizeof *into);
        any = true;
        const uint64_t *source = flood_words(flood, block, from);
        if (!flat)
            gather_segment(into, source, flood->unit_words, turn, use);
        else
            gather_block(orders, into, source, edge.turn, use);
    }
    return any;
}

ALWAYS_INLINE void record(const Flood *flood, FloodWorker *worker, size_t first_word,
                          size_t node_unit, Primitives use) {
    const uint64_t *fresh = worker->gathered;
    uint32_t words = flood->unit_words;
    if (flood->second_bits && (flood->depth & 2)) {
        uint64_t *restrict second_bits = flood->second_bits + first_word;
        for (uint32_t i = 0; i < words; i++)
            second_bits[i] |= fresh[i];
    }
    if (flood->depths) {
        uint8_t *depths = flood->depths + node_unit * words * 64;
        for (uint32_t i = 0; i < words; i++)
            if (fresh[i])
                use.stamp(depths + (size_t)i * 64, fresh[i], (uint8_t)MIN(flood->depth + 1, 255));
    }
    FloodYield *yield = &worker->yield;
    if (flood->watched_count > 0)
        yield->watched += flood_count_watched(flood, first_word, fresh, words);
    for (uint32_t i = 0; i < words && yield->sample_count < FLOOD_SAMPLES; i++)
        if (fresh[i])
            yield->samples[yield->sample_count++] =
                (FloodSample){first_word + i, fresh[i], worker->turn};
}

ALWAYS_INLINE void update_unit(Flood *flood, FloodWorker *worker, uint32_t node, uint32_t segment,
                               Primitives use) {
    uint32_t words = flood->unit_words;
    size_t block = flood_block(flood, node, flood->depth);
    size_t unit = block * flood->units_per_block + segment;
    uint64_t *seen = flood_words(flood, block, segment);
    uint8_t *state = &flood->unit_states[unit];
    if (*state & UNIT_CHANGED)
        *state &= UNIT_FULL;
    if (*state == UNIT_FULL || !seen || !gather(flood, worker->gathered, node, segment, use))
        return;
    if (flood->doubled && !flood->parities_differ) {
        const uint64_t *other = flood_words(flood, block ^ 1, segment);
        for (uint32_t i = 0; i < words; i++)
            worker->gathered[i] &= ~other[i];
    }
    uint64_t common = 0;
    uint64_t reached = use.settle(seen, worker->gathered, words, &common);
    if (reached == 0)
        return;
    worker->yield.reached += reached;
    *state = UNIT_CHANGED | (common == bits_below(flood->lattice->orders.bits) ? UNIT_FULL : 0);
    record(flood, worker, unit * words, (size_t)node * flood->units_per_block + segment, use);
}

ALWAYS_INLINE void update_units(Flood *flood, FloodWorker *worker, FloodArea area, uint64_t first,
                                uint64_t end, Primitives use) {
    uint32_t segment = area.first_segment + (uint32_t)(first / area.node_count);
    uint32_t node = area.first_node + (uint32_t)(first % area.node_count);
    unsigned colour = (flood->seed_colour + flood->depth) % 2;
    for (; first < end; first++) {
        worker->turn = (uint64_t)segment * flood->lattice->node_count + node;
        if (flood->doubled || flood->lattice->colours[node] == colour)
            update_unit(flood, worker, node, segment, use);
        if (++node == area.first_node + area.node_count) {
            node = area.first_node;
            segment++;
        }
    }
}

static inline uint64_t turn_bits_by_byte(uint64_t word, const BitTurn *turn) {
    uint64_t turned = 0;
    for (unsigned byte = 0; byte < 8; byte++)
        turned |= turn->by_byte[byte][word >> byte * 8 & 0xff];
    return turned;
}

static inline uint64_t settle_by_word(uint64_t *seen, uint64_t *fresh, uint32_t words,
                                      uint64_t *common) {
    uint64_t count = 0;
    uint64_t all = UINT64_MAX;
    for (uint32_t i = 0; i < words; i++) {
        fresh[i] &= ~seen[i];
        seen[i] |= fresh[i];
        all &= seen[i];
        count += count_bits(fresh[i]);
    }
    *common = all;
    return count;
}

static inline void stamp_by_bit(uint8_t *bytes, uint64_t bits, uint8_t value) {
    for (; bits; bits &= bits - 1)
        bytes[lowest_bit(bits)] = value;
}

static void portable_kernel(Flood *flood, FloodWorker *worker, FloodArea area, uint64_t first,
                            uint64_t end) {
    update_units(flood, worker, area, first, end,
                 (Primitives){turn_bits_by_byte, settle_by_word, stamp_by_bit});
}

#ifdef HAS_X86_PATHS
WITH_AVX2 static void avx2_kernel(Flood *flood, FloodWorker *worker, FloodArea area, uint64_t first,
                                  uint64_t end) {
    update_units(flood, worker, area, first, end,
                 (Primitives){turn_bits_by_byte, settle_by_word, stamp_by_bit});
}

WITH_AVX512 static inline uint64_t turn_bits_at_once(uint64_t word, const BitTurn *turn) {
    return _mm512_bitshuffle_epi64_mask(_mm512_set1_epi64((long long)word),
                                        _mm512_load_si512(turn->source));
}

WITH_AVX512 static inline uint64_t settle_by_vector(uint64_t *seen, uint64_t *fresh, uint32_t words,
                                                    uint64_t *common) {
    __m512i counts = _mm512_setzero_si512();
    __m512i all = _mm512_set1_epi64(-1);
    for (uint32_t i = 0; i < words; i += 8) {
        __mmask8 lanes = (__mmask8)bits_below(MIN(8, words - i));
        __m512i old = _mm512_maskz_loadu_epi64(lanes, seen + i);
        __m512i added = _mm512_maskz_andnot_epi64(lanes, old, _mm512_load_si512(fresh + i));
        __m512i both = _mm512_or_si512(old, added);
        _mm512_store_si512(fresh + i, added);
        _mm512_mask_storeu_epi64(seen + i, _mm512_test_epi64_mask(added, added), both);
        all = _mm512_mask_and_epi64(all, lanes, all, both);
        counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(added));
    }
    *common = (uint64_t)_mm512_reduce_and_epi64(all);
    return (uint64_t)_mm512_reduce_add_epi64(counts);
}

WITH_AVX512 static inline void stamp_at_once(uint8_t *bytes, uint64_t bits, uint8_t value) {
    _mm512_mask_storeu_epi8(bytes, bits, _mm512_set1_epi8((char)value));
}

WITH_AVX512 static void avx512_kernel(Flood *flood, FloodWorker *worker, FloodArea area,
                                      uint64_t first, uint64_t end) {
    update_units(flood, worker, area, first, end,
                 (Primitives){turn_bits_at_once, settle_by_vector, stamp_at_once});
}
#endif

FloodKernel *choose_flood_kernel(const Budget *budget) {
#ifdef HAS_X86_PATHS
    if (may_use_avx512(budget))
        return avx512_kernel;
    if (may_use_avx2(budget))
        return avx2_kernel;
#endif
    (void)budget;
    return portable_kernel;
}
