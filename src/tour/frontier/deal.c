#include "tour/frontier/deal.h"

#include "tour/frontier/split.h"

/* A deal goes in rounds, so that little is held twice. A bundle is some parts that are split
 * together, so that their fragments are parts of about the same size again. */
enum { ROUND_BYTES_TO_A_THREAD = 1 << 21, MOST_BUNDLES = 256, MOST_PARTS_TO_A_BUNDLE = 32 };

typedef struct {
    Spot spot;
    Fragment fragment;
} Delivery;

typedef struct {
    Strider *strider;
    Crew *crew;
    const Shares *shares;
    uint64_t round_bytes, sent;
    size_t run;                      /* that is being dealt */
    size_t starts[MOST_BUNDLES + 1]; /* of this round's bundles, among its parts */
    size_t bundle_count;
    bool goes_on;        /* some rank has more after this round */
    Arena arena;         /* for one round, as are those below */
    Fragment *fragments; /* by bundle, then by rank */
    Delivery *deliveries;
    size_t delivery_count;
    lf_parcel *out, *in;
    size_t out_count, in_count;
} Dealer;

static void list_new_pairings(const Pairings *pairings, Packet *packet) {
    for (unsigned paths = 0; paths <= MOST_PATHS; paths++) {
        const KeySet *set = &pairings->settled[paths];
        uint32_t count = set->count - pairings->agreed[paths];
        packet_add_word(packet, count);
        if (count > 0)
            packet_add(packet, keyset_key(set, pairings->agreed[paths]), count,
                       set->words * sizeof(uint64_t));
    }
}

/* The new pairings are numbered in order of rank, so the leader's keep the numbers they have. */
static bool number_new_pairings(Strider *strider, const Crew *crew, Packet *all) {
    Pairings *pairings = &strider->pairings;
    bool is_renumbered = false;
    for (unsigned paths = 0; crew->rank > 0 && paths <= MOST_PATHS; paths++)
        if (pairings->settled[paths].count > pairings->agreed[paths]) {
            pairings_withdraw(pairings, paths);
            is_renumbered = true;
        }
    for (unsigned worker = 0; is_renumbered && worker < MAX_THREADS; worker++)
        bench_unlearn(strider->benches[worker]);
    for (unsigned rank = 0; rank < crew->size; rank++)
        for (unsigned paths = 0; paths <= MOST_PATHS; paths++) {
            uint32_t first = pairings->agreed[paths];
            uint32_t count = (uint32_t)packet_word(all);
            const uint64_t *keys =
                packet_take(all, count, pairings->settled[paths].words * sizeof *keys);
            if (!layer_learn_numbers(rank == crew->rank ? strider->layer.runs : NULL, pairings,
                                     (Glossary){paths, first, count, first + count, keys}))
                return false;
        }
    pairings_agree(pairings);
    return true;
}

static bool agree_on_pairings(Strider *strider, Crew *crew) {
    Packet own = {.budget = crew->budget};
    Packet all = {.budget = crew->budget};
    list_new_pairings(&strider->pairings, &own);
    bool agreed = crew_share(crew, &own, &all);
    packet_free(&own);
    agreed = agreed && number_new_pairings(strider, crew, &all);
    packet_free(&all);
    return agreed;
}

/* In a round, one rank may be sent all that every other has. */
static bool agree_on_sizes(Dealer *dealer) {
    Crew *crew = dealer->crew;
    Strider *strider = dealer->strider;
    Packet own = {.budget = crew->budget};
    Packet all = {.budget = crew->budget};
    packet_add_word(&own, strider->layer.count);
    packet_add_word(&own, strider->window_room / (crew->size + 1));
    bool agreed = crew_share(crew, &own, &all);
    size_t runs = 0;
    dealer->round_bytes = (uint64_t)ROUND_BYTES_TO_A_THREAD * crew->budget->options.threads;
    for (unsigned rank = 0; agreed && rank < crew->size; rank++) {
        runs += (size_t)packet_word(&all);
        uint64_t room = packet_word(&all);
        dealer->round_bytes = MIN(dealer->round_bytes, room);
    }
    packet_free(&own);
    packet_free(&all);
    return agreed && layer_open(&strider->next, &strider->depot, runs);
}

/* Takes the next parts of the run in hand, and brings them into memory. */
static bool gather_bundles(Dealer *dealer) {
    Strider *strider = dealer->strider;
    Window *window = &strider->window;
    size_t at = dealer->starts[0] = dealer->starts[dealer->bundle_count];
    dealer->bundle_count = 0;
    window_want_none(window);
    if (dealer->run == strider->layer.count)
        return true;
    Store *store = &strider->layer.runs[dealer->run].store;
    while (at < store->count && dealer->bundle_count < MOST_BUNDLES &&
           window->bytes <= dealer->round_bytes) {
        size_t end = MIN(store->count, at + MIN(dealer->crew->size, MOST_PARTS_TO_A_BUNDLE));
        for (; at < end && window->bytes <= dealer->round_bytes; at++)
            if (!window_want(window, (Spot){store, at}))
                return false;
        dealer->starts[++dealer->bundle_count] = at;
    }
    return window_fetch(window, &strider->next, &strider->layer);
}

static void split_bundle(void *argument, size_t index, unsigned worker) {
    (void)worker;
    Dealer *dealer = argument;
    Run *run = &dealer->strider->layer.runs[dealer->run];
    unsigned ranks = dealer->crew->size;
    split_parts(run, dealer->starts[index], dealer->starts[index + 1], dealer->shares,
                dealer->fragments + index * ranks, ranks);
    for (size_t at = dealer->starts[index]; at < dealer->starts[index + 1]; at++)
        store_unload(&run->store, at);
}

static bool ends_run(const Dealer *dealer) {
    const Layer *layer = &dealer->strider->layer;
    return dealer->run < layer->count &&
           dealer->starts[dealer->bundle_count] == layer->runs[dealer->run].store.count;
}

/* Tells a rank whether there is more to come, which run this is, and the labels of its fragments.
 */
static void announce(Dealer *dealer, unsigned rank, Packet *packet) {
    const Crew *crew = dealer->crew;
    packet_add_word(packet, dealer->run + ends_run(dealer) < dealer->strider->layer.count);
    packet_add_word(packet, crew->rank + dealer->run * crew->size);
    packet_add_word(packet, dealer->bundle_count);
    for (size_t i = 0; i < dealer->bundle_count; i++) {
        const Fragment *fragment = &dealer->fragments[i * crew->size + rank];
        packet_add(packet, &fragment->label, 1, sizeof(Label));
        if (rank == crew->rank || !fragment->block)
            continue;
        size_t size = (size_t)part_block_size(&fragment->label);
        dealer->out[dealer->out_count++] = (lf_parcel){rank, fragment->block, size};
        dealer->sent += size;
    }
}

/* Finds a shelf and a block for each fragment that a rank has announced. */
static bool expect(Dealer *dealer, unsigned rank, Packet *news) {
    const Crew *crew = dealer->crew;
    dealer->goes_on |= packet_word(news) != 0;
    size_t run = (size_t)packet_word(news);
    size_t count = (size_t)packet_word(news);
    for (size_t i = 0; i < count; i++) {
        const Label *label = packet_take(news, 1, sizeof *label);
        if (label->pattern_count == 0)
            continue;
        Store *store = &dealer->strider->next.runs[run].store;
        Delivery *delivery = &dealer->deliveries[dealer->delivery_count++];
        *delivery = (Delivery){{store, store->count}, {.label = *label}};
        void **block = &delivery->fragment.block;
        if (rank == crew->rank) {
            *block = dealer->fragments[i * crew->size + rank].block;
            dealer->fragments[i * crew->size + rank].block = NULL;
        } else {
            *block = part_new_block(crew->budget, label);
            dealer->in[dealer->in_count++] =
                (lf_parcel){rank, *block, (size_t)part_block_size(label)};
        }
        if (!*block || !store_extend(store, 1))
            return false;
    }
    return true;
}

static bool swap_labels(Dealer *dealer) {
    Crew *crew = dealer->crew;
    Packet *packets = ARENA_NEW(&dealer->arena, Packet, crew->size);
    dealer->out = ARENA_NEW(&dealer->arena, lf_parcel, dealer->bundle_count * crew->size);
    if (dealer->arena.failed)
        return false;
    for (unsigned rank = 0; rank < crew->size; rank++) {
        packets[rank].budget = crew->budget;
        announce(dealer, rank, &packets[rank]);
    }
    Packet news = {.budget = crew->budget};
    bool swapped = crew_deal(crew, packets, &news);
    dealer->deliveries = ARENA_NEW(&dealer->arena, Delivery, news.size / sizeof(Label));
    dealer->in = ARENA_NEW(&dealer->arena, lf_parcel, news.size / sizeof(Label));
    for (unsigned rank = 0; rank < crew->size; rank++) {
        packet_free(&packets[rank]);
        swapped = swapped && !dealer->arena.failed && expect(dealer, rank, &news);
    }
    packet_free(&news);
    return swapped;
}

static void shelve(void *deliveries, size_t index, unsigned worker) {
    Delivery *delivery = (Delivery *)deliveries + index;
    store_adopt(delivery->spot.store, worker, delivery->spot.index, &delivery->fragment.label,
                delivery->fragment.block);
    delivery->fragment.block = NULL;
}

static void end_round(Dealer *dealer) {
    Budget *budget = dealer->crew->budget;
    for (size_t i = 0; dealer->fragments && i < dealer->bundle_count * dealer->crew->size; i++)
        budget_free(budget, dealer->fragments[i].block);
    for (size_t i = 0; i < dealer->delivery_count; i++)
        budget_free(budget, dealer->deliveries[i].fragment.block);
    arena_free(&dealer->arena);
    dealer->delivery_count = dealer->out_count = dealer->in_count = 0;
    if (ends_run(dealer)) {
        dealer->run++;
        dealer->starts[dealer->bundle_count] = 0;
    }
}

static bool deal_round(Dealer *dealer) {
    Crew *crew = dealer->crew;
    if (!gather_bundles(dealer))
        return false;
    dealer->goes_on = false;
    dealer->fragments = ARENA_NEW(&dealer->arena, Fragment, dealer->bundle_count * crew->size);
    bool dealt =
        dealer->fragments &&
        budget_for_each(crew->budget, true, dealer->bundle_count, split_bundle, dealer) &&
        swap_labels(dealer) &&
        crew_exchange(crew, dealer->out, dealer->out_count, dealer->in, dealer->in_count) &&
        budget_for_each(crew->budget, dealer->strider->depot.journal != NULL,
                        dealer->delivery_count, shelve, dealer->deliveries);
    end_round(dealer);
    return dealt;
}

bool deal_layer(Strider *strider, Crew *crew, const Shares *shares, uint64_t *sent) {
    Dealer dealer = {
        .strider = strider, .crew = crew, .shares = shares, .arena.budget = crew->budget};
    if (!strider_make_room(strider, 0) || !agree_on_pairings(strider, crew) ||
        !agree_on_sizes(&dealer))
        return false;
    do {
        if (!deal_round(&dealer))
            return false;
    } while (dealer.goes_on);
    *sent += dealer.sent;
    strider_turn(strider);
    return true;
}
