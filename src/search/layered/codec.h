/* States packed into as few words as hold them. No field straddles two words. */
#ifndef LF_SEARCH_LAYERED_CODEC_H
#define LF_SEARCH_LAYERED_CODEC_H

#include "model/space.h"

typedef struct Field {
    uint32_t word;
    uint16_t shift, mask;
} Field;

typedef struct Codec {
    uint32_t width, words;
    /* One for each value of the state, in order from the lowest bit. With two values and at most 64
     * cells, a key is simply the set of filled cells. */
    const Field *fields;
} Codec;

static inline unsigned codec_cell_bits(const Puzzle *puzzle) {
    return MAX(1, bit_length(puzzle->value_count - 1));
}

/* False when memory is out. */
bool codec_init(Codec *codec, Arena *arena, const Space *space);
void codec_pack(const Codec *codec, const Value *state, uint64_t *key);

ALWAYS_INLINE Value field_read(Field field, const uint64_t *key) {
    return (Value)(key[field.word] >> field.shift & field.mask);
}

static inline void codec_unpack(const Codec *codec, const uint64_t *key, Value *state) {
    const Field *fields = codec->fields;
    for (uint32_t i = 0, width = codec->width; i < width; i++)
        state[i] = field_read(fields[i], key);
}

#endif
