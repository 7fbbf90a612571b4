#include "search/layered/codec.h"

#include <string.h>

bool codec_init(Codec *codec, Arena *arena, const Space *space) {
    Field *fields = ARENA_NEW(arena, Field, space->width);
    if (!fields)
        return false;
    unsigned cell_bits = codec_cell_bits(space->puzzle);
    uint32_t word = 0;
    unsigned shift = 0;
    for (uint32_t i = 0; i < space->width; i++) {
        unsigned bits = i < space->puzzle->cell_count ? cell_bits : sizeof(Value) * 8;
        if (shift + bits > 64) {
            word++;
            shift = 0;
        }
        fields[i] = (Field){word, (uint16_t)shift, (uint16_t)bits_below(bits)};
        shift += bits;
    }
    *codec = (Codec){space->width, word + 1, fields};
    return true;
}

void codec_pack(const Codec *codec, const Value *state, uint64_t *key) {
    memset(key, 0, codec->words * sizeof *key);
    for (uint32_t i = 0; i < codec->width; i++)
        key[codec->fields[i].word] |= (uint64_t)state[i] << codec->fields[i].shift;
}
