#include "search/deepening/table_share.h"

#include "search/deepening/table_file.h"

/* Smaller tables are built about as fast as they are read. */
enum { LEAST_SAVED_WORDS = 1 << 16, MAX_TABLES = NO_GROUP + 1 };

/* What a rank tells the others. */
typedef struct {
    uint64_t takes_part, threads; /* for building */
    uint8_t has[MAX_TABLES];
} Stock;

typedef struct {
    Crew *crew;
    Estimator *estimator;
    const SiteGraph *graph;
    const Stock *stocks;
    unsigned source[MAX_TABLES]; /* the rank that has or builds each */
    lf_parcel *sent, *received;
    size_t sent_count, received_count;
} Sharing;

static bool is_worth_saving(const PatternTable *table) {
    return table->lattice->node_count * table->lattice->orders.words >= LEAST_SAVED_WORDS;
}

static Stock take_stock(Budget *budget, Estimator *estimator, bool may_build) {
    Stock stock = {.takes_part = true, .threads = may_build ? budget->options.threads : 0};
    for (uint32_t i = 0; i < estimator->table_count; i++) {
        PatternTable *table = &estimator->tables[i];
        if (!table->is_full && is_worth_saving(table) &&
            table_file_load(budget, &estimator->target->graph, table)) {
            table->is_full = true;
            estimator->loaded_count++;
        }
        stock.has[i] = table->is_full;
    }
    return stock;
}

/* The rank that would be first to have built this table, after those that it has been given. */
static unsigned choose_builder(const Sharing *sharing, uint32_t table) {
    const PatternTable *tables = sharing->estimator->tables;
    unsigned best = 0;
    uint64_t soonest = UINT64_MAX;
    for (unsigned rank = 0; rank < sharing->crew->size; rank++) {
        const Stock *stock = &sharing->stocks[rank];
        uint64_t bytes = tables[table].bytes;
        for (uint32_t i = 0; i < table; i++)
            bytes += sharing->source[i] == rank && !stock->has[i] ? tables[i].bytes : 0;
        if (stock->threads > 0 && bytes / stock->threads < soonest) {
            soonest = bytes / stock->threads;
            best = rank;
        }
    }
    return best;
}

static unsigned choose_source(const Sharing *sharing, uint32_t table) {
    for (unsigned rank = 0; rank < sharing->crew->size; rank++)
        if (sharing->stocks[rank].has[table])
            return rank;
    return choose_builder(sharing, table);
}

static bool build_own_share(Sharing *sharing) {
    Budget *budget = sharing->crew->budget;
    for (uint32_t i = 0; i < sharing->estimator->table_count; i++) {
        PatternTable *table = &sharing->estimator->tables[i];
        sharing->source[i] = choose_source(sharing, i);
        if (sharing->source[i] != sharing->crew->rank || table->is_full)
            continue;
        table->is_full = table_fill(table, budget);
        if (!table->is_full)
            return false;
        if (is_worth_saving(table))
            table_file_save(budget, sharing->graph, table);
    }
    return true;
}

static bool list_parcels(Sharing *sharing, Arena *arena) {
    const Crew *crew = sharing->crew;
    uint32_t count = sharing->estimator->table_count;
    sharing->sent = ARENA_NEW(arena, lf_parcel, (size_t)count * crew->size);
    sharing->received = ARENA_NEW(arena, lf_parcel, count);
    for (uint32_t i = 0; i < count && !arena->failed; i++) {
        const PatternTable *table = &sharing->estimator->tables[i];
        unsigned source = sharing->source[i];
        void *entries = table->storage + TABLE_HEADROOM;
        if (!table->is_full)
            sharing->received[sharing->received_count++] =
                (lf_parcel){source, entries, table->bytes};
        for (unsigned rank = 0; source == crew->rank && rank < crew->size; rank++)
            if (rank != source && sharing->stocks[rank].takes_part && !sharing->stocks[rank].has[i])
                sharing->sent[sharing->sent_count++] = (lf_parcel){rank, entries, table->bytes};
    }
    return !arena->failed;
}

/* The leader saves them too, as the next run may not have their builders. */
static void keep_received(const Sharing *sharing) {
    const Budget *budget = sharing->crew->budget;
    for (uint32_t i = 0; i < sharing->estimator->table_count; i++) {
        PatternTable *table = &sharing->estimator->tables[i];
        if (!table->is_full && sharing->crew->rank == 0 && is_worth_saving(table) &&
            !table_file_exists(budget, sharing->graph, &table->pattern, !table->depths))
            table_file_save(budget, sharing->graph, table);
        table->is_full = true;
    }
}

static bool build_and_exchange(Crew *crew, Estimator *estimator, const Stock *stocks) {
    Arena arena = {.budget = crew->budget};
    Sharing sharing = {crew, estimator, &estimator->target->graph, .stocks = stocks};
    bool shared = build_own_share(&sharing) &&
                  (crew->size == 1 || (list_parcels(&sharing, &arena) &&
                                       crew_exchange(crew, sharing.sent, sharing.sent_count,
                                                     sharing.received, sharing.received_count)));
    if (shared)
        keep_received(&sharing);
    arena_free(&arena);
    return shared;
}

bool tables_share(Crew *crew, Estimator *estimator, bool may_build) {
    Stock stock = estimator ? take_stock(crew->budget, estimator, may_build) : (Stock){0};
    Packet own = {.bytes = (uint8_t *)&stock, .size = sizeof stock};
    Packet all = {.budget = crew->budget};
    bool shared = crew_share(crew, &own, &all) &&
                  (estimator ? build_and_exchange(crew, estimator,
                                                  packet_take(&all, crew->size, sizeof stock))
                             : crew_exchange(crew, NULL, 0, NULL, 0));
    packet_free(&all);
    return shared;
}
