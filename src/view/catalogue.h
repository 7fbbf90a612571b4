/* A list of puzzles: those with a book number in the book's order, and then the rest by name. */
#ifndef LF_VIEW_CATALOGUE_H
#define LF_VIEW_CATALOGUE_H

#include "base/text.h"

typedef struct CatalogueEntry {
    const char *name;
    const char *title, *source; /* each may be NULL */
} CatalogueEntry;

/* Both sort the entries. */
void catalogue_as_text(Text *text, CatalogueEntry *entries, size_t count);
void catalogue_as_json(Text *text, CatalogueEntry *entries, size_t count);

#endif
