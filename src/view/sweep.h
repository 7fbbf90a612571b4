/* The table of a sweep, and the ways to write it. */
#ifndef LF_VIEW_SWEEP_H
#define LF_VIEW_SWEEP_H

#include "base/text.h"

/* In the order of lf_column's bits. */
enum { SWEEP_LENGTH, SWEEP_SOLUTIONS, SWEEP_POSITIONS, SWEEP_COLUMNS };

typedef struct SweepTable {
    const char *title;      /* may be NULL */
    const char *unit;       /* of the lengths; NULL for a tour */
    const char *convention; /* of a count of tours */
    bool up_to_symmetry;
    const char *names[2]; /* the second is NULL where there is one parameter */
    size_t width;         /* how many values the second takes, or 1 */
    unsigned columns;
    lf_row *rows; /* the second parameter runs fastest; after an interrupt the last are missing */
    size_t row_count;
    const lf_conjecture *conjectures;
    size_t conjecture_count;
    const lf_check *checks;
    const lf_row *const *failures; /* for each check, the first row on which it fails, or NULL */
    size_t check_count;
} SweepTable;

static inline const char *sweep_column_name(unsigned column) {
    return column == SWEEP_LENGTH      ? "length"
           : column == SWEEP_SOLUTIONS ? "solutions"
                                       : "positions";
}

static inline const char *sweep_figure(const lf_row *row, unsigned column) {
    return column == SWEEP_LENGTH      ? row->length
           : column == SWEEP_SOLUTIONS ? row->solutions
                                       : row->positions;
}

static inline bool sweep_has(const SweepTable *table, unsigned column) {
    return table->columns >> column & 1;
}

/* Such as "n = 1, m = 2". */
void sweep_add_place(Text *text, const SweepTable *table, const lf_row *row);

void sweep_as_text(Text *text, const SweepTable *table);
void sweep_write(Text *text, const SweepTable *table, const lf_summary *summary, lf_format format);

#endif
