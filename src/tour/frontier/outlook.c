#include "tour/frontier/outlook.h"

#include <string.h>

/* Each vertex keeps one place, a ternary digit of the index, for as long as it is in the frame. The
 * lowest three choose among 27 bits of a word. The digit of an idle place is 0. */
enum { INNER_PLACES = 3, MOST_PLACES = 19, MEMORY_SHARE = 8 };
static const uint32_t DIGIT_IS_ZERO[INNER_PLACES] = {0x1249249, 0x01c0e07, 0x00001ff};

typedef struct {
    uint32_t *words;
    unsigned place_count;
    uint32_t holders[MOST_PLACES]; /* vertices plus one, or 0 */
} Table;

static size_t power_of_three(unsigned exponent) {
    size_t power = 1;
    while (exponent-- > 0)
        power *= 3;
    return power;
}

static size_t stride_of(unsigned place) {
    return power_of_three(place - INNER_PLACES);
}

static unsigned place_held_by(const Table *table, uint32_t holder) {
    unsigned place = 0;
    while (table->holders[place] != holder)
        place++;
    return place;
}

/* The vertex must end with two edges. */
static void require_two(Table *table, unsigned place) {
    size_t size = stride_of(table->place_count);
    uint32_t *words = table->words;
    if (place < INNER_PLACES) {
        size_t shift = 2 * power_of_three(place);
        for (size_t i = 0; i < size; i++)
            words[i] = (words[i] & DIGIT_IS_ZERO[place]) << shift;
        return;
    }
    size_t stride = stride_of(place);
    for (size_t block = 0; block < size; block += 3 * stride)
        for (size_t i = block; i < block + stride; i++) {
            words[i + 2 * stride] = words[i];
            words[i] = words[i + stride] = 0;
        }
}

/* A pattern is also good if it is good with one more edge at both places. Words are changed in
 * rising order from higher ones, so the edge is used only once. */
static void allow_edge(Table *table, unsigned low, unsigned high) {
    size_t size = stride_of(table->place_count);
    uint32_t mask = UINT32_MAX;
    size_t shift = 0;
    size_t offset = 0;
    size_t blocks[2] = {size, size};
    size_t runs[2] = {size, size};
    for (unsigned i = 0; i < 2; i++) {
        unsigned place = i ? high : low;
        if (place < INNER_PLACES) {
            mask &= DIGIT_IS_ZERO[place] | DIGIT_IS_ZERO[place] << power_of_three(place);
            shift += power_of_three(place);
        } else {
            offset += stride_of(place);
            blocks[i] = 3 * stride_of(place);
            runs[i] = 2 * stride_of(place);
        }
    }
    size_t run = MIN(runs[0], runs[1]);
    for (size_t outer = 0; outer < size; outer += blocks[1])
        for (size_t inner = outer; inner < outer + runs[1]; inner += blocks[0])
            for (uint32_t *word = table->words + inner, *end = word + run; word < end; word++)
                *word |= word[offset] >> shift & mask;
}

static void step_back(Table *table, const Step *step, unsigned own) {
    table->place_count = MAX(table->place_count, own + 1);
    table->holders[own] = step->vertices[0] + 1;
    require_two(table, own);
    for (uint32_t slots = step->neighbours; slots; slots &= slots - 1) {
        unsigned other = place_held_by(table, step->vertices[lowest_bit(slots)] + 1);
        allow_edge(table, MIN(own, other), MAX(own, other));
    }
    for (uint32_t slots = step->fresh; slots; slots &= slots - 1)
        table->holders[place_held_by(table, step->vertices[lowest_bit(slots)] + 1)] = 0;
}

static void fill_offsets(Outlook *outlook, const Table *table, const Step *step, unsigned omitted) {
    uint32_t weights[4 * OUTLOOK_BYTES] = {0};
    for (unsigned slot = 1; slot < step->slot_count; slot++) {
        unsigned place = place_held_by(table, step->vertices[slot] + 1);
        weights[slot] =
            (uint32_t)(place < INNER_PLACES ? power_of_three(place)
                                            : 32 * stride_of(place - (place > omitted)));
    }
    for (unsigned byte = 0; 4 * byte < step->slot_count; byte++)
        for (unsigned value = 1; value < 256; value++) {
            unsigned digit = lowest_bit(value) / 2;
            outlook->offsets[byte][value] =
                outlook->offsets[byte][value - (1U << 2 * digit)] + weights[4 * byte + 3 - digit];
        }
}

/* Copies the table, without the idle place if that saves room. */
static Outlook *snapshot(Budget *budget, const Table *table, const Step *step, unsigned idle) {
    bool omits = idle >= INNER_PLACES && idle < table->place_count;
    size_t size = stride_of(table->place_count - omits);
    size_t run = omits ? stride_of(idle) : size;
    Outlook *outlook = budget_alloc(budget, 1, sizeof *outlook + size * sizeof(uint32_t));
    if (!outlook)
        return NULL;
    for (size_t i = 0; i < size; i += run)
        memcpy(outlook->words + i, table->words + 3 * i, run * sizeof(uint32_t));
    fill_offsets(outlook, table, step, omits ? idle : MOST_PLACES);
    return outlook;
}

void outlooks_build(Budget *budget, const Plan *plan, double effort, Outlook **outlooks) {
    size_t room = budget_room(budget) / MEMORY_SHARE;
    unsigned most = MAX(INNER_PLACES, MIN(plan->most_slots, MOST_PLACES));
    while (most > INNER_PLACES &&
           ((double)stride_of(most) > effort || stride_of(most) > room / sizeof(uint32_t)))
        most--;
    Table table = {.words = budget_alloc(budget, stride_of(most), sizeof(uint32_t)),
                   .place_count = INNER_PLACES};
    if (!table.words)
        return;
    table.words[0] = 1;
    size_t spared = budget_room(budget) - MIN(room, budget_room(budget));
    /* Far from the end, nearly every pattern that can arise can be completed. */
    uint32_t first = plan->count - MIN(plan->count, 3 * plan->most_slots);
    for (uint32_t at = plan->count; at-- > first && !budget_spent(budget);) {
        const Step *step = &plan->steps[at];
        effort -= (double)stride_of(table.place_count);
        if (step->slot_count > most || effort < 0 || budget_room(budget) <= spared)
            break;
        unsigned own = place_held_by(&table, 0);
        outlooks[at] = snapshot(budget, &table, step, own);
        step_back(&table, step, own);
    }
    budget_free(budget, table.words);
}
