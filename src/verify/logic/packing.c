#include "verify/logic/packing.h"

#include <string.h>

/* As space_of_rules keeps them, after the position. */
enum { FLAGS_PER_VALUE = 16 };

bool packing_begin(Packing *packing, Arena *arena, const Space *space, const Cell *cells,
                   const Value *values) {
    const Puzzle *puzzle = space->puzzle;
    *packing = (Packing){.space = space,
                         .cells = cells,
                         .value_count = puzzle->value_count,
                         .values = values,
                         .numbers = ARENA_NEW(arena, uint32_t, puzzle->value_count),
                         .flag_bits = space->width > puzzle->cell_count};
    packing->digit_bits = MAX(bit_length(puzzle->value_count - 1), 1) + packing->flag_bits;
    packing->bits = (size_t)packing->digit_bits * puzzle->cell_count;
    packing->words = bitset_words(packing->bits);
    for (uint32_t i = 0; packing->numbers && i < puzzle->value_count; i++)
        packing->numbers[values[i]] = i;
    return packing->numbers != NULL;
}

void pack_state(const Packing *packing, const Value *state, uint64_t *key) {
    uint32_t count = packing->space->puzzle->cell_count;
    const Value *flags = state + count;
    uint64_t word = 0;
    unsigned filled = 0;
    for (uint32_t i = 0; i < count; i++) {
        Cell cell = packing->cells[i];
        uint64_t digit = packing->numbers[state[cell]];
        if (packing->flag_bits)
            digit =
                2 * digit + ((uint64_t)flags[cell / FLAGS_PER_VALUE] >> cell % FLAGS_PER_VALUE & 1);
        word |= digit << filled;
        filled += packing->digit_bits;
        if (filled >= 64) {
            *key++ = word;
            filled -= 64;
            word = digit >> (packing->digit_bits - filled);
        }
    }
    if (filled > 0)
        *key = word;
}

bool unpack_state(const Packing *packing, const uint64_t *key, Value *state) {
    uint32_t count = packing->space->puzzle->cell_count;
    Value *flags = state + count;
    memset(flags, 0, (packing->space->width - count) * sizeof *flags);
    for (uint32_t i = 0; i < count; i++) {
        Cell cell = packing->cells[i];
        uint32_t digit =
            key_bits(key, packing->words, (size_t)i * packing->digit_bits, packing->digit_bits);
        if (digit >> packing->flag_bits >= packing->value_count)
            return false;
        state[cell] = packing->values[digit >> packing->flag_bits];
        if (digit & packing->flag_bits)
            flags[cell / FLAGS_PER_VALUE] |= (Value)(1U << cell % FLAGS_PER_VALUE);
    }
    return true;
}
