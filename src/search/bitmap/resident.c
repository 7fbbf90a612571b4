#include "search/bitmap/resident.h"

typedef struct {
    uint32_t page, rank; /* at the other end */
} Delivery;

typedef struct {
    Delivery *at;
    size_t count, capacity;
} Deliveries;

struct Resident {
    PagedFlood *paged;
    Deliveries sent[2], received[2]; /* by the half that is being swept */
    lf_parcel *parcels;
    uint64_t *own[2], *copies;
};

/* For the tasks of one half. */
typedef struct {
    Resident *resident;
    unsigned half;
    Pack pack;
} Errand;

static bool add_delivery(Arena *arena, Deliveries *list, Delivery delivery) {
    if (!arena_reserve(arena, &list->at, &list->capacity, list->count + 1, sizeof delivery))
        return false;
    list->at[list->count++] = delivery;
    return true;
}

/* Both ends list a reader's pages in the same order. `last_reader` is by page, plus one. */
static bool plan_deliveries(Resident *resident, unsigned half, unsigned reader, PageRange range,
                            const uint32_t *owners, uint32_t *last_reader) {
    PagedFlood *paged = resident->paged;
    const Pages *pages = &paged->pages;
    unsigned self = paged->crew->rank;
    for (size_t i = pages->first_source[range.first]; i < pages->first_source[range.end]; i++) {
        uint32_t page = pages->sources[i];
        uint32_t owner = owners[page];
        if (owner == reader || last_reader[page] == reader + 1)
            continue;
        last_reader[page] = reader + 1;
        if ((owner == self &&
             !add_delivery(&paged->arena, &resident->sent[half], (Delivery){page, reader})) ||
            (reader == self &&
             !add_delivery(&paged->arena, &resident->received[half], (Delivery){page, owner})))
            return false;
    }
    return true;
}

Resident *resident_plan(PagedFlood *paged) {
    Arena *arena = &paged->arena;
    unsigned ranks = paged->crew->size;
    Resident *resident = ARENA_NEW(arena, Resident, 1);
    uint32_t *owners = ARENA_NEW(arena, uint32_t, paged->pages.halves[1].end);
    uint32_t *last_reader = ARENA_NEW(arena, uint32_t, paged->pages.halves[1].end);
    if (arena->failed)
        return NULL;
    resident->paged = paged;
    size_t parcels = 0;
    for (unsigned half = 0; half < 2; half++) {
        for (unsigned rank = 0; rank < ranks; rank++) {
            PageShare share = pages_share(&paged->pages, !half, rank, ranks);
            for (uint32_t place = 0; place < share_size(share); place++)
                owners[share_page(share, place)] = rank;
        }
        for (unsigned reader = 0; reader < ranks; reader++) {
            PageShare share = pages_share(&paged->pages, half, reader, ranks);
            if (!plan_deliveries(resident, half, reader, share.strips[0], owners, last_reader) ||
                !plan_deliveries(resident, half, reader, share.strips[1], owners, last_reader))
                return NULL;
        }
        parcels = MAX(parcels, resident->sent[half].count + resident->received[half].count);
    }
    resident->parcels = ARENA_NEW(arena, lf_parcel, parcels);
    return resident->parcels ? resident : NULL;
}

static size_t count_copies(const Resident *resident) {
    return MAX(resident->received[0].count, resident->received[1].count);
}

static size_t count_pages(const Resident *resident) {
    const PageShare *own = resident->paged->own;
    return share_size(own[0]) + share_size(own[1]) + count_copies(resident);
}

double resident_bytes(const Resident *resident) {
    return (double)count_pages(resident) * (double)resident->paged->pages.most_words *
           sizeof(uint64_t);
}

static uint64_t *words_of(const Resident *resident, unsigned half, uint32_t page) {
    const PagedFlood *paged = resident->paged;
    return resident->own[half] + share_place(paged->own[half], page) * paged->pages.most_words;
}

static bool for_own_pages(Errand *errand, void (*task)(void *, size_t, unsigned)) {
    PagedFlood *paged = errand->resident->paged;
    return budget_for_each(paged->crew->budget, true, share_size(paged->own[errand->half]), task,
                           errand);
}

static void read_page(void *argument, size_t index, unsigned worker) {
    const Errand *errand = argument;
    PagedFlood *paged = errand->resident->paged;
    uint32_t page = share_page(paged->own[errand->half], index);
    uint64_t *words = words_of(errand->resident, errand->half, page);
    if (!paged->records[page].is_used || paged_read(paged, worker, page, words))
        page_show(&paged->pages, page, words, paged->records[page].has_changed);
}

bool resident_move_in(Resident *resident) {
    PagedFlood *paged = resident->paged;
    size_t words = paged->pages.most_words;
    resident->own[0] = arena_alloc(&paged->arena, count_pages(resident), words * sizeof(uint64_t));
    if (!resident->own[0] ||
        !flood_claim_memory(paged->crew->budget, resident->own[0], count_pages(resident) * words))
        return false;
    resident->own[1] = resident->own[0] + share_size(paged->own[0]) * words;
    resident->copies = resident->own[1] + share_size(paged->own[1]) * words;
    return for_own_pages(&(Errand){.resident = resident, .half = 0}, read_page) &&
           for_own_pages(&(Errand){.resident = resident, .half = 1}, read_page);
}

static lf_parcel parcel_of(const PagedFlood *paged, Delivery delivery, uint64_t *words) {
    lf_parcel parcel = {.rank = delivery.rank};
    parcel.bytes = words;
    parcel.size = page_words(&paged->pages, delivery.page) * sizeof *words;
    return parcel;
}

static bool fetch_copies(Resident *resident, unsigned half) {
    PagedFlood *paged = resident->paged;
    size_t count = 0;
    for (size_t i = 0; i < resident->sent[half].count; i++) {
        Delivery delivery = resident->sent[half].at[i];
        if (paged->records[delivery.page].has_changed)
            resident->parcels[count++] =
                parcel_of(paged, delivery, words_of(resident, !half, delivery.page));
    }
    size_t sent = count;
    for (size_t i = 0; i < resident->received[half].count; i++) {
        Delivery delivery = resident->received[half].at[i];
        uint64_t *words = resident->copies + i * paged->pages.most_words;
        if (!paged->records[delivery.page].has_changed)
            continue;
        resident->parcels[count++] = parcel_of(paged, delivery, words);
        page_show(&paged->pages, delivery.page, words, true);
    }
    return crew_exchange(paged->crew, resident->parcels, sent, resident->parcels + sent,
                         count - sent);
}

bool resident_sweep(Resident *resident) {
    PagedFlood *paged = resident->paged;
    unsigned half = paged->flood->depth % 2;
    PageShare own = paged->own[half];
    if (!fetch_copies(resident, half) || !pages_sweep(&paged->pages, own.strips[0]) ||
        !pages_sweep(&paged->pages, own.strips[1]))
        return false;
    for (size_t i = 0; i < resident->received[half].count; i++)
        page_show(&paged->pages, resident->received[half].at[i].page, NULL, false);
    for (uint32_t place = 0; place < share_size(own); place++)
        paged_note_change(paged, share_page(own, place));
    return true;
}

static void write_page(void *argument, size_t index, unsigned worker) {
    Errand *errand = argument;
    PagedFlood *paged = errand->resident->paged;
    uint32_t page = share_page(paged->own[errand->half], index);
    paged_write(paged, worker, &errand->pack, page, words_of(errand->resident, errand->half, page));
}

bool resident_write(Resident *resident, unsigned half) {
    Errand errand = {.resident = resident, .half = half};
    journal_begin_pack(resident->paged->journal, &errand.pack);
    return for_own_pages(&errand, write_page);
}
