/* The readers of boards as people paste them, and what they share. */
#ifndef LF_IMPORT_BOARDS_H
#define LF_IMPORT_BOARDS_H

#include "base/bits.h"
#include "import/slice.h"

extern const Importer RUSH_IMPORTER, TILES_IMPORTER, TILES_BLANK_FIRST_IMPORTER, BLOCKS_IMPORTER,
    PEGS_IMPORTER, XSB_IMPORTER;

/* Whether the line is empty, or begins with `;`, `//`, a Markdown fence, or `#` and some prose. */
bool slice_is_remark(Slice line);

/* An import that writes and records nothing, and so needs no arena: for trying a reader out. */
Import import_trial(const char *text, size_t length);
/* Adds a space and the name of a grid's cell, whose row is counted from the top. */
void import_add_cell(Import *import, size_t column, size_t row, size_t rows);

#endif
