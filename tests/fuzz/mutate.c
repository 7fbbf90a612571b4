/* Changes to whole words, numbers and lines. They leave a text readable far more often than changes
 * to bytes do, and so reach what lies behind the parser. */
#include "fuzz/harness.h"

#include "base/bits.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

bool fuzz_has_mutated;

typedef struct {
    size_t at, length;
} Span;

typedef int (*Belongs)(int byte);

static int is_in_line(int byte) {
    return byte != '\n';
}

/* A run of bytes that belong, or an empty span if there is none after a random place. */
static Span pick(const uint8_t *data, size_t size, Belongs belongs, uint64_t *seed) {
    size_t at = size > 0 ? random_below(seed, (uint32_t)size) : 0;
    while (at < size && !belongs(data[at]))
        at++;
    size_t end = at;
    while (end < size && belongs(data[end]))
        end++;
    while (at > 0 && at < end && belongs(data[at - 1]))
        at--;
    return (Span){at, end - at};
}

/* The bytes may lie in the data. Returns the new size. */
static size_t replace(uint8_t *data, size_t size, size_t most, Span old, const uint8_t *bytes,
                      size_t length) {
    if (size - old.length + length > most)
        return size;
    char *copy = fuzz_string(bytes, length);
    memmove(data + old.at + length, data + old.at + old.length, size - old.at - old.length);
    memcpy(data + old.at, copy, length);
    free(copy);
    return size - old.length + length;
}

/* Puts a word or a line of the donor in place of one of the data's, or before it. */
static size_t graft(uint8_t *data, size_t size, size_t most, const uint8_t *donor,
                    size_t donor_size, uint64_t *seed) {
    static const Belongs units[] = {isalnum, isgraph, is_in_line};
    Belongs unit = units[random_below(seed, 3)];
    Span old = pick(data, size, unit, seed);
    Span fresh = pick(donor, donor_size, unit, seed);
    if (random_below(seed, 2) && fresh.at + fresh.length < donor_size) {
        old.length = 0;
        fresh.length++;
    }
    return replace(data, size, most, old, donor + fresh.at, fresh.length);
}

static size_t change_number(uint8_t *data, size_t size, size_t most, uint64_t *seed) {
    static const char *const numbers[] = {"0",          "1",
                                          "1",          "2",
                                          "2",          "3",
                                          "4",          "5",
                                          "7",          "9",
                                          "-1",         "33",
                                          "65535",      "2147483647",
                                          "4294967295", "4294967296",
                                          "16",         "64",
                                          "65",         "256",
                                          "65536",      "9223372036854775807"};
    const char *number = numbers[random_below(seed, sizeof numbers / sizeof *numbers)];
    Span old = pick(data, size, isdigit, seed);
    return replace(data, size, most, old, (const uint8_t *)number, strlen(number));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    fuzz_has_mutated = true;
    uint64_t state = hash_step(1, seed);
    switch (random_below(&state, 8)) {
    case 0:
    case 1:
        return graft(data, size, most, data, size, &state);
    case 2:
    case 3:
        return change_number(data, size, most, &state);
    case 4: {
        Span old = pick(data, size, random_below(&state, 2) ? isgraph : is_in_line, &state);
        return replace(data, size, most, old, data, 0);
    }
    default:
        return LLVMFuzzerMutate(data, size, most);
    }
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most, unsigned seed) {
    fuzz_has_mutated = true;
    uint64_t state = hash_step(1, seed);
    size_t size = first_size < most ? first_size : most;
    memcpy(out, first, size);
    return graft(out, size, most, second, second_size, &state);
}
