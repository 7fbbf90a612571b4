/* The words of a list of sliding tiles, however they are spelt. */
#ifndef LF_IMPORT_TILE_LIST_H
#define LF_IMPORT_TILE_LIST_H

#include "import/boards.h"

enum { MOST_TILE_CELLS = 1024 };

typedef struct TileWord {
    Slice text;
    bool is_blank;
    bool begins_row, begins_line;
} TileWord;

typedef struct TileList {
    TileWord words[2 * MOST_TILE_CELLS];
    size_t count;
    size_t goal; /* the word that follows a label such as `goal:`; 0 if there is none */
} TileList;

/* After a fault, the list has the words that came before it. */
bool tile_list_read(Import *import, TileList *list);

/* SIZE_MAX unless it is a small number or the blank, which is 0. */
size_t tile_number(const TileWord *word);

#endif
