#include "tour/frontier/layer.h"

bool layer_open(Layer *layer, const Depot *depot, size_t run_count) {
    *layer = (Layer){.depot = depot, .runs = budget_alloc(depot->budget, run_count, sizeof(Run))};
    for (; layer->runs && layer->count < run_count; layer->count++)
        store_open(&layer->runs[layer->count].store, depot);
    return layer->runs != NULL;
}

void layer_seal(Layer *layer) {
    for (size_t i = 0; i < layer->count; i++)
        store_seal(&layer->runs[i].store);
}

uint64_t layer_states(const Layer *layer) {
    uint64_t states = 0;
    for (size_t i = 0; i < layer->count; i++)
        states += layer->runs[i].store.states;
    return states;
}

bool layer_evict(Layer *layer, size_t room) {
    for (size_t i = 0; i < layer->count && layer->depot->journal; i++)
        if (!store_evict(&layer->runs[i].store, room))
            return false;
    return true;
}

void layer_free(Layer *layer) {
    for (size_t i = 0; i < layer->count; i++) {
        store_free(&layer->runs[i].store);
        for (unsigned paths = 0; paths <= MOST_PATHS; paths++)
            budget_free(layer->depot->budget, layer->runs[i].numbers[paths]);
    }
    if (layer->runs)
        budget_free(layer->depot->budget, layer->runs);
    *layer = (Layer){0};
}

static uint32_t *same_numbers(Budget *budget, uint32_t count) {
    uint32_t *numbers = budget_alloc(budget, count, sizeof *numbers);
    for (uint32_t i = 0; numbers && i < count; i++)
        numbers[i] = i;
    return numbers;
}

bool layer_learn_numbers(Run *run, Pairings *pairings, Glossary glossary) {
    KeySet *set = &pairings->settled[glossary.paths];
    for (uint32_t i = 0; i < glossary.count; i++) {
        uint32_t number = keyset_add(set, glossary.keys + i * set->words);
        if (number == NO_KEY)
            return false;
        if (!run || number == glossary.first + i)
            continue;
        uint32_t **numbers = &run->numbers[glossary.paths];
        if (!*numbers)
            *numbers = same_numbers(set->budget, FIRST_PAIRING + glossary.total);
        if (!*numbers)
            return false;
        (*numbers)[FIRST_PAIRING + glossary.first + i] = FIRST_PAIRING + number;
    }
    return true;
}
