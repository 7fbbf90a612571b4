#include "search/bitmap/streamed.h"

#define NO_PAGE UINT32_MAX

/* A wave is given this many pages for each thread, or so many words if that is more. A longer one
 * would only push out pages that are wanted again. */
enum { WAVE_PAGES_PER_THREAD = 8, WAVE_WORDS_PER_THREAD = 1 << 17 };

/* Room for one page. The berths are in a ring, from the one that was used longest ago. */
typedef struct Berth {
    struct Berth *before, *after;
    uint64_t *words;
    uint32_t page;
    uint64_t wave; /* the last that used it */
} Berth;

struct Streamed {
    PagedFlood *paged;
    Berth ring; /* no berth itself */
    Berth *berths;
    Berth **berth_of; /* by page */
    size_t berth_count, most_targets;
    uint64_t wave;
    size_t taken; /* berths, by this wave */
    Berth **to_read, **to_write;
    size_t read_count, write_count;
    Pack pack;
};

static void move_after(Berth *berth, Berth *place) {
    if (berth == place)
        return;
    if (berth->after) {
        berth->before->after = berth->after;
        berth->after->before = berth->before;
    }
    berth->before = place;
    berth->after = place->after;
    place->after = berth->after->before = berth;
}

/* Makes it the next to be taken. */
static void vacate(Streamed *streamed, Berth *berth) {
    if (berth->page != NO_PAGE) {
        page_show(&streamed->paged->pages, berth->page, NULL, false);
        streamed->berth_of[berth->page] = NULL;
    }
    berth->page = NO_PAGE;
    berth->wave = 0;
    move_after(berth, &streamed->ring);
}

/* The wave has a berth to spare. */
static Berth *take_berth(Streamed *streamed, uint32_t page) {
    Berth *berth = streamed->berth_of[page];
    if (!berth) {
        berth = streamed->ring.after;
        vacate(streamed, berth);
        berth->page = page;
        streamed->berth_of[page] = streamed->to_read[streamed->read_count++] = berth;
    }
    streamed->taken += berth->wave != streamed->wave;
    berth->wave = streamed->wave;
    move_after(berth, streamed->ring.before);
    return berth;
}

/* How many of the page's sources have changed, and in `wanting` how many the wave lacks. */
static size_t count_sources(const Streamed *streamed, uint32_t page, size_t *wanting) {
    const PagedFlood *paged = streamed->paged;
    const Pages *pages = &paged->pages;
    size_t count = 0;
    for (size_t i = pages->first_source[page]; i < pages->first_source[page + 1]; i++) {
        const Berth *berth = streamed->berth_of[pages->sources[i]];
        bool has_changed = paged->records[pages->sources[i]].has_changed;
        count += has_changed;
        *wanting += has_changed && !(berth && berth->wave == streamed->wave);
    }
    return count;
}

/* False if the wave has no room for it. */
static bool add_to_wave(Streamed *streamed, uint32_t page) {
    const PagedFlood *paged = streamed->paged;
    const Pages *pages = &paged->pages;
    size_t wanting = 1 + pages_have_fellows(pages);
    bool may_change = count_sources(streamed, page, &wanting) > 0;
    if (!may_change && !paged->records[page].is_used)
        return true;
    if (streamed->taken + wanting > streamed->berth_count ||
        streamed->write_count == streamed->most_targets)
        return false;
    for (size_t i = pages->first_source[page]; i < pages->first_source[page + 1]; i++)
        if (paged->records[pages->sources[i]].has_changed)
            take_berth(streamed, pages->sources[i]);
    if (may_change && pages_have_fellows(pages))
        take_berth(streamed, page_fellow(pages, page));
    streamed->to_write[streamed->write_count++] = take_berth(streamed, page);
    return true;
}

static void read_page(void *argument, size_t index, unsigned worker) {
    const Streamed *streamed = argument;
    PagedFlood *paged = streamed->paged;
    const Berth *berth = streamed->to_read[index];
    if (paged_read(paged, worker, berth->page, berth->words))
        page_show(&paged->pages, berth->page, berth->words,
                  paged->records[berth->page].has_changed);
}

static void write_page(void *argument, size_t index, unsigned worker) {
    Streamed *streamed = argument;
    const Berth *berth = streamed->to_write[index];
    paged_note_change(streamed->paged, berth->page);
    paged_write(streamed->paged, worker, &streamed->pack, berth->page, berth->words);
}

static void begin_wave(Streamed *streamed) {
    streamed->wave++;
    streamed->taken = streamed->read_count = streamed->write_count = 0;
}

static bool read_wave(Streamed *streamed) {
    return budget_for_each(streamed->paged->crew->budget, true, streamed->read_count, read_page,
                           streamed);
}

static bool write_wave(Streamed *streamed) {
    bool written = budget_for_each(streamed->paged->crew->budget, true, streamed->write_count,
                                   write_page, streamed);
    for (size_t i = 0; i < streamed->write_count; i++)
        vacate(streamed, streamed->to_write[i]);
    return written;
}

bool streamed_seed(Streamed *streamed, uint32_t page, uint32_t node, Order order) {
    journal_begin_pack(streamed->paged->journal, &streamed->pack);
    begin_wave(streamed);
    streamed->to_write[streamed->write_count++] = take_berth(streamed, page);
    if (!read_wave(streamed))
        return false;
    flood_seed(streamed->paged->flood, node, order);
    return write_wave(streamed);
}

static bool sweep_strip(Streamed *streamed, PageRange own) {
    PagedFlood *paged = streamed->paged;
    const Flood *flood = paged->flood;
    for (uint32_t page = own.first; page < own.end; page++)
        paged->records[page].has_changed = false;
    for (PageRange wave = {own.first, own.first}; wave.first < own.end; wave.first = wave.end) {
        begin_wave(streamed);
        while (wave.end < own.end && add_to_wave(streamed, wave.end))
            wave.end++;
        if (!read_wave(streamed) || !pages_sweep(&paged->pages, wave) || !write_wave(streamed))
            return false;
        budget_report(flood->budget, "searching", flood->depth,
                      paged->earlier_positions + flood->yield.reached);
    }
    return true;
}

bool streamed_sweep(Streamed *streamed) {
    PagedFlood *paged = streamed->paged;
    PageShare own = paged->own[paged->flood->depth % 2];
    journal_begin_pack(paged->journal, &streamed->pack);
    bool swept = sweep_strip(streamed, own.strips[0]) && sweep_strip(streamed, own.strips[1]);
    for (size_t i = 0; i < streamed->berth_count; i++)
        vacate(streamed, &streamed->berths[i]);
    return swept;
}

/* One page with all that it draws on. */
static size_t least_berths(const Pages *pages) {
    size_t most_sources = 0;
    for (uint32_t page = 0; page < pages->halves[1].end; page++)
        most_sources = MAX(most_sources, pages->first_source[page + 1] - pages->first_source[page]);
    return most_sources + 2;
}

Streamed *streamed_new(PagedFlood *paged, size_t room) {
    const Pages *pages = &paged->pages;
    Arena *arena = &paged->arena;
    size_t threads = arena->budget->options.threads;
    size_t page_bytes = pages->most_words * sizeof(uint64_t);
    size_t page_count = pages->halves[1].end;
    size_t most_targets =
        threads * MAX((size_t)WAVE_PAGES_PER_THREAD, WAVE_WORDS_PER_THREAD / pages->most_words);
    size_t larger_half = MAX(pages->halves[0].end, page_count - pages->halves[0].end);
    size_t count = MAX(least_berths(pages),
                       MIN(room / (page_bytes + 2 * sizeof(Berth)), larger_half + most_targets));
    Streamed *streamed = ARENA_NEW(arena, Streamed, 1);
    if (!streamed)
        return NULL;
    *streamed = (Streamed){.paged = paged,
                           .ring = {.before = &streamed->ring, .after = &streamed->ring},
                           .berths = ARENA_NEW(arena, Berth, count),
                           .berth_of = ARENA_NEW(arena, Berth *, page_count),
                           .berth_count = count,
                           .most_targets = most_targets,
                           .to_read = ARENA_NEW(arena, Berth *, count),
                           .to_write = ARENA_NEW(arena, Berth *, count)};
    uint64_t *words = arena_alloc(arena, count, page_bytes);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        streamed->berths[i] = (Berth){.words = words + i * pages->most_words, .page = NO_PAGE};
        vacate(streamed, &streamed->berths[i]);
    }
    budget_explain(arena->budget, "The bitmap is on disk, with %zu of its %zu pages in memory.",
                   MIN(count, page_count), page_count);
    return streamed;
}
