#include "tour/frontier/outlook.h"

#include <string.h>

/* Each vertex keeps one place, a ternary digit of the index, for as long as it is in the frame. The
 * lowest three choose among 27 bits of a word. The digit of an idle place is 0. */
enum { INNER_PLACES = 3, MOST_PLACES = 20, MEMORY_SHARE = 3 };
/* Further from the end, nearly every pattern that can arise can be completed. */
enum { FRONTIERS_BACK = 3 };
static const uint32_t DIGIT_IS_ZERO[INNER_PLACES] = {0x1249249, 0x01c0e07, 0x00001ff};

typedef struct {
    uint32_t *words;
    unsigned place_count;
    uint32_t holders[MOST_PLACES]; /* vertices plus one, or 0 */
} Table;

struct Outlooks {
    Budget *budget;
    const Plan *plan;
    Outlook **by_step;
    Table table;
    uint32_t first; /* of the steps that the table has been taken back over */
    double spent;   /* in words, as is the room */
    size_t room;
    bool is_freed;
};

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

static void step_back(Table *table, const Step *step) {
    for (uint32_t slots = step->finished | 1; slots; slots &= slots - 1) {
        unsigned place = place_held_by(table, 0);
        table->place_count = MAX(table->place_count, place + 1);
        table->holders[place] = step->vertices[lowest_bit(slots)] + 1;
        require_two(table, place);
    }
    unsigned own = place_held_by(table, step->vertices[0] + 1);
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
        if (step->finished >> slot & 1)
            continue;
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

/* Copies the table, without an idle place if that saves room. */
static Outlook *snapshot(Budget *budget, const Table *table, const Step *step) {
    unsigned idle = table->place_count - 1;
    while (idle > 0 && table->holders[idle] != 0)
        idle--;
    bool omits = idle >= INNER_PLACES;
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

double outlooks_most_bytes(const Budget *budget, const Plan *plan) {
    unsigned places = MAX(INNER_PLACES, MIN(plan->most_slots, MOST_PLACES));
    double words = (double)stride_of(places) * plan->most_slots / 2;
    return MIN(words * sizeof(uint32_t), (double)budget_room(budget) / MEMORY_SHARE);
}

Outlooks *outlooks_new(Arena *arena, const Plan *plan) {
    Outlooks *outlooks = ARENA_NEW(arena, Outlooks, 1);
    Outlook **by_step = ARENA_NEW(arena, Outlook *, plan->count);
    if (!outlooks || !by_step)
        return NULL;
    *outlooks = (Outlooks){.budget = arena->budget,
                           .plan = plan,
                           .by_step = by_step,
                           .first = plan->count,
                           .room = budget_room(arena->budget) / MEMORY_SHARE / sizeof(uint32_t),
                           .table.place_count = INNER_PLACES};
    return outlooks;
}

static bool widen_table(Outlooks *outlooks, size_t size) {
    Table *table = &outlooks->table;
    if (table->words && size <= stride_of(table->place_count))
        return true;
    uint32_t *words = budget_alloc(outlooks->budget, size, sizeof *words);
    if (!words)
        return false;
    if (table->words)
        memcpy(words, table->words, stride_of(table->place_count) * sizeof *words);
    else
        words[0] = 1;
    budget_free(outlooks->budget, table->words);
    table->words = words;
    return true;
}

static bool has_room(const Outlooks *outlooks, size_t size) {
    /* A copy is usually a third of the table. */
    return outlooks->spent / 3 + (double)size <= (double)outlooks->room &&
           size <= budget_room(outlooks->budget) / sizeof(uint32_t) / 4;
}

/* The table is that of the step before `first`. It is copied, and then taken back over that step
 * if that is worth while. */
static bool work_back(Outlooks *outlooks, uint32_t at, double effort) {
    const Plan *plan = outlooks->plan;
    const Step *step = &plan->steps[outlooks->first - 1];
    Table *table = &outlooks->table;
    if (!outlooks->by_step[outlooks->first - 1]) {
        if (step->slot_count > 4 * OUTLOOK_BYTES || !widen_table(outlooks, 1))
            return false;
        outlooks->by_step[outlooks->first - 1] = snapshot(outlooks->budget, table, step);
    }
    unsigned places = MAX(table->place_count, step->slot_count);
    if (places > MOST_PLACES || outlooks->first - 1 == at ||
        plan->count - outlooks->first > FRONTIERS_BACK * plan->most_slots)
        return false;
    size_t size = stride_of(places);
    if (outlooks->spent + (double)size > effort || !has_room(outlooks, size) ||
        budget_spent(outlooks->budget) || !widen_table(outlooks, size))
        return false;
    outlooks->spent += (double)size;
    step_back(table, step);
    outlooks->first--;
    return true;
}

const Outlook *outlooks_for(Outlooks *outlooks, uint32_t at, double effort) {
    if (outlooks->is_freed)
        return NULL;
    if (at > 0) {
        budget_free(outlooks->budget, outlooks->by_step[at - 1]);
        outlooks->by_step[at - 1] = NULL;
    }
    while (!outlooks->by_step[at] && outlooks->first > at && work_back(outlooks, at, effort))
        continue;
    if (outlooks->by_step[at]) {
        budget_free(outlooks->budget, outlooks->table.words);
        outlooks->table.words = NULL;
    }
    return outlooks->by_step[at];
}

void outlooks_free(Outlooks *outlooks) {
    if (!outlooks || outlooks->is_freed)
        return;
    outlooks->is_freed = true;
    for (uint32_t at = 0; at < outlooks->plan->count; at++)
        budget_free(outlooks->budget, outlooks->by_step[at]);
    budget_free(outlooks->budget, outlooks->table.words);
}
