#include "search/pegs/window.h"

#include <stdlib.h>

typedef struct {
    PegStore *store;
    PegSet *window;
    const PegLayer *layer;
    const PegNeed *need;
    uint64_t *pieces; /* to be read */
    atomic_bool misfits;
} Filling;

/* What one rank asks of another. The numbers of the chunks follow. */
typedef struct {
    uint64_t low, high, in_range, by_moves;
    uint64_t parcel_bytes, count;
} Request;

static uint32_t keep_needed(const PegStore *store, const PegNeed *need, uint64_t number,
                            SlotMap *slots) {
    const Stepper *stepper = store->stepper;
    return peg_slots_needed(need, stepper->rules, &stepper->compiled.forward, number, slots);
}

/* False if the record is not what the layer has in that piece. */
static bool take_record(Filling *filling, PegRecord *record, uint64_t piece, unsigned worker) {
    const ChunkPlace *place = peg_layer_place(filling->layer, record->number);
    if (!place || place->piece != piece || place->block_count != record->block_count)
        return false;
    uint32_t entry = keyset_find(&filling->window->numbers, &record->number);
    SlotMap slots = record->present;
    if (entry != NO_KEY && place->holder == NO_HOLDER &&
        keep_needed(filling->store, filling->need, record->number, &slots) > 0)
        peg_record_unpack(record, &slots, filling->window, entry, worker);
    return true;
}

static void read_piece(void *argument, size_t index, unsigned worker) {
    Filling *filling = argument;
    const DiskPiece *piece = peg_layer_piece(filling->layer, (uint32_t)filling->pieces[index]);
    uint8_t *bytes = peg_store_piece(filling->store, worker);
    if (!journal_get(filling->store->journal, worker, piece, bytes))
        return;
    PegRecord record;
    for (size_t at = 0; at < piece->size; at += peg_record_bytes(record.block_count)) {
        if (!peg_record_read(&record, bytes + at, (size_t)piece->size - at) ||
            !take_record(filling, &record, filling->pieces[index], worker)) {
            atomic_store(&filling->misfits, true);
            return;
        }
    }
}

static bool read_from_disk(Filling *filling) {
    Budget *budget = filling->store->budget;
    const PegSet *window = filling->window;
    uint64_t *pieces = budget_alloc(budget, window->numbers.count, sizeof *pieces);
    if (!pieces)
        return false;
    size_t count = 0;
    for (uint32_t entry = 0; entry < window->numbers.count; entry++) {
        const ChunkPlace *place = peg_layer_place(filling->layer, chunk_number(window, entry));
        if (place->holder == NO_HOLDER)
            pieces[count++] = place->piece;
    }
    qsort(pieces, count, sizeof *pieces, words_in_order);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || pieces[i] != pieces[distinct - 1])
            pieces[distinct++] = pieces[i];
    filling->pieces = pieces;
    bool read = budget_for_each(budget, true, distinct, read_piece, filling);
    budget_free(budget, pieces);
    return read && (!atomic_load(&filling->misfits) || journal_reject(filling->store->journal));
}

static bool ask(const Filling *filling, Packet *asked) {
    PegStore *store = filling->store;
    const PegNeed *need = filling->need;
    Request request = {need->low,      need->high,          need->in_range,
                       need->by_moves, store->parcel_bytes, 0};
    for (unsigned rank = 0; rank < store->crew->size; rank++) {
        packet_clear(&store->to_each[rank]);
        packet_add(&store->to_each[rank], &request, 1, sizeof request);
    }
    for (uint32_t entry = 0; entry < filling->window->numbers.count; entry++) {
        uint64_t number = chunk_number(filling->window, entry);
        uint32_t holder = peg_layer_place(filling->layer, number)->holder;
        if (holder == NO_HOLDER || holder == store->crew->rank)
            continue;
        Packet *packet = &store->to_each[holder];
        packet_add_word(packet, number);
        if (!packet->failed)
            ((Request *)(void *)packet->bytes)->count++;
    }
    return crew_deal(store->crew, store->to_each, asked);
}

/* What a parcel begins with. Records follow. */
typedef struct {
    uint64_t has_more; /* its sender has, for any rank */
    uint64_t size;
} Parcel;

/* Returns how many of the chunks have been served, with those that had been before. */
static uint64_t serve(const Filling *filling, Packet *asked, uint64_t served, Packet *parcel,
                      bool *has_more) {
    PegStore *store = filling->store;
    const Request *request = packet_take(asked, 1, sizeof *request);
    const uint64_t *numbers = packet_take(asked, request->count, sizeof *numbers);
    PegNeed need = {request->low, request->high, request->in_range != 0, request->by_moves != 0};
    size_t enough = sizeof(Parcel) + (size_t)MIN(request->parcel_bytes, store->parcel_bytes);
    packet_clear(parcel);
    packet_extend(parcel, sizeof(Parcel));
    for (; served < request->count && parcel->size <= enough; served++) {
        const Chunk *chunk = peg_set_chunk(filling->layer->set, numbers[served]);
        SlotMap slots;
        slots_present(&slots, chunk);
        uint32_t count = keep_needed(store, &need, numbers[served], &slots);
        uint8_t *room = count > 0 ? packet_extend(parcel, peg_record_bytes(count)) : NULL;
        if (room)
            peg_record_write(room, numbers[served], chunk, &slots);
    }
    *has_more |= served < request->count;
    return served;
}

static bool send_parcels(const Filling *filling, Packet *asked, uint64_t *served) {
    PegStore *store = filling->store;
    bool has_more = false;
    asked->read = 0;
    for (unsigned rank = 0; rank < store->crew->size; rank++)
        served[rank] = serve(filling, asked, served[rank], &store->to_each[rank], &has_more);
    for (unsigned rank = 0; rank < store->crew->size; rank++) {
        Packet *packet = &store->to_each[rank];
        if (packet->failed)
            return false;
        *(Parcel *)(void *)packet->bytes = (Parcel){has_more, packet->size - sizeof(Parcel)};
        store->bytes_sent += packet->size - sizeof(Parcel);
    }
    return crew_deal(store->crew, store->to_each, &store->received);
}

/* Returns whether more are to come. */
static bool unpack_parcels(const Filling *filling) {
    Packet *received = &filling->store->received;
    bool has_more = false;
    for (unsigned rank = 0; rank < filling->store->crew->size; rank++) {
        const Parcel *parcel = packet_take(received, 1, sizeof *parcel);
        const uint8_t *bytes = packet_take(received, parcel->size, 1);
        has_more |= parcel->has_more != 0;
        PegRecord record;
        for (size_t at = 0; peg_record_read(&record, bytes + at, (size_t)parcel->size - at);
             at += peg_record_bytes(record.block_count))
            peg_record_unpack(&record, &record.present, filling->window,
                              keyset_find(&filling->window->numbers, &record.number), 0);
    }
    return has_more;
}

static bool fetch_from_ranks(const Filling *filling) {
    Budget *budget = filling->store->budget;
    Packet asked = {.budget = budget};
    uint64_t *served = budget_alloc(budget, filling->store->crew->size, sizeof *served);
    bool going = served && ask(filling, &asked);
    do
        going = going && send_parcels(filling, &asked, served);
    while (going && unpack_parcels(filling));
    budget_free(budget, served);
    packet_free(&asked);
    return going && budget_limit(budget) == LF_LIMIT_NONE;
}

bool peg_window_fill(PegSet *window, const PegLayer *layer, const PegNeed *need) {
    Filling filling = {.store = layer->store, .window = window, .layer = layer, .need = need};
    for (uint32_t entry = 0; entry < window->numbers.count; entry++)
        window->chunks[entry] = (Chunk *)peg_set_chunk(layer->set, chunk_number(window, entry));
    return (layer->store->crew->size == 1 || !layer->is_held || fetch_from_ranks(&filling)) &&
           (layer->on_disk == 0 || read_from_disk(&filling));
}

bool peg_layer_visit(const PegLayer *layer, PegVisitor *visit, void *context) {
    PegStore *store = layer->store;
    bool leads = store->crew->rank == 0;
    uint64_t stops = 0;
    for (uint32_t entry = 0; !stops && entry < layer->set->numbers.count; entry++) {
        uint64_t number = chunk_number(layer->set, entry);
        PegSet *window = stepper_new_set(store->stepper);
        bool filled = window && (!leads || peg_set_list_chunk(window, number) != NO_KEY) &&
                      peg_window_fill(window, layer, &(PegNeed){number, number, .in_range = true});
        stops = filled && leads && !peg_set_visit_chunk(window, 0, visit, context);
        peg_set_free(window);
        if (!filled || !crew_sum(store->crew, &stops, 1))
            return false;
    }
    return true;
}
