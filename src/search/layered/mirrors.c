#include "search/layered/mirrors.h"

/* Each symmetry adds to the cost of every move, and the tables should stay in the cache. */
enum { CHUNK_BITS = 8, MOST_SYMMETRIES = 64, MOST_TABLE_WORDS = 1 << 17 };

static unsigned fields_per_chunk(unsigned field_bits) {
    return MAX(1, (CHUNK_BITS + 1) / field_bits - (field_bits == 1));
}

uint32_t mirrors_worth_having(const Puzzle *puzzle) {
    unsigned bits = codec_cell_bits(puzzle);
    unsigned fields = fields_per_chunk(bits);
    uint64_t words = (puzzle->cell_count - 1) / (64 / bits) + 1;
    uint64_t rows = (puzzle->cell_count / fields + words) << fields * bits;
    return (uint32_t)MIN(MOST_SYMMETRIES, 1 + MOST_TABLE_WORDS / (rows * words));
}

static void add_cell(uint64_t *row, const Codec *codec, const Symmetries *symmetries, Cell cell,
                     Value value) {
    for (uint32_t g = 1; g < symmetries->count; g++, row += codec->words) {
        Field image = codec->fields[symmetries->cell_maps[g][cell]];
        row[image.word] |= (uint64_t)symmetries->value_maps[g][value] << image.shift;
    }
}

bool mirrors_init(Mirrors *mirrors, Arena *arena, const Codec *codec, const Puzzle *puzzle,
                  const Symmetries *symmetries) {
    Chunk *chunks = ARENA_NEW(arena, Chunk, codec->width);
    *mirrors = (Mirrors){.count = symmetries->count - 1, .chunks = chunks};
    unsigned bits = codec_cell_bits(puzzle);
    size_t row_words = mirrors_room(mirrors, codec->words);
    for (Cell first = 0, end = 0; chunks && first < codec->width; first = end) {
        Field field = codec->fields[first];
        while (end < codec->width && end - first < fields_per_chunk(bits) &&
               codec->fields[end].word == field.word)
            end++;
        size_t rows = (size_t)1 << (end - first) * bits;
        /* Rows are read two words at a time, so the last needs a word to spare. */
        uint64_t *table = ARENA_NEW(arena, uint64_t, rows * row_words + 1);
        for (size_t row = 0; table && row < rows; row++) {
            for (Cell cell = first; cell < end; cell++) {
                Value value = (Value)(row >> (cell - first) * bits & field.mask);
                if (value < puzzle->value_count)
                    add_cell(table + row * row_words, codec, symmetries, cell, value);
            }
        }
        chunks[mirrors->chunk_count++] =
            (Chunk){field.word, field.shift, (uint16_t)(rows - 1), table};
    }
    return !arena->failed;
}

uint32_t mirrors_orbit_size(const Mirrors *mirrors, const uint64_t *key, uint64_t *images,
                            size_t words) {
    uint32_t fixing = 1;
    mirrors_reflect(mirrors, key, images, words);
    for (uint32_t i = 0; i < mirrors->count; i++)
        fixing += keys_equal(images + i * words, key, words);
    return fixing == 1 ? mirrors->count + 1 : (mirrors->count + 1) / fixing;
}
