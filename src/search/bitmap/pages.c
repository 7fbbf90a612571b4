#include "search/bitmap/pages.h"

#include <string.h>

/* Enough pages that a few of them are a small part of the whole, unless they would be so large that
 * there is nothing more to gain by reading them at one go. */
enum { PAGES_WANTED = 512, MOST_PAGE_WORDS = 1 << 17 };
/* A page of several nodes draws on others for every move on the board, so there must be more. */
enum { PAGES_WANTED_OF_MANY_NODES = 2048 };

typedef struct {
    unsigned half;
    const uint32_t *nodes;
    uint32_t node_count, first_segment, segment_count;
} Shape;

static uint32_t divide_up(uint32_t count, uint32_t part) {
    return (count + part - 1) / part;
}

static uint32_t columns_of(const Pages *pages, unsigned half) {
    return divide_up(pages->node_counts[half], pages->nodes_per_page);
}

static Shape shape_of(const Pages *pages, uint32_t page) {
    unsigned half = page >= pages->halves[1].first;
    uint32_t index = page - pages->halves[half].first;
    uint32_t place = index % columns_of(pages, half) * pages->nodes_per_page;
    uint32_t segment = index / columns_of(pages, half) * pages->segments_per_page;
    return (Shape){half, pages->nodes[half] + place,
                   MIN(pages->nodes_per_page, pages->node_counts[half] - place), segment,
                   MIN(pages->segments_per_page, pages->flood->units_per_block - segment)};
}

static uint8_t *states_of(const Flood *flood, Shape shape, uint32_t index) {
    return flood->unit_states +
           flood_block(flood, shape.nodes[index], shape.half) * flood->units_per_block +
           shape.first_segment;
}

uint32_t page_holding(const Pages *pages, unsigned half, uint32_t node, uint32_t segment) {
    return pages->halves[half].first +
           segment / pages->segments_per_page * columns_of(pages, half) +
           pages->place_of[node] / pages->nodes_per_page;
}

size_t page_words(const Pages *pages, uint32_t page) {
    Shape shape = shape_of(pages, page);
    return (size_t)shape.node_count * shape.segment_count * pages->flood->unit_words;
}

bool pages_have_fellows(const Pages *pages) {
    return pages->flood->doubled && !pages->flood->parities_differ;
}

uint32_t page_fellow(const Pages *pages, uint32_t page) {
    return (page + pages->halves[1].first) % pages->halves[1].end;
}

void page_show(const Pages *pages, uint32_t page, uint64_t *words, bool changed) {
    Flood *flood = pages->flood;
    Shape shape = shape_of(pages, page);
    uint32_t step = flood->addresses_blocks ? shape.segment_count : 1;
    for (uint32_t i = 0; i < shape.node_count; i++) {
        size_t block = flood_block(flood, shape.nodes[i], shape.half);
        memset(states_of(flood, shape, i), changed ? UNIT_CHANGED : UNIT_QUIET,
               shape.segment_count);
        for (uint32_t segment = 0; segment < shape.segment_count; segment += step) {
            *flood_address(flood, block, shape.first_segment + segment) = words;
            words = words ? words + (size_t)step * flood->unit_words : NULL;
        }
    }
}

bool page_has_changed(const Pages *pages, uint32_t page) {
    Shape shape = shape_of(pages, page);
    for (uint32_t i = 0; i < shape.node_count; i++)
        for (uint32_t segment = 0; segment < shape.segment_count; segment++)
            if (states_of(pages->flood, shape, i)[segment] & UNIT_CHANGED)
                return true;
    return false;
}

/* The pages are all in one row, or are whole rows. */
static bool sweep_oblong(const Pages *pages, uint32_t from, uint32_t end) {
    if (from == end)
        return true;
    Shape first = shape_of(pages, from);
    Shape last = shape_of(pages, end - 1);
    return flood_sweep(pages->flood,
                       (FloodArea){first.nodes[0],
                                   last.nodes[last.node_count - 1] + 1 - first.nodes[0],
                                   first.first_segment,
                                   last.first_segment + last.segment_count - first.first_segment});
}

/* It must not stray outside the range: a unit that is swept twice forgets that it has changed. */
bool pages_sweep(const Pages *pages, PageRange range) {
    if (range.first == range.end)
        return true;
    unsigned half = range.first >= pages->halves[1].first;
    uint32_t base = pages->halves[half].first;
    uint32_t columns = columns_of(pages, half);
    uint32_t rows_from = MIN(base + divide_up(range.first - base, columns) * columns, range.end);
    uint32_t rows_end = MAX(base + (range.end - base) / columns * columns, rows_from);
    return sweep_oblong(pages, range.first, rows_from) &&
           sweep_oblong(pages, rows_from, rows_end) && sweep_oblong(pages, rows_end, range.end);
}

static uint32_t size_of(PageRange range) {
    return range.end - range.first;
}

static PageRange strip_of(PageRange all, unsigned strip, unsigned strips) {
    uint64_t count = size_of(all);
    return (PageRange){all.first + (uint32_t)(count * strip / strips),
                       all.first + (uint32_t)(count * (strip + 1) / strips)};
}

PageShare pages_share(const Pages *pages, unsigned half, unsigned rank, unsigned ranks) {
    PageRange all = pages->halves[half];
    return (PageShare){
        {strip_of(all, rank, 2 * ranks), strip_of(all, 2 * ranks - 1 - rank, 2 * ranks)}};
}

uint32_t share_size(PageShare share) {
    return size_of(share.strips[0]) + size_of(share.strips[1]);
}

uint32_t share_page(PageShare share, size_t place) {
    uint32_t front = size_of(share.strips[0]);
    return (uint32_t)place +
           (place < front ? share.strips[0].first : share.strips[1].first - front);
}

uint32_t share_place(PageShare share, uint32_t page) {
    uint32_t front = size_of(share.strips[0]);
    if (page - share.strips[0].first < front)
        return page - share.strips[0].first;
    return page < share.strips[1].first ? UINT32_MAX : front + page - share.strips[1].first;
}

uint32_t pages_choose_units(const Flood *flood) {
    uint64_t units = flood_block_count(flood) * flood->units_per_block;
    uint64_t wanted =
        flood->lattice->node_count > PAGES_WANTED ? PAGES_WANTED_OF_MANY_NODES : PAGES_WANTED;
    return (uint32_t)MAX(1, MIN(units / wanted, MOST_PAGE_WORDS / flood->unit_words));
}

static bool divide_nodes(Pages *pages, Arena *arena) {
    const Flood *flood = pages->flood;
    uint32_t count = flood->lattice->node_count;
    pages->place_of = ARENA_NEW(arena, uint32_t, count);
    uint32_t *nodes = ARENA_NEW(arena, uint32_t, count);
    if (arena->failed)
        return false;
    for (unsigned half = 0; half < 2; half++) {
        pages->nodes[half] = nodes + (flood->doubled ? 0 : pages->node_counts[0]);
        for (uint32_t node = 0; node < count; node++) {
            if (!flood->doubled && (flood->lattice->colours[node] ^ flood->seed_colour) != half)
                continue;
            pages->place_of[node] = pages->node_counts[half];
            pages->nodes[half][pages->node_counts[half]++] = node;
        }
    }
    return true;
}

typedef struct {
    Pages *pages;
    uint32_t *last_reader; /* by page, plus one */
    size_t count;
} SourceList;

static void list_sources_of_node(SourceList *list, uint32_t page, Shape shape, uint32_t node) {
    Pages *pages = list->pages;
    const Lattice *lattice = pages->flood->lattice;
    const Orders *orders = &lattice->orders;
    for (size_t i = lattice->first_edge[node]; i < lattice->first_edge[node + 1]; i++) {
        LatticeEdge edge = lattice->edges[i];
        for (uint32_t j = 0; j < shape.segment_count; j++) {
            uint32_t segment =
                orders->word_turns ? 0 : orders->turns[edge.turn][shape.first_segment + j].segment;
            uint32_t source = page_holding(pages, !shape.half, edge.node, segment);
            if (list->last_reader[source] == page + 1)
                continue;
            list->last_reader[source] = page + 1;
            if (pages->sources)
                pages->sources[list->count] = source;
            list->count++;
        }
    }
}

/* The first pass counts them; the second, with `sources` allocated, writes them. */
static bool list_sources(Pages *pages, Budget *budget) {
    uint32_t count = pages->halves[1].end;
    SourceList list = {pages, budget_alloc(budget, count, sizeof(uint32_t)), 0};
    for (uint32_t page = 0; list.last_reader && page < count && !budget_spent(budget); page++) {
        Shape shape = shape_of(pages, page);
        for (uint32_t i = 0; i < shape.node_count; i++)
            list_sources_of_node(&list, page, shape, shape.nodes[i]);
        pages->first_source[page + 1] = list.count;
    }
    budget_free(budget, list.last_reader);
    return budget_limit(budget) == LF_LIMIT_NONE;
}

bool pages_init(Pages *pages, Arena *arena, Flood *flood, uint32_t units_per_page) {
    uint32_t segments = flood->units_per_block;
    /* So that the last page of a node is not much shorter than the others. */
    uint32_t rows = divide_up(segments, MIN(units_per_page, segments));
    *pages = (Pages){.flood = flood,
                     .segments_per_page = divide_up(segments, rows),
                     .nodes_per_page = MAX(1, units_per_page / segments)};
    pages->most_words =
        (size_t)pages->segments_per_page * pages->nodes_per_page * flood->unit_words;
    flood->addresses_blocks = rows == 1;
    flood->addresses = arena_alloc(arena, (size_t)flood_block_count(flood),
                                   (rows == 1 ? 1 : segments) * sizeof *flood->addresses);
    if (!divide_nodes(pages, arena))
        return false;
    uint64_t even = (uint64_t)rows * columns_of(pages, 0);
    uint64_t count = even + (uint64_t)rows * columns_of(pages, 1);
    if (count > INT32_MAX) {
        budget_stop(arena->budget, LF_LIMIT_MEMORY);
        return false;
    }
    pages->halves[0] = (PageRange){0, (uint32_t)even};
    pages->halves[1] = (PageRange){(uint32_t)even, (uint32_t)count};
    pages->first_source = ARENA_NEW(arena, size_t, (size_t)count + 1);
    if (!pages->first_source || !list_sources(pages, arena->budget))
        return false;
    pages->sources = ARENA_NEW(arena, uint32_t, pages->first_source[count]);
    return pages->sources && list_sources(pages, arena->budget);
}
