/* Bit tricks, bit sets, hashing and seeded random numbers. */
#ifndef LF_BASE_BITS_H
#define LF_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

ALWAYS_INLINE uint64_t bit_at(unsigned index) {
    return (uint64_t)1 << index;
}

/* The bits below `count`, which may be 64. */
ALWAYS_INLINE uint64_t bits_below(unsigned count) {
    return count >= 64 ? UINT64_MAX : bit_at(count) - 1;
}

ALWAYS_INLINE unsigned count_bits(uint64_t word) {
#if defined(__x86_64__) && !defined(__POPCNT__) && !defined(__clang__)
    /* Without the instruction, GCC's builtin is a call. It knows this idiom, though, and still
     * turns it into the instruction in functions that may use it. */
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (unsigned)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
#else
    return (unsigned)__builtin_popcountll(word);
#endif
}

/* `word` is not zero. */
ALWAYS_INLINE unsigned lowest_bit(uint64_t word) {
    return (unsigned)__builtin_ctzll(word);
}

/* How many bits it takes to write `value`. */
ALWAYS_INLINE unsigned bit_length(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

ALWAYS_INLINE size_t bitset_words(size_t bits) {
    return (bits + 63) / 64;
}

ALWAYS_INLINE bool bitset_has(const uint64_t *set, size_t index) {
    return set[index / 64] >> (index % 64) & 1;
}

ALWAYS_INLINE void bitset_add(uint64_t *set, size_t index) {
    set[index / 64] |= bit_at(index % 64);
}

ALWAYS_INLINE void bitset_remove(uint64_t *set, size_t index) {
    set[index / 64] &= ~bit_at(index % 64);
}

ALWAYS_INLINE size_t bitset_count(const uint64_t *set, size_t words) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += count_bits(set[i]);
    return count;
}

ALWAYS_INLINE bool bitsets_meet(const uint64_t *a, const uint64_t *b, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (a[i] & b[i])
            return true;
    return false;
}

/* The least member at or above `from`, or words * 64 if there is none. */
ALWAYS_INLINE size_t bitset_next(const uint64_t *set, size_t words, size_t from) {
    for (size_t i = from / 64; i < words; i++) {
        uint64_t word = i == from / 64 ? set[i] & ~bits_below(from % 64) : set[i];
        if (word)
            return i * 64 + lowest_bit(word);
    }
    return words * 64;
}

/* Folds one word into a hash. For a fixed `hash` it is a bijection. */
ALWAYS_INLINE uint64_t hash_step(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 32;
}

ALWAYS_INLINE uint64_t hash_words(const uint64_t *words, size_t count) {
    uint64_t hash = 1;
    for (size_t i = 0; i < count; i++)
        hash = hash_step(hash, words[i]);
    return hash;
}

static inline uint64_t hash_bytes(const void *bytes, size_t count) {
    const unsigned char *at = bytes;
    uint64_t hash = count + 1;
    uint64_t word = 0;
    for (; count >= sizeof word; count -= sizeof word, at += sizeof word) {
        __builtin_memcpy(&word, at, sizeof word);
        hash = hash_step(hash, word);
    }
    for (word = 0; count > 0; count--)
        word = word << 8 | *at++;
    return hash_step(hash, word);
}

/* Advances `seed` and returns a number below `bound`, which is not zero. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed += 0x2545f4914f6cdd1dU;
    return (uint32_t)((hash_step(0, *seed) >> 32) * bound >> 32);
}

#endif
