/* Ground rules compiled to masks and shifts on packed keys. */
#ifndef LF_SEARCH_LAYERED_PACKED_RULES_H
#define LF_SEARCH_LAYERED_PACKED_RULES_H

#include "base/keyset.h"
#include "search/layered/codec.h"

/* Keeps the trigger lists in proportion to the board. */
enum { MAX_TRIGGERS = 64 };

/* All that an action does to one word with values known in advance. */
typedef struct WordPatch {
    uint32_t word;
    uint64_t tested, expected;
    uint64_t kept, written;
} WordPatch;

typedef struct FieldTest {
    Field field;
    ValueSet accepts;
} FieldTest;

typedef struct FieldCopy {
    Field from, to;
} FieldCopy;

typedef struct PackedAction {
    const Action *action;
    uint32_t patch_count, test_count, copy_count;
    WordPatch *patches;
    FieldTest *tests;
    FieldCopy *copies;
} PackedAction;

/* An action, and what it asks of the word where it asks most. That much is tested for a whole list
 * without a branch, since the processor cannot guess which actions will apply. */
typedef struct ListedAction {
    uint64_t tested, expected;
    uint32_t word;
    const PackedAction *packed;
} ListedAction;

/* The actions in list i are members[first[i] .. first[i + 1]). */
typedef struct ActionLists {
    uint32_t *first;
    ListedAction *members;
} ActionLists;

typedef struct PackedRules {
    /* Each action waits on the rarest value that it needs, such as the hole. Such a value has a
     * trigger number, from 1, and list cell * trigger_count + number holds the actions that wait
     * for it on that cell. List 0 holds those that need no one value. */
    uint32_t trigger_count;
    uint16_t *trigger_of;
    /* For finding a value in all of a word's fields at once: each trigger's value in every field,
     * the top bit of each field, the other bits, and the field that each bit is in. */
    uint64_t repeated[MAX_TRIGGERS];
    uint64_t top_bits, low_bits, last_top_bits;
    uint32_t fields_per_word;
    uint8_t field_at[64];
    ActionLists by_trigger;
    ActionLists by_origin;
} PackedRules;

/* NULL when memory is out. */
const PackedRules *pack_rules(Arena *arena, const Puzzle *puzzle, const Codec *codec);

/* The top bits of the fields that hold the trigger's value, in one word of a key. */
ALWAYS_INLINE uint64_t packed_triggered(const PackedRules *rules, uint32_t trigger, uint64_t word,
                                        bool is_last) {
    uint64_t differs = word ^ rules->repeated[trigger];
    return ~(((differs & rules->low_bits) + rules->low_bits) | differs) &
           (is_last ? rules->last_top_bits : rules->top_bits);
}

/* The key has passed the action's test as a ListedAction. */
ALWAYS_INLINE bool packed_applies(const PackedAction *action, const uint64_t *key, size_t words) {
    for (uint32_t i = 0; words > 1 && i < action->patch_count; i++)
        if ((key[action->patches[i].word] & action->patches[i].tested) !=
            action->patches[i].expected)
            return false;
    for (uint32_t i = 0; i < action->test_count; i++)
        if (!bitset_has(action->tests[i].accepts, field_read(action->tests[i].field, key)))
            return false;
    return true;
}

ALWAYS_INLINE void packed_apply(const PackedAction *action, const uint64_t *key, uint64_t *next,
                                size_t words) {
    key_copy(next, key, words);
    for (uint32_t i = 0; i < (words == 1 ? 1 : action->patch_count); i++) {
        const WordPatch *patch = &action->patches[i];
        uint32_t word = words == 1 ? 0 : patch->word;
        next[word] = (key[word] & patch->kept) | patch->written;
    }
    for (uint32_t i = 0; i < action->copy_count; i++) {
        FieldCopy copy = action->copies[i];
        next[copy.to.word] |= (uint64_t)field_read(copy.from, key) << copy.to.shift;
    }
}

#endif
