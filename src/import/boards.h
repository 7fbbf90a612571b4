/* The readers of boards as people paste them, and the cutting of text that they share. */
#ifndef LF_IMPORT_BOARDS_H
#define LF_IMPORT_BOARDS_H

#include "base/bits.h"
#include "import/importer.h"

extern const Importer RUSH_IMPORTER, TILES_IMPORTER, TILES_BLANK_FIRST_IMPORTER, BLOCKS_IMPORTER,
    PEGS_IMPORTER, XSB_IMPORTER;

typedef struct Slice {
    const char *start;
    size_t length;
} Slice;

/* Each takes something off the front of `rest`, and is false when there is none. A line comes
 * without the spaces at its end. */
bool slice_line(Slice *rest, Slice *line);
bool slice_word(Slice *rest, Slice *word);
bool slice_character(Slice *rest, Slice *character);

Slice slice_trim(Slice slice);
/* Whether it is this word in lower case, but for letter case. */
bool slice_is(Slice slice, const char *word);
bool slice_equal(Slice a, Slice b);
/* Whether it is not empty, and has only these ASCII characters. */
bool slice_only(Slice slice, const char *characters);
bool slice_has(Slice slice, const char *characters);
bool slice_is_number(Slice slice);
bool slice_is_space(Slice character);
/* Whether the line is empty, or begins with `;`, `//`, a Markdown fence, or `#` and some prose. */
bool slice_is_remark(Slice line);
/* For "%.*s" in a message. */
#define SLICE_SHOWN(slice) (int)((slice).length > 60 ? 0 : (slice).length), (slice).start

static inline Slice import_whole(const Import *import) {
    return (Slice){import->text, import->length};
}

#define IMPORT_FAIL(import, slice, ...) \
    (import_fail((import), (slice).start, (slice).length, __VA_ARGS__), false)

/* An import that writes and records nothing, and so needs no arena: for trying a reader out. */
Import import_trial(const char *text, size_t length);
/* Adds a space and the name of a grid's cell, whose row is counted from the top. */
void import_add_cell(Import *import, size_t column, size_t row, size_t rows);

#endif
