#include "search/layered/packed_rules.h"

static WordPatch *patch_for(PackedAction *packed, uint32_t word) {
    for (uint32_t i = 0; i < packed->patch_count; i++)
        if (packed->patches[i].word == word)
            return &packed->patches[i];
    packed->patches[packed->patch_count] = (WordPatch){.word = word, .kept = UINT64_MAX};
    return &packed->patches[packed->patch_count++];
}

static void pack_slot(PackedAction *packed, const Puzzle *puzzle, const Codec *codec,
                      uint32_t index) {
    const Action *action = packed->action;
    const Slot *slot = &action->rewrite->slots[index];
    Field field = codec->fields[action->cells[index]];
    WordPatch *patch = patch_for(packed, field.word);
    Value value = EMPTY;
    if (set_is_single(puzzle, slot->accepts, &value)) {
        patch->tested |= (uint64_t)field.mask << field.shift;
        patch->expected |= (uint64_t)value << field.shift;
    } else {
        packed->tests[packed->test_count++] = (FieldTest){field, slot->accepts};
    }
    if (!action_disturbs(action, index))
        return;
    patch->kept &= ~((uint64_t)field.mask << field.shift);
    value = slot->result;
    if (slot->source == NO_SOURCE ||
        set_is_single(puzzle, action->rewrite->slots[slot->source].accepts, &value))
        patch->written |= (uint64_t)value << field.shift;
    else
        packed->copies[packed->copy_count++] =
            (FieldCopy){codec->fields[action->cells[slot->source]], field};
}

/* The slot with the rarest single value, or NO_SOURCE. */
static uint32_t choose_trigger(PackedRules *rules, const Puzzle *puzzle, const Rewrite *rewrite,
                               const uint32_t *abundance, Value *trigger) {
    uint32_t chosen = NO_SOURCE;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        Value value = EMPTY;
        if (set_is_single(puzzle, rewrite->slots[i].accepts, &value) &&
            (rules->trigger_of[value] || rules->trigger_count < MAX_TRIGGERS) &&
            (chosen == NO_SOURCE || abundance[value] < abundance[*trigger])) {
            chosen = i;
            *trigger = value;
        }
    }
    if (chosen != NO_SOURCE && !rules->trigger_of[*trigger])
        rules->trigger_of[*trigger] = (uint16_t)rules->trigger_count++;
    return chosen;
}

static ListedAction listing_of(const PackedAction *packed) {
    const WordPatch *most = packed->patches;
    for (uint32_t i = 1; i < packed->patch_count; i++)
        if (count_bits(packed->patches[i].tested) > count_bits(most->tested))
            most = &packed->patches[i];
    return (ListedAction){most->tested, most->expected, most->word, packed};
}

static ActionLists make_lists(Arena *arena, const PackedAction *actions, uint32_t count,
                              const uint32_t *list_of, size_t list_count) {
    ActionLists lists = {ARENA_NEW(arena, uint32_t, list_count + 1),
                         ARENA_NEW(arena, ListedAction, count)};
    if (arena->failed)
        return lists;
    for (uint32_t id = 0; id < count; id++)
        lists.first[list_of[id]]++;
    for (size_t list = 0; list < list_count; list++)
        lists.first[list + 1] += lists.first[list];
    for (uint32_t id = count; id-- > 0;)
        lists.members[--lists.first[list_of[id]]] = listing_of(&actions[id]);
    return lists;
}

static void index_actions(Arena *arena, PackedRules *rules, const Puzzle *puzzle,
                          const PackedAction *actions) {
    uint32_t count = puzzle->action_count;
    uint32_t *abundance = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    uint32_t *list_of = ARENA_NEW(arena, uint32_t, count);
    uint16_t *numbers = ARENA_NEW(arena, uint16_t, count);
    rules->trigger_of = ARENA_NEW(arena, uint16_t, puzzle->value_count);
    rules->trigger_count = 1;
    if (arena->failed)
        return;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        abundance[puzzle->start[cell]]++;
    for (uint32_t id = 0; id < count; id++) {
        Value value = EMPTY;
        const Action *action = &puzzle->actions[id];
        uint32_t slot = choose_trigger(rules, puzzle, action->rewrite, abundance, &value);
        if (slot != NO_SOURCE) {
            list_of[id] = action->cells[slot];
            numbers[id] = rules->trigger_of[value];
        }
    }
    for (uint32_t id = 0; id < count; id++)
        list_of[id] = list_of[id] * rules->trigger_count + numbers[id];
    rules->by_trigger = make_lists(arena, actions, count, list_of,
                                   (size_t)puzzle->cell_count * rules->trigger_count);
    for (uint32_t id = 0; id < count; id++)
        list_of[id] = puzzle->actions[id].from;
    rules->by_origin = make_lists(arena, actions, count, list_of, puzzle->cell_count);
}

static void map_fields(PackedRules *rules, const Puzzle *puzzle, const Codec *codec) {
    unsigned bits = codec_cell_bits(puzzle);
    uint64_t ones = 0;
    rules->fields_per_word = 64 / bits;
    for (unsigned field = 0; field < rules->fields_per_word; field++) {
        ones |= bit_at(field * bits);
        rules->field_at[field * bits + bits - 1] = (uint8_t)field;
    }
    rules->top_bits = ones << (bits - 1);
    rules->low_bits = rules->top_bits - ones;
    rules->last_top_bits =
        rules->top_bits & bits_below(codec->fields[codec->width - 1].shift + bits);
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        rules->repeated[rules->trigger_of[value]] = value * ones;
}

const PackedRules *pack_rules(Arena *arena, const Puzzle *puzzle, const Codec *codec) {
    PackedRules *rules = ARENA_NEW(arena, PackedRules, 1);
    PackedAction *actions = ARENA_NEW(arena, PackedAction, puzzle->action_count);
    size_t slots = 0;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        slots += puzzle->actions[id].rewrite->length;
    WordPatch *patches = ARENA_NEW(arena, WordPatch, slots);
    FieldTest *tests = ARENA_NEW(arena, FieldTest, slots);
    FieldCopy *copies = ARENA_NEW(arena, FieldCopy, slots);
    if (arena->failed)
        return NULL;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        PackedAction *packed = &actions[id];
        *packed = (PackedAction){
            .action = &puzzle->actions[id], .patches = patches, .tests = tests, .copies = copies};
        for (uint32_t i = 0; i < packed->action->rewrite->length; i++)
            pack_slot(packed, puzzle, codec, i);
        patches += packed->patch_count;
        tests += packed->test_count;
        copies += packed->copy_count;
    }
    index_actions(arena, rules, puzzle, actions);
    if (arena->failed)
        return NULL;
    map_fields(rules, puzzle, codec);
    return rules;
}
