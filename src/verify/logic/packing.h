/* Positions as numbers, which is how a certificate lists them. */
#ifndef LF_VERIFY_LOGIC_PACKING_H
#define LF_VERIFY_LOGIC_PACKING_H

#include "model/space.h"

/* Each character of a list carries five bits of a number, the lowest first. The second half of the
 * alphabet says that more follow. */
#define LIST_ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
enum { BITS_PER_CHARACTER = 5, MORE_FOLLOWS = 1 << BITS_PER_CHARACTER };

/* A state is one digit for each cell, the first cell's the least significant. A digit is the number
 * of what the cell holds; where pieces must rest, it is twice that, plus one if the piece has never
 * been disturbed. */
typedef struct Packing {
    const Space *space;
    const Cell *cells;
    uint32_t value_count;
    const Value *values; /* by number */
    uint32_t *numbers;   /* of each value */
    unsigned flag_bits, digit_bits;
    size_t bits, words; /* of a whole state; its words go from the least significant */
} Packing;

/* The lists have every cell and every value of the space's puzzle once. False when memory is out.
 */
bool packing_begin(Packing *packing, Arena *arena, const Space *space, const Cell *cells,
                   const Value *values);
void pack_state(const Packing *packing, const Value *state, uint64_t *key);
/* False if some digit stands for no value. */
bool unpack_state(const Packing *packing, const uint64_t *key, Value *state);

/* Reads or sets `count` bits, fewer than 32. They lie within the key, or else are zero. */
static inline uint32_t key_bits(const uint64_t *key, size_t words, size_t at, unsigned count) {
    uint64_t bits = key[at / 64] >> at % 64;
    if (at % 64 + count > 64 && at / 64 + 1 < words)
        bits |= key[at / 64 + 1] << (64 - at % 64);
    return (uint32_t)(bits & bits_below(count));
}

static inline void key_add_bits(uint64_t *key, size_t at, uint32_t bits) {
    key[at / 64] |= (uint64_t)bits << at % 64;
    if (at % 64 > 32 && bits >> (64 - at % 64))
        key[at / 64 + 1] |= bits >> (64 - at % 64);
}

#endif
