/* A flood that is shared among ranks, or kept in a work folder, or both.
 *
 * Each rank sweeps its own share of the pages. If every rank can hold its pages, they stay in
 * memory (resident.h) and are written out only to be committed. Otherwise they pass through memory
 * from the folder and back (streamed.h). Either way the sweep is the ordinary flood's.
 *
 * These are calls of the crew, and give false when the budget is out. */
#ifndef LF_SEARCH_BITMAP_PAGED_H
#define LF_SEARCH_BITMAP_PAGED_H

#include "scale/journal.h"
#include "search/bitmap/pages.h"

/* What every rank knows of a page. It is saved as it stands. */
typedef struct PageRecord {
    DiskPiece piece; /* its words as they were last written; empty while they are all zero */
    uint16_t is_used, has_changed; /* ever, and at the last depth of its half */
    uint32_t is_inverted;          /* the piece has the positions that have not been reached */
} PageRecord;

typedef struct PagedFlood {
    Flood *flood;
    Crew *crew;
    Journal *journal;           /* NULL if there is no folder */
    uint64_t earlier_positions; /* for progress reports */

    Arena arena;
    uint32_t units_per_page;
    Pages pages;
    PageRecord *records;
    PageShare own[2];
    bool is_unsaved[2]; /* a half has changed since it was written */
    /* One of the two is used. */
    struct Resident *resident;
    struct Streamed *streamed;
} PagedFlood;

/* The bytes that journal_open should be ready for. */
size_t paged_largest_piece(const Flood *flood);

/* The caller sets the fields up to `journal`, and has begun the flood. It either takes up what
 * paged_save wrote in `saved` or, if that is NULL, is ready for its seed. */
bool paged_begin(PagedFlood *paged, Packet *saved);
/* As flood_seed and flood_advance, with the whole crew's yield. */
bool paged_seed(PagedFlood *paged, uint32_t node, Order order);
bool paged_advance(PagedFlood *paged);
/* Sees that every page is in a pack that the next commit keeps, and adds to `state` where. */
bool paged_save(PagedFlood *paged, Packet *state);
void paged_free(PagedFlood *paged);

/* For the two ways of keeping pages. Any worker may call these. To write a page that is not
 * resident spoils its words. */
bool paged_read(PagedFlood *paged, unsigned worker, uint32_t page, uint64_t *words);
bool paged_write(PagedFlood *paged, unsigned worker, Pack *pack, uint32_t page, uint64_t *words);
/* Records what the last sweep did to a page that is shown. */
void paged_note_change(PagedFlood *paged, uint32_t page);

#endif
