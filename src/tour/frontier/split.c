#include "tour/frontier/split.h"

#include <string.h>

static void measure(const Part *part, const Shares *shares, Fragment *fragments) {
    for (uint32_t i = 0; i < part->pattern_count; i++) {
        Label *label = &fragments[shares_rank(shares, part->patterns[i])].label;
        label->pattern_count++;
        label->state_count += part->starts[i + 1] - part->starts[i];
        label->limbs = MAX(label->limbs, part->limbs);
    }
}

/* The states' limbs in `to` are zero so far. */
static void append_pattern(Part *to, const Part *from, uint32_t index, const Run *run) {
    uint32_t count = from->starts[index + 1] - from->starts[index];
    size_t narrow = 1 + (size_t)from->limbs;
    size_t wide = 1 + (size_t)to->limbs;
    const uint32_t *given = from->states + from->starts[index] * narrow;
    uint32_t *states = to->states + to->starts[to->pattern_count] * wide;
    if (narrow == wide)
        memcpy(states, given, count * wide * sizeof *states);
    else
        for (size_t i = 0; i < count; i++)
            memcpy(states + i * wide, given + i * narrow, narrow * sizeof *states);
    const uint32_t *numbers = run->numbers[count_bits(from->patterns[index] & LOOSE_ENDS) / 2];
    for (size_t i = 0; numbers && i < count; i++)
        states[i * wide] = numbers[given[i * narrow]];
    to->patterns[to->pattern_count] = from->patterns[index];
    to->starts[to->pattern_count + 1] = to->starts[to->pattern_count] + count;
    to->pattern_count++;
}

static bool begin_parts(Budget *budget, Fragment *fragments, Part *parts, unsigned ranks) {
    for (unsigned rank = 0; rank < ranks; rank++) {
        Fragment *fragment = &fragments[rank];
        if (fragment->label.pattern_count == 0)
            continue;
        fragment->block = part_new_block(budget, &fragment->label);
        if (!fragment->block)
            return false;
        parts[rank] = part_in_block(&fragment->label, fragment->block);
        parts[rank].pattern_count = 0;
    }
    return true;
}

bool split_parts(const Run *run, size_t first, size_t end, const Shares *shares,
                 Fragment *fragments, unsigned ranks) {
    Budget *budget = run->store.depot->budget;
    for (size_t at = first; at < end; at++) {
        Part part = store_part(&run->store, at);
        measure(&part, shares, fragments);
    }
    Part *parts = budget_alloc(budget, ranks, sizeof *parts);
    bool begun = parts && begin_parts(budget, fragments, parts, ranks);
    for (size_t at = first; begun && at < end; at++) {
        Part part = store_part(&run->store, at);
        for (uint32_t i = 0; i < part.pattern_count; i++)
            append_pattern(&parts[shares_rank(shares, part.patterns[i])], &part, i, run);
    }
    for (unsigned rank = 0; begun && rank < ranks; rank++)
        fragments[rank].label = part_label(&parts[rank]);
    budget_free(budget, parts);
    return begun;
}
