#include "search/pegs/store.h"

/* The shares of memory, as divisors, for the threads' buffers, their slabs, and the parcels. */
enum { SHARE_OF_THREADS = 4, SHARE_OF_SLABS = 64, SHARE_OF_PARCELS = 32 };
enum { LARGEST_PARCEL = 8 << 20, PARCEL_HEAD = 64 };

static unsigned affordable_threads(const Stepper *stepper) {
    const Budget *budget = stepper->budget;
    unsigned threads = budget->options.threads;
    size_t each = stepper_bench_bytes(stepper);
    if (journal_is_wanted(budget))
        each += journal_memory(budget, LARGEST_PIECE) / threads + LARGEST_PIECE;
    return (unsigned)MAX(1, MIN(threads, depot_room(&stepper->depot) / SHARE_OF_THREADS / each));
}

static bool reserve(Packet *packet, size_t bytes) {
    bool reserved = packet_extend(packet, bytes) != NULL;
    packet_clear(packet);
    return reserved;
}

/* They are made at once, so that what is planned for the rest of memory can be relied on. */
static bool make_parcels(PegStore *store) {
    const Crew *crew = store->crew;
    store->parcel_bytes =
        MIN(budget_room(store->budget) / SHARE_OF_PARCELS / crew->size, LARGEST_PARCEL);
    size_t largest = store->parcel_bytes + LARGEST_RECORD + PARCEL_HEAD;
    store->to_each = budget_alloc(store->budget, crew->size, sizeof(Packet));
    for (unsigned rank = 0; store->to_each && rank < crew->size; rank++) {
        store->to_each[rank].budget = store->budget;
        if (rank != crew->rank && !reserve(&store->to_each[rank], largest))
            return false;
    }
    return store->to_each && reserve(&store->received, largest * (crew->size - 1));
}

bool peg_store_open(PegStore *store, Stepper *stepper, Crew *crew, uint64_t key, Packet *state) {
    Budget *budget = stepper->budget;
    *store = (PegStore){.budget = budget,
                        .stepper = stepper,
                        .crew = crew,
                        .threads_allowed = budget->options.threads,
                        .received.budget = budget};
    unsigned threads = budget->options.threads = affordable_threads(stepper);
    depot_limit_slabs(&stepper->depot, depot_room(&stepper->depot) / SHARE_OF_SLABS / threads);
    for (unsigned worker = 0; worker < threads; worker++)
        if (!stepper_equip(stepper, worker))
            return false;
    if (crew->size > 1 && !make_parcels(store))
        return false;
    if (journal_is_wanted(budget)) {
        store->pieces = budget_alloc(budget, threads, LARGEST_PIECE);
        store->journal =
            store->pieces ? journal_open(crew, "pegs", key, LARGEST_PIECE, state) : NULL;
        if (!store->journal)
            return false;
    }
    store->usable = budget_room(budget);
    return true;
}

void peg_store_close(PegStore *store) {
    Budget *budget = store->budget;
    journal_close(store->journal);
    for (unsigned rank = 0; store->to_each && rank < store->crew->size; rank++)
        packet_free(&store->to_each[rank]);
    packet_free(&store->received);
    budget_free(budget, store->to_each);
    budget_free(budget, store->pieces);
    budget->options.threads = store->threads_allowed;
}
