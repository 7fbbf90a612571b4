#include "search/bitmap/paged.h"

#include "search/bitmap/resident.h"
#include "search/bitmap/streamed.h"

#include <string.h>

size_t paged_largest_piece(const Flood *flood) {
    return (size_t)pages_choose_units(flood) * flood->unit_words * sizeof(uint64_t);
}

/* zstd is several times faster on runs of zeroes than on runs of full words, whose spare bits break
 * them up. So a page that is mostly full is stored as its complement. */
static bool is_mostly_full(const PagedFlood *paged, const uint64_t *words, size_t count) {
    enum { SAMPLES = 64 };
    unsigned bits = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        bits += count_bits(words[i * count / SAMPLES]);
    return bits * 2 > SAMPLES * paged->flood->lattice->orders.bits;
}

static void invert(const PagedFlood *paged, uint64_t *words, size_t count) {
    uint64_t full = bits_below(paged->flood->lattice->orders.bits);
    for (size_t i = 0; i < count; i++)
        words[i] ^= full;
}

bool paged_read(PagedFlood *paged, unsigned worker, uint32_t page, uint64_t *words) {
    const PageRecord *record = &paged->records[page];
    size_t count = page_words(&paged->pages, page);
    if (record->piece.size == 0)
        memset(words, 0, count * sizeof *words);
    else if (!journal_get(paged->journal, worker, &record->piece, words))
        return false;
    if (record->is_inverted)
        invert(paged, words, count);
    return true;
}

bool paged_write(PagedFlood *paged, unsigned worker, Pack *pack, uint32_t page, uint64_t *words) {
    PageRecord *record = &paged->records[page];
    size_t count = page_words(&paged->pages, page);
    if (!record->is_used)
        return true;
    record->is_inverted = is_mostly_full(paged, words, count);
    if (record->is_inverted)
        invert(paged, words, count);
    bool written =
        journal_put(paged->journal, worker, pack, words, count * sizeof *words, &record->piece);
    if (record->is_inverted && paged->resident)
        invert(paged, words, count);
    return written;
}

void paged_note_change(PagedFlood *paged, uint32_t page) {
    PageRecord *record = &paged->records[page];
    record->has_changed = page_has_changed(&paged->pages, page);
    record->is_used |= record->has_changed;
}

static uint32_t page_count(const PagedFlood *paged) {
    return paged->pages.halves[1].end;
}

/* Gives every rank the others' records of a half and, unless it is NULL, the sum of their yields.
 */
static bool pool_records(PagedFlood *paged, unsigned half, FloodYield *yield) {
    Crew *crew = paged->crew;
    if (crew->size == 1)
        return crew_agree(crew);
    Packet own = {.budget = crew->budget};
    Packet all = {.budget = crew->budget};
    for (uint32_t place = 0; place < share_size(paged->own[half]); place++)
        packet_add(&own, &paged->records[share_page(paged->own[half], place)], 1,
                   sizeof(PageRecord));
    packet_add(&own, yield, yield ? 1 : 0, sizeof *yield);
    bool pooled = crew_share(crew, &own, &all);
    for (unsigned rank = 0; pooled && rank < crew->size; rank++) {
        PageShare share = pages_share(&paged->pages, half, rank, crew->size);
        for (uint32_t place = 0; place < share_size(share); place++)
            packet_copy(&all, &paged->records[share_page(share, place)], 1, sizeof(PageRecord));
        const FloodYield *theirs = yield ? packet_take(&all, 1, sizeof *yield) : NULL;
        if (theirs && rank != crew->rank)
            flood_add_yield(yield, theirs);
    }
    packet_free(&own);
    packet_free(&all);
    return pooled;
}

static bool take_up_records(PagedFlood *paged, Packet *saved) {
    bool sound = packet_word(saved) == page_count(paged) &&
                 packet_copy(saved, paged->records, page_count(paged), sizeof(PageRecord));
    for (uint32_t page = 0; sound && page < page_count(paged); page++) {
        const PageRecord *record = &paged->records[page];
        size_t bytes = page_words(&paged->pages, page) * sizeof(uint64_t);
        sound = record->piece.size == (record->is_used ? bytes : 0);
    }
    return sound || journal_reject(paged->journal);
}

static bool lay_out(PagedFlood *paged, Packet *saved) {
    uint64_t units = saved ? packet_word(saved) : pages_choose_units(paged->flood);
    if (units == 0 || units > INT32_MAX)
        return journal_reject(paged->journal);
    paged->units_per_page = (uint32_t)units;
    if (!pages_init(&paged->pages, &paged->arena, paged->flood, paged->units_per_page))
        return false;
    for (unsigned half = 0; half < 2; half++)
        paged->own[half] = pages_share(&paged->pages, half, paged->crew->rank, paged->crew->size);
    paged->records = ARENA_NEW(&paged->arena, PageRecord, page_count(paged));
    return paged->records && (!saved || take_up_records(paged, saved));
}

bool paged_begin(PagedFlood *paged, Packet *saved) {
    Budget *budget = paged->crew->budget;
    paged->arena = (Arena){.budget = budget};
    struct Resident *resident = lay_out(paged, saved) ? resident_plan(paged) : NULL;
    if (!resident)
        return false;
    /* For the packets that pass between ranks and into a commit, which double as they grow. */
    size_t reserve = 16 * (page_count(paged) * sizeof(PageRecord) + sizeof(FloodYield));
    size_t room = budget_room(budget) - MIN(reserve, budget_room(budget));
    uint64_t cramped = resident_bytes(resident) > (double)room;
    if (!crew_sum(paged->crew, &cramped, 1))
        return false;
    if (cramped && paged->journal) {
        paged->streamed = streamed_new(paged, room);
        return paged->streamed != NULL;
    }
    paged->resident = resident;
    return resident_move_in(resident);
}

static bool end_depth(PagedFlood *paged) {
    unsigned half = paged->flood->depth % 2;
    paged->is_unsaved[half] = paged->resident != NULL;
    return pool_records(paged, half, &paged->flood->yield);
}

bool paged_seed(PagedFlood *paged, uint32_t node, Order order) {
    const Orders *orders = &paged->flood->lattice->orders;
    uint32_t page = page_holding(&paged->pages, 0, node, orders->word_turns ? 0 : order.segment);
    if (share_place(paged->own[0], page) >= share_size(paged->own[0]))
        return end_depth(paged);
    if (paged->streamed)
        return streamed_seed(paged->streamed, page, node, order) && end_depth(paged);
    flood_seed(paged->flood, node, order);
    paged_note_change(paged, page);
    return end_depth(paged);
}

bool paged_advance(PagedFlood *paged) {
    paged->flood->depth++;
    paged->flood->yield = (FloodYield){0};
    return (paged->streamed ? streamed_sweep(paged->streamed) : resident_sweep(paged->resident)) &&
           end_depth(paged);
}

bool paged_save(PagedFlood *paged, Packet *state) {
    for (unsigned half = 0; half < 2; half++) {
        if (paged->is_unsaved[half] &&
            !(resident_write(paged->resident, half) && pool_records(paged, half, NULL)))
            return false;
        paged->is_unsaved[half] = false;
    }
    for (uint32_t page = 0; page < page_count(paged); page++)
        journal_keep(paged->journal, paged->records[page].piece.pack);
    packet_add_word(state, paged->units_per_page);
    packet_add_word(state, page_count(paged));
    packet_add(state, paged->records, page_count(paged), sizeof(PageRecord));
    return !state->failed;
}

void paged_free(PagedFlood *paged) {
    arena_free(&paged->arena);
}
