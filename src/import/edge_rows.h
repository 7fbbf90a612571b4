/* Cutting an edge list into rows, each meant for one edge. */
#ifndef LF_IMPORT_EDGE_ROWS_H
#define LF_IMPORT_EDGE_ROWS_H

#include "import/slice.h"

/* What comes before a field. Of several, the last in this order counts. */
typedef enum {
    EDGE_GAP_SPACE,
    EDGE_GAP_COMMA, /* or a tab */
    EDGE_GAP_SEMICOLON,
    EDGE_GAP_LINK,
    EDGE_GAP_ARROW,
    EDGE_GAP_LINE
} EdgeGap;

typedef struct EdgeField {
    Slice text; /* without its quotes */
    EdgeGap gap;
    const char *fault; /* NULL, or why it cannot be trusted */
} EdgeField;

/* Two names, a weight, and the first of anything more. */
typedef struct EdgeRow {
    EdgeField fields[4];
    unsigned count;
    bool goes_on; /* the next row begins with this one's second name, as in "a -- b -- c" */
} EdgeRow;

typedef struct EdgeScanner {
    Slice rest;
    bool hyphens_link; /* "a-b" is an edge, and not a name */
    bool is_table;     /* a space does not end a name */
} EdgeScanner;

/* False at the end. */
bool edge_row_take(EdgeScanner *scanner, EdgeRow *row);

static inline bool edge_row_is_linked(const EdgeRow *row) {
    return row->count > 1 && row->fields[1].gap == EDGE_GAP_LINK;
}

#endif
