/* A flood's bitmap cut into pages, which are what is saved, and what passes between ranks.
 *
 * The units of even depths are one half, and those of odd depths the other. A page is some segments
 * of one node of a half or, where blocks are small, the whole blocks of several. A half's pages are
 * numbered in the order of the sweep, so neighbours draw on much the same pages of the other. */
#ifndef LF_SEARCH_BITMAP_PAGES_H
#define LF_SEARCH_BITMAP_PAGES_H

#include "search/bitmap/flood.h"

typedef struct PageRange {
    uint32_t first, end;
} PageRange;

/* One rank's pages of a half. A flood spreads from one end of the pages to the other, so to keep
 * all the ranks busy each has one strip from the front, and its mirror image from the back. */
typedef struct PageShare {
    PageRange strips[2];
} PageShare;

typedef struct Pages {
    Flood *flood;
    uint32_t segments_per_page, nodes_per_page;
    size_t most_words; /* in one page */
    PageRange halves[2];
    uint32_t *nodes[2], node_counts[2];
    uint32_t *place_of; /* by node, among those of its half */
    /* The pages that a page's edges lead to are sources[first_source[page]] and on. */
    size_t *first_source;
    uint32_t *sources;
} Pages;

/* A good size of page for the flood, which has been begun. It depends on nothing else. */
uint32_t pages_choose_units(const Flood *flood);
/* False when the budget is out. */
bool pages_init(Pages *pages, Arena *arena, Flood *flood, uint32_t units_per_page);

uint32_t page_holding(const Pages *pages, unsigned half, uint32_t node, uint32_t segment);
size_t page_words(const Pages *pages, uint32_t page);
/* Whether each page is read with its fellow, which has the same positions in the other half. */
bool pages_have_fellows(const Pages *pages);
uint32_t page_fellow(const Pages *pages, uint32_t page);

/* Tells the flood where the page's words are, or with NULL that they are gone. */
void page_show(const Pages *pages, uint32_t page, uint64_t *words, bool changed);
/* Whether the last sweep over the page added to it. */
bool page_has_changed(const Pages *pages, uint32_t page);
/* Sweeps those pages of the range that are shown. False when the budget is out. */
bool pages_sweep(const Pages *pages, PageRange range);

PageShare pages_share(const Pages *pages, unsigned half, unsigned rank, unsigned ranks);
uint32_t share_size(PageShare share);
/* The page that has this place in the share, and the other way round: past the last if none. */
uint32_t share_page(PageShare share, size_t place);
uint32_t share_place(PageShare share, uint32_t page);

#endif
