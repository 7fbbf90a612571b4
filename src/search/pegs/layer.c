#include "search/pegs/layer.h"

#include <stdlib.h>

/* What one rank tells the others of a chunk that it has made or written. */
typedef struct {
    uint32_t entry, holder, piece, block_count;
} Notice;

/* The memory that it may take to list or to tell of one chunk. */
enum { BYTES_TO_LIST = 128 };

PegLayer *peg_layer_new(PegStore *store) {
    Budget *budget = store->budget;
    PegLayer *layer = budget_alloc(budget, 1, sizeof *layer);
    if (!layer)
        return NULL;
    layer->store = store;
    layer->pieces.budget = layer->new_pieces.budget = budget;
    layer->set = stepper_new_set(store->stepper);
    if (layer->set)
        return layer;
    budget_free(budget, layer);
    return NULL;
}

void peg_layer_free(PegLayer *layer) {
    if (!layer)
        return;
    const PegStore *store = layer->store;
    /* A rank that is giving up cannot tell that the others have stopped reading. */
    if (layer->pack.number != 0 && budget_limit(store->budget) == LF_LIMIT_NONE)
        journal_discard(store->journal, layer->pack.number);
    peg_set_free(layer->set);
    packet_free(&layer->pieces);
    packet_free(&layer->new_pieces);
    budget_free(store->budget, layer->places);
    budget_free(store->budget, layer);
}

PegLayer *peg_layer_of_start(PegStore *store) {
    PegLayer *layer = peg_layer_new(store);
    if (layer && peg_set_add(layer->set, 0) && peg_layer_open(layer)) {
        layer->size = 1;
        if (store->crew->rank == 0)
            peg_layer_keep(layer, layer->set);
        else
            layer->set->chunks[0] = NULL;
        if (peg_layer_close(layer))
            return layer;
    }
    peg_layer_free(layer);
    return NULL;
}

bool peg_layer_open(PegLayer *layer) {
    layer->listed = layer->set->numbers.count;
    layer->places =
        budget_alloc(layer->store->budget, layer->set->numbers.count, sizeof *layer->places);
    for (uint32_t entry = 0; layer->places && entry < layer->listed; entry++)
        layer->places[entry].holder = NO_HOLDER;
    return layer->places != NULL;
}

void peg_layer_keep(PegLayer *layer, const PegSet *part) {
    for (uint32_t i = 0; i < part->numbers.count; i++) {
        if (!part->chunks[i])
            continue;
        uint32_t entry = keyset_find(&layer->set->numbers, keyset_key(&part->numbers, i));
        layer->set->chunks[entry] = part->chunks[i];
        layer->places[entry] =
            (ChunkPlace){.holder = layer->store->crew->rank,
                         .block_count = (uint16_t)blocks_in_chunk(part->chunks[i]),
                         .is_news = true};
    }
}

typedef struct {
    PegLayer *layer;
    const PegSet *part;
    const uint64_t *numbers;
    uint32_t *firsts; /* for each piece, where its numbers begin; and where the last ones end */
    DiskPiece *pieces;
} Writing;

/* Neighbours share a piece, so that even those of a sparse layer are large. */
static uint32_t divide_into_pieces(const Writing *writing, uint32_t count) {
    PegLayer *layer = writing->layer;
    uint32_t earlier = (uint32_t)(layer->new_pieces.size / sizeof(DiskPiece));
    uint32_t piece_count = 0;
    size_t bytes = LARGEST_PIECE;
    for (uint32_t i = 0; i < count; i++) {
        const Chunk *chunk = peg_set_chunk(writing->part, writing->numbers[i]);
        if (!chunk)
            continue;
        ChunkPlace *place = peg_layer_place(layer, writing->numbers[i]);
        place->block_count = (uint16_t)blocks_in_chunk(chunk);
        bytes += peg_record_bytes(place->block_count);
        if (bytes > LARGEST_PIECE) {
            writing->firsts[piece_count++] = i;
            bytes = peg_record_bytes(place->block_count);
        }
        place->piece = earlier + piece_count;
        place->is_news = true;
    }
    writing->firsts[piece_count] = count;
    return piece_count;
}

static void write_piece(void *argument, size_t index, unsigned worker) {
    const Writing *writing = argument;
    const PegStore *store = writing->layer->store;
    uint8_t *bytes = peg_store_piece(store, worker);
    uint8_t *end = bytes;
    for (uint32_t i = writing->firsts[index]; i < writing->firsts[index + 1]; i++) {
        const Chunk *chunk = peg_set_chunk(writing->part, writing->numbers[i]);
        if (!chunk)
            continue;
        SlotMap slots;
        slots_present(&slots, chunk);
        end = peg_record_write(end, writing->numbers[i], chunk, &slots);
    }
    journal_put(store->journal, worker, &writing->layer->pack, bytes, (size_t)(end - bytes),
                &writing->pieces[index]);
}

static bool write_chunks(PegLayer *layer, const PegSet *part, const uint64_t *numbers,
                         uint32_t count) {
    const PegStore *store = layer->store;
    Writing writing = {layer, part, numbers,
                       budget_alloc(store->budget, (size_t)count + 1, sizeof(uint32_t)), NULL};
    if (!writing.firsts)
        return false;
    if (layer->pack.number == 0)
        journal_begin_pack(store->journal, &layer->pack);
    uint32_t piece_count = divide_into_pieces(&writing, count);
    writing.pieces = packet_extend(&layer->new_pieces, piece_count * sizeof(DiskPiece));
    bool written =
        writing.pieces && budget_for_each(store->budget, true, piece_count, write_piece, &writing);
    budget_free(store->budget, writing.firsts);
    return written;
}

bool peg_layer_write(PegLayer *layer, const PegSet *part) {
    return write_chunks(layer, part, part->numbers.keys, part->numbers.count);
}

/* The new pieces and the notices, each after its count. */
static void write_news(const PegLayer *layer, Packet *news) {
    size_t count = 0;
    for (uint32_t entry = 0; entry < layer->set->numbers.count; entry++)
        count += layer->places[entry].is_news;
    packet_add_word(news, layer->new_pieces.size / sizeof(DiskPiece));
    packet_add(news, layer->new_pieces.bytes, layer->new_pieces.size, 1);
    packet_add_word(news, count);
    Notice *notice = packet_extend(news, count * sizeof *notice);
    for (uint32_t entry = 0; notice && entry < layer->set->numbers.count; entry++) {
        const ChunkPlace *place = &layer->places[entry];
        if (place->is_news)
            *notice++ = (Notice){entry, place->holder, place->piece, place->block_count};
    }
}

static void read_news(PegLayer *layer, Packet *news) {
    uint32_t earlier = (uint32_t)peg_layer_piece_count(layer);
    size_t count = (size_t)packet_word(news);
    packet_add(&layer->pieces, packet_take(news, count, sizeof(DiskPiece)), count,
               sizeof(DiskPiece));
    count = (size_t)packet_word(news);
    for (const Notice *notice = packet_take(news, count, sizeof *notice); count-- > 0; notice++)
        layer->places[notice->entry] =
            (ChunkPlace){.holder = notice->holder,
                         .piece = notice->piece ? earlier + notice->piece : 0,
                         .block_count = (uint16_t)notice->block_count};
}

static bool share_news(PegLayer *layer) {
    const PegStore *store = layer->store;
    Packet own = {.budget = store->budget};
    Packet all = {.budget = store->budget};
    write_news(layer, &own);
    packet_free(&layer->new_pieces);
    bool shared = crew_share(store->crew, &own, &all);
    for (unsigned rank = 0; shared && rank < store->crew->size; rank++)
        read_news(layer, &all);
    packet_free(&own);
    packet_free(&all);
    return shared && !layer->pieces.failed;
}

static void make_room_for_lists(const PegLayer *layer) {
    depot_make_room(&layer->store->stepper->depot,
                    ((size_t)layer->set->numbers.count + 64) * BYTES_TO_LIST);
}

static bool drop_empty_chunks(PegLayer *layer) {
    PegSet *set = layer->set;
    KeySet listed = set->numbers;
    set->numbers = (KeySet){.budget = listed.budget, .words = 1};
    bool dropped = true;
    for (uint32_t old = 0; dropped && old < listed.count; old++) {
        if (layer->places[old].block_count == 0)
            continue;
        set->chunks[set->numbers.count] = set->chunks[old];
        layer->places[set->numbers.count] = layer->places[old];
        dropped = keyset_add(&set->numbers, keyset_key(&listed, old)) != NO_KEY;
    }
    keyset_free(&listed);
    return dropped;
}

void peg_layer_measure(PegLayer *layer) {
    layer->blocks = layer->on_disk = 0;
    layer->is_held = false;
    for (uint32_t entry = 0; entry < layer->set->numbers.count; entry++) {
        const ChunkPlace *place = &layer->places[entry];
        layer->blocks += place->block_count;
        layer->on_disk += place->holder == NO_HOLDER ? peg_chunk_memory(place->block_count) : 0;
        layer->is_held |= place->holder != NO_HOLDER;
    }
}

bool peg_layer_close(PegLayer *layer) {
    make_room_for_lists(layer);
    if (!share_news(layer) || !drop_empty_chunks(layer))
        return false;
    peg_layer_measure(layer);
    return true;
}

bool peg_layer_save(PegLayer *layer) {
    Budget *budget = layer->store->budget;
    const PegSet *set = layer->set;
    make_room_for_lists(layer);
    uint64_t *numbers = budget_alloc(budget, set->numbers.count, sizeof *numbers);
    if (!numbers)
        return false;
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < set->numbers.count; entry++)
        if (set->chunks[entry] && layer->places[entry].piece == 0)
            numbers[count++] = chunk_number(set, entry);
    qsort(numbers, count, sizeof *numbers, words_in_order);
    bool written = count == 0 || write_chunks(layer, set, numbers, count);
    budget_free(budget, numbers);
    return written && share_news(layer);
}

bool peg_layer_evict(PegLayer *layer) {
    PegSet *set = layer->set;
    if (!peg_layer_save(layer))
        return false;
    for (uint32_t entry = 0; entry < set->numbers.count; entry++) {
        set->chunks[entry] = NULL;
        layer->places[entry].holder = NO_HOLDER;
    }
    heap_free(&set->heap);
    peg_layer_measure(layer);
    return true;
}
