#include "analysis/signature.h"

#include <stdlib.h>
#include <string.h>

enum { SLOT_WORDS = sizeof(SignedSlot) / sizeof(uint64_t) };

SignedSlot signature_slot(const uint64_t *signature, uint32_t index) {
    SignedSlot slot;
    memcpy(&slot, signature + SIGNATURE_HEAD + (size_t)index * SLOT_WORDS, sizeof slot);
    return slot;
}

static int by_cell(const void *a, const void *b) {
    Cell first = 0;
    Cell second = 0;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return (first > second) - (first < second);
}

static bool write_signature(Signatures *signatures, const Action *action) {
    const Puzzle *puzzle = signatures->puzzle;
    const Rewrite *rewrite = action->rewrite;
    uint64_t *signature = signatures->scratch;
    memset(signature, 0, signatures->actions.words * sizeof *signature);
    signature[SIGNATURE_LENGTH] = rewrite->length;
    if (puzzle->metric != LF_METRIC_MOVES)
        signature[SIGNATURE_ENDS] = (uint64_t)action->from << 32 | action->to;
    if (puzzle->metric == LF_METRIC_RUNS)
        signature[SIGNATURE_DIRECTION] = action->direction;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        const Slot *slot = &rewrite->slots[i];
        Value result = slot->result;
        bool known = slot->source == NO_SOURCE ||
                     set_is_single(puzzle, rewrite->slots[slot->source].accepts, &result);
        SignedSlot normal = {.cell = action->cells[i],
                             .accepts = keyset_add(&signatures->sets, slot->accepts),
                             .source = known ? NO_CELL : action->cells[slot->source],
                             .result = known ? result : 0};
        if (normal.accepts == NO_KEY)
            return false;
        memcpy(signature + SIGNATURE_HEAD + (size_t)i * SLOT_WORDS, &normal, sizeof normal);
    }
    qsort(signature + SIGNATURE_HEAD, rewrite->length, sizeof(SignedSlot), by_cell);
    return true;
}

bool signatures_collect(Signatures *signatures, Budget *budget, const Puzzle *puzzle) {
    size_t longest = 0;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        longest = MAX(longest, puzzle->actions[id].rewrite->length);
    size_t words = SIGNATURE_HEAD + longest * SLOT_WORDS;
    *signatures = (Signatures){.puzzle = puzzle,
                               .sets = {.budget = budget, .words = puzzle->set_words},
                               .actions = {.budget = budget, .words = words},
                               .scratch = budget_alloc(budget, words, sizeof(uint64_t))};
    if (!signatures->scratch)
        return false;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (!write_signature(signatures, &puzzle->actions[id]) ||
            keyset_add(&signatures->actions, signatures->scratch) == NO_KEY)
            return false;
    return true;
}

bool signatures_contain(Signatures *signatures, const Action *action) {
    return write_signature(signatures, action) &&
           keyset_find(&signatures->actions, signatures->scratch) != NO_KEY;
}

void signatures_free(Signatures *signatures) {
    budget_free(signatures->sets.budget, signatures->scratch);
    keyset_free(&signatures->sets);
    keyset_free(&signatures->actions);
}
