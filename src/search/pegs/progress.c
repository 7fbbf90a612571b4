#include "search/pegs/progress.h"

enum { WORDS_PER_CHUNK = 2, PIECE_SHIFT = 32, BYTES_TO_COMMIT_CHUNK = 256 };

bool peg_progress_add_depth(PegProgress *progress, uint64_t count) {
    return answer_add_depth(progress->task, &progress->answer, &progress->capacity, count);
}

void peg_progress_drop_layers(PegProgress *progress, unsigned first) {
    while (progress->layer_count > first)
        peg_layer_free(progress->layers[--progress->layer_count]);
}

void peg_progress_forget(PegProgress *progress) {
    peg_progress_drop_layers(progress, 0);
    progress->stage = PEGS_UNDER_WAY;
    progress->answer.positions = progress->answer.depth_count = progress->farthest_count = 0;
    progress->stepper->chunks_made = progress->stepper->positions_made = 0;
}

static void write_layer(const PegLayer *layer, Packet *state) {
    uint32_t count = layer->set->numbers.count;
    packet_add_word(state, layer->listed);
    packet_add_word(state, layer->size);
    packet_add_word(state, peg_layer_piece_count(layer));
    packet_add(state, layer->pieces.bytes, layer->pieces.size, 1);
    packet_add_word(state, count);
    uint64_t *words = packet_extend(state, (size_t)count * WORDS_PER_CHUNK * sizeof *words);
    for (uint32_t entry = 0; words && entry < count; entry++) {
        const ChunkPlace *place = &layer->places[entry];
        *words++ = chunk_number(layer->set, entry);
        *words++ = (uint64_t)place->piece << PIECE_SHIFT | place->block_count;
    }
}

static void write_state(const PegProgress *progress, Packet *state) {
    const Answer *answer = &progress->answer;
    packet_add_word(state, progress->stage);
    packet_add_word(state, progress->stepper->chunks_made);
    packet_add_word(state, progress->stepper->positions_made);
    packet_add_word(state, answer->depth_count);
    packet_add(state, answer->depths, answer->depth_count, sizeof *answer->depths);
    if (progress->stage == PEGS_FINISHED) {
        packet_add_word(state, progress->farthest_count);
        for (uint32_t i = 0; i < progress->farthest_count; i++)
            packet_add_word(state, index_of_diff(progress->stepper->rules, progress->farthest[i]));
    } else if (progress->stage == PEGS_UNDER_WAY) {
        packet_add_word(state, progress->layer_count);
        for (unsigned i = 0; i < progress->layer_count; i++)
            write_layer(progress->layers[i], state);
    }
}

bool peg_progress_commit(const PegProgress *progress, PegStore *store) {
    size_t chunks = progress->answer.depth_count + 64;
    for (unsigned i = 0; i < progress->layer_count; i++) {
        PegLayer *layer = progress->layers[i];
        if (!peg_layer_save(layer))
            return false;
        for (uint32_t piece = 1; piece <= peg_layer_piece_count(layer); piece++)
            journal_keep(store->journal, peg_layer_piece(layer, piece)->pack);
        chunks += layer->set->numbers.count;
    }
    depot_make_room(&store->stepper->depot, chunks * BYTES_TO_COMMIT_CHUNK);
    Packet state = {.budget = store->budget};
    if (store->crew->rank == 0)
        write_state(progress, &state);
    uint64_t layer =
        progress->stage == PEGS_UNDER_WAY ? progress->answer.depth_count - 1 : LAST_LAYER;
    bool committed = !state.failed && journal_commit(store->journal, layer, &state);
    packet_free(&state);
    return committed;
}

/* Whether each piece is just large enough for the chunks that are said to be in it. */
static bool pieces_fit_chunks(const PegLayer *layer) {
    Budget *budget = layer->store->budget;
    size_t count = peg_layer_piece_count(layer);
    uint64_t *sizes = budget_alloc(budget, count + 1, sizeof *sizes);
    bool fit = sizes != NULL;
    for (uint32_t entry = 0; fit && entry < layer->set->numbers.count; entry++)
        sizes[layer->places[entry].piece] += peg_record_bytes(layer->places[entry].block_count);
    for (uint32_t piece = 1; fit && piece <= count; piece++) {
        const DiskPiece *stored = peg_layer_piece(layer, piece);
        fit = stored->size == sizes[piece] && stored->size <= LARGEST_PIECE &&
              stored->stored <= (uint64_t)2 * LARGEST_PIECE;
    }
    budget_free(budget, sizes);
    return fit;
}

static bool read_chunks(PegLayer *layer, Packet *state) {
    uint64_t count = packet_word(state);
    const uint64_t *words = packet_take(state, count, WORDS_PER_CHUNK * sizeof *words);
    uint64_t last = bits_below(layer->set->rules->rank) >> CHUNK_SHIFT;
    if (!words || count == 0)
        return false;
    for (size_t entry = 0; entry < count; entry++) {
        uint64_t number = words[entry * WORDS_PER_CHUNK];
        if (number > last || peg_set_list_chunk(layer->set, number) != entry)
            return false;
    }
    if (!peg_layer_open(layer))
        return false;
    for (size_t entry = 0; entry < count; entry++) {
        uint64_t piece = words[entry * WORDS_PER_CHUNK + 1] >> PIECE_SHIFT;
        uint32_t blocks = (uint32_t)words[entry * WORDS_PER_CHUNK + 1];
        if (piece == 0 || piece > peg_layer_piece_count(layer) || blocks == 0 ||
            blocks > CHUNK_BLOCKS)
            return false;
        layer->places[entry].piece = (uint32_t)piece;
        layer->places[entry].block_count = (uint16_t)blocks;
    }
    peg_layer_measure(layer);
    return pieces_fit_chunks(layer);
}

static bool read_layer(PegLayer *layer, Packet *state) {
    uint64_t listed = packet_word(state);
    layer->size = packet_word(state);
    uint64_t piece_count = packet_word(state);
    const DiskPiece *pieces = packet_take(state, piece_count, sizeof *pieces);
    if (pieces)
        packet_add(&layer->pieces, pieces, (size_t)piece_count, sizeof *pieces);
    bool read = pieces && read_chunks(layer, state);
    layer->listed = listed;
    return read;
}

static bool read_layers(PegProgress *progress, PegStore *store, Packet *state) {
    uint64_t count = packet_word(state);
    if (count == 0 || count > MOST_LEFT_OUT)
        return false;
    while (progress->layer_count < count) {
        PegLayer *layer = progress->layers[progress->layer_count++] = peg_layer_new(store);
        if (!layer || !read_layer(layer, state))
            return false;
    }
    return true;
}

static bool read_farthest(PegProgress *progress, Packet *state) {
    const PegRules *rules = progress->stepper->rules;
    uint64_t count = packet_word(state);
    if (count == 0 || count > MAX_FARTHEST)
        return false;
    while (progress->farthest_count < count) {
        uint64_t index = packet_word(state);
        if (index > bits_below(rules->rank))
            return false;
        progress->farthest[progress->farthest_count++] = diff_of_index(rules, index);
    }
    return true;
}

static bool read_state(PegProgress *progress, PegStore *store, Packet *state) {
    uint64_t stage = packet_word(state);
    progress->stepper->chunks_made = packet_word(state);
    progress->stepper->positions_made = packet_word(state);
    uint64_t depth_count = packet_word(state);
    const uint64_t *depths = packet_take(state, depth_count, sizeof *depths);
    if (stage > PEGS_TOO_SPARSE || !depths || depth_count == 0 || depths[0] != 1)
        return false;
    progress->stage = (PegStage)stage;
    for (size_t depth = 0; depth < depth_count; depth++)
        if (depths[depth] == 0 || !peg_progress_add_depth(progress, depths[depth]))
            return false;
    return (stage != PEGS_UNDER_WAY || read_layers(progress, store, state)) &&
           (stage != PEGS_FINISHED || read_farthest(progress, state)) && !state->failed &&
           state->read == state->size;
}

bool peg_progress_read(PegProgress *progress, PegStore *store, Packet *state) {
    if (read_state(progress, store, state))
        return true;
    peg_progress_forget(progress);
    return journal_reject(store->journal);
}
