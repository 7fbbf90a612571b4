#include "tour/frontier/part.h"

#include "base/bits.h"

static uint64_t pattern_of_state(const Part *part, uint64_t state) {
    uint32_t low = 0;
    for (uint32_t size = part->pattern_count; size > 0; size /= 2)
        low += part->starts[low + size / 2 + 1] <= state ? size - size / 2 : 0;
    return part->patterns[low];
}

Label part_label(const Part *part) {
    uint32_t count = part->pattern_count;
    if (count == 0)
        return (Label){0};
    Label label = {.first = part->patterns[0],
                   .last = part->patterns[count - 1],
                   .pattern_count = count,
                   .state_count = part->starts[count],
                   .limbs = part->limbs};
    for (uint64_t i = 0; i < MARKS; i++)
        label.marks[i] = pattern_of_state(part, label.state_count * (2 * i + 1) / MARKS / 2);
    return label;
}

uint64_t part_block_size(const Label *label) {
    uint64_t state_words = label->state_count * (1 + (uint64_t)label->limbs);
    return (3 * (uint64_t)label->pattern_count + 1 + state_words) * sizeof(uint32_t);
}

Part part_in_block(const Label *label, void *block) {
    Part part = {.pattern_count = label->pattern_count, .limbs = label->limbs, .patterns = block};
    part.starts = (uint32_t *)(part.patterns + part.pattern_count);
    part.states = part.starts + part.pattern_count + 1;
    return part;
}

void *part_new_block(Budget *budget, const Label *label) {
    return budget_alloc(budget, (size_t)MIN(part_block_size(label), SIZE_MAX), 1);
}

uint32_t part_rank(const Part *part, uint64_t pattern) {
    uint32_t low = 0;
    for (uint32_t size = part->pattern_count; size > 0; size /= 2)
        low += part->patterns[low + size / 2] < pattern ? size - size / 2 : 0;
    return low;
}
