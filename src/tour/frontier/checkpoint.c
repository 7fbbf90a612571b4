#include "tour/frontier/checkpoint.h"

enum { ITEMS_TO_A_PIECE = 1024 };
_Static_assert(sizeof(Label) == 104 && MOST_PATHS == 16, "work folders depend on these");

static void write_heading(Packet *state, uint64_t steps, const Sweep *sweep) {
    packet_add(state, (uint64_t[]){steps, sweep->states, sweep->peak}, 3, sizeof(uint64_t));
}

static uint64_t read_heading(Packet *state, Sweep *sweep) {
    uint64_t steps = packet_word(state);
    sweep->states = packet_word(state);
    sweep->peak = packet_word(state);
    return steps;
}

static bool save_array(Store *store, Packet *state, const void *items, size_t count, size_t size) {
    packet_add_word(state, count);
    for (size_t first = 0; first < count; first += ITEMS_TO_A_PIECE) {
        DiskPiece piece;
        if (!journal_put(store->depot->journal, 0, &store->pack, (const char *)items + first * size,
                         MIN(ITEMS_TO_A_PIECE, count - first) * size, &piece))
            return false;
        packet_add(state, &piece, 1, sizeof piece);
    }
    return true;
}

static bool save_run(Store *store, const Pairings *pairings, Packet *state) {
    for (unsigned paths = 0; paths <= MOST_PATHS; paths++) {
        const KeySet *set = &pairings->settled[paths];
        if (!save_array(store, state, set->keys, set->count, set->words * sizeof *set->keys))
            return false;
    }
    journal_keep(store->depot->journal, store->pack.number);
    return store_save(store) &&
           save_array(store, state, store->labels, store->count, sizeof(Label));
}

bool checkpoint_save(Strider *strider, Crew *crew, const Sweep *sweep) {
    Packet own = {.budget = crew->budget};
    Packet state = {.budget = crew->budget};
    if (crew->rank == 0) {
        write_heading(&own, sweep->steps, sweep);
        graph_write(&own, &sweep->graph);
        packet_add_word(&own, crew->size);
    }
    bool saved = strider_make_room(strider, 0) &&
                 save_run(&strider->layer.runs->store, &strider->pairings, &own) &&
                 crew_share(crew, &own, &state) &&
                 journal_commit(strider->depot.journal, sweep->steps, &state);
    packet_free(&own);
    packet_free(&state);
    return saved;
}

typedef struct {
    size_t count, size; /* of the items */
    const DiskPiece *pieces;
} Array;

static size_t items_from(Array array, size_t first) {
    return MIN(ITEMS_TO_A_PIECE, array.count - first);
}

static bool find_array(Journal *journal, Packet *state, size_t size, Array *array) {
    uint64_t count = packet_word(state);
    *array = (Array){
        (size_t)count, size,
        packet_take(state, (count + ITEMS_TO_A_PIECE - 1) / ITEMS_TO_A_PIECE, sizeof(DiskPiece))};
    if (!array->pieces || count >= INT32_MAX)
        return journal_reject(journal);
    for (size_t first = 0; first < count; first += ITEMS_TO_A_PIECE)
        if (array->pieces[first / ITEMS_TO_A_PIECE].size != items_from(*array, first) * size)
            return journal_reject(journal);
    return true;
}

/* `run` is NULL if it is another rank's. */
static bool load_pairings(Strider *strider, Packet *state, unsigned paths, Run *run) {
    Journal *journal = strider->depot.journal;
    size_t words = strider->pairings.settled[paths].words;
    uint64_t *keys = budget_alloc(strider->depot.budget, ITEMS_TO_A_PIECE, words * sizeof *keys);
    Array array = {0};
    bool loaded = keys && find_array(journal, state, words * sizeof *keys, &array);
    for (uint32_t first = 0; loaded && first < array.count; first += ITEMS_TO_A_PIECE) {
        Glossary glossary = {paths, first, (uint32_t)items_from(array, first),
                             (uint32_t)array.count, keys};
        loaded = journal_get(journal, 0, &array.pieces[first / ITEMS_TO_A_PIECE], keys);
        for (size_t i = 0; loaded && i < glossary.count; i++)
            loaded = pairings_key_is_sound(keys + i * words, paths) || journal_reject(journal);
        loaded = loaded && layer_learn_numbers(run, &strider->pairings, glossary);
    }
    budget_free(strider->depot.budget, keys);
    return loaded;
}

static bool labels_are_sound(const Store *store) {
    for (size_t i = 0; i < store->count; i++) {
        const Label *label = &store->labels[i];
        if (label->pattern_count == 0 || label->state_count < label->pattern_count ||
            label->limbs == 0 || label->piece.size != part_block_size(label) ||
            label->first > label->last || (i > 0 && label[-1].last >= label->first))
            return false;
    }
    return true;
}

static bool load_run(Strider *strider, Packet *state, Run *run) {
    Journal *journal = strider->depot.journal;
    for (unsigned paths = 0; paths <= MOST_PATHS; paths++)
        if (!load_pairings(strider, state, paths, run))
            return false;
    Array array;
    if (!find_array(journal, state, sizeof(Label), &array))
        return false;
    if (!run)
        return true;
    if (!store_extend(&run->store, array.count))
        return false;
    for (size_t first = 0; first < array.count; first += ITEMS_TO_A_PIECE)
        if (!journal_get(journal, 0, &array.pieces[first / ITEMS_TO_A_PIECE],
                         run->store.labels + first))
            return false;
    return labels_are_sound(&run->store) || journal_reject(journal);
}

bool checkpoint_load(Strider *strider, const Crew *crew, Sweep *sweep, Packet *state) {
    Journal *journal = strider->depot.journal;
    uint64_t steps = read_heading(state, sweep);
    if (!graph_read(sweep->arena, state, &sweep->graph) ||
        !plan_steps(sweep->arena, &sweep->graph, &sweep->plan))
        return journal_reject(journal);
    uint64_t runs = packet_word(state);
    if (steps >= sweep->plan.count || runs == 0 || runs > MAX_RANKS)
        return journal_reject(journal);
    sweep->steps = (uint32_t)steps;
    Layer *layer = &strider->next;
    if (!layer_open(layer, &strider->depot,
                    (size_t)(runs + crew->size - 1 - crew->rank) / crew->size))
        return false;
    for (size_t i = 0; i < runs; i++)
        if (!load_run(strider, state,
                      i % crew->size == crew->rank ? &layer->runs[i / crew->size] : NULL))
            return false;
    pairings_agree(&strider->pairings);
    strider_turn(strider);
    return state->read == state->size || journal_reject(journal);
}

void checkpoint_save_answer(Journal *journal, const Sweep *sweep) {
    Budget *budget = sweep->arena->budget;
    Packet state = {.budget = budget};
    write_heading(&state, LAST_LAYER, sweep);
    packet_add_word(&state, sweep->cycles.length);
    packet_add(&state, sweep->cycles.limbs, sweep->cycles.length, sizeof(uint64_t));
    if (!journal_commit(journal, LAST_LAYER, &state)) {
        budget_forgive(budget, LF_LIMIT_DISK);
        budget_forgive(budget, LF_LIMIT_MEMORY);
    }
    packet_free(&state);
}

bool checkpoint_is_answer(const Packet *state) {
    Packet reader = *state;
    return packet_word(&reader) == LAST_LAYER;
}

bool checkpoint_load_answer(Journal *journal, Sweep *sweep, Packet *state) {
    read_heading(state, sweep);
    uint64_t length = packet_word(state);
    const uint64_t *limbs = packet_take(state, length, sizeof *limbs);
    if (!limbs || state->read != state->size)
        return journal_reject(journal);
    return big_add(sweep->arena, &sweep->cycles, limbs, (size_t)length);
}
