/* Reading lists of positions. */
#include "verify/listing.h"

#include "base/bigcount.h"

#include <string.h>

static const Cell *read_cell_order(Checker *checker, const json_t *list) {
    uint32_t count = 0;
    const Cell *cells = read_cells(checker, list, &count);
    bool *seen = ARENA_NEW(checker->arena, bool, checker->puzzle->cell_count);
    if (!cells || !seen)
        return NULL;
    uint32_t different = 0;
    for (; different < count && !seen[cells[different]]; different++)
        seen[cells[different]] = true;
    if (different == checker->puzzle->cell_count)
        return cells;
    record_fault(checker, "\"cells\" should name each cell once");
    return NULL;
}

static const Value *read_value_order(Checker *checker, const json_t *list) {
    const Puzzle *puzzle = checker->puzzle;
    Value *values = ARENA_NEW(checker->arena, Value, puzzle->value_count);
    uint64_t *set = ARENA_NEW(checker->arena, uint64_t, puzzle->set_words);
    if (!values || !set || !read_value_set(checker, list, set))
        return NULL;
    if (json_array_size(list) != puzzle->value_count ||
        bitset_count(set, puzzle->set_words) != puzzle->value_count) {
        record_fault(checker, "\"pieces\" should name each piece, and the empty cell, once");
        return NULL;
    }
    for (uint32_t i = 0; i < puzzle->value_count; i++)
        if (!find_value(checker, json_string_value(json_array_get(list, i)), &values[i]))
            return NULL;
    return values;
}

bool listing_begin(Listing *listing, Checker *checker, const json_t *proof, const Puzzle *puzzle,
                   uint32_t rest) {
    *listing = (Listing){.checker = checker, .keys.budget = checker->arena->budget};
    const Cell *cells = read_cell_order(checker, json_object_get(proof, "cells"));
    const Value *values = read_value_order(checker, json_object_get(proof, "pieces"));
    const Space *space = space_of_rules(checker->arena, puzzle, rest);
    if (!cells || !values || !space ||
        !packing_begin(&listing->packing, checker->arena, space, cells, values))
        return REJECT_FOR_MEMORY(checker);
    listing->keys.words = listing->packing.words;
    return true;
}

/* Reads one number into `words` + 1 words. NULL if it is cut short, is longer than any position, or
 * has a character that is not in the alphabet. */
static const char *read_gap(const Packing *packing, const char *text, uint64_t *gap) {
    static const char alphabet[] = LIST_ALPHABET;
    memset(gap, 0, (packing->words + 1) * sizeof *gap);
    for (size_t at = 0; at < packing->bits; at += BITS_PER_CHARACTER) {
        const char *found = *text ? strchr(alphabet, *text++) : NULL;
        if (!found)
            return NULL;
        uint32_t digit = (uint32_t)(found - alphabet);
        key_add_bits(gap, at, digit % MORE_FOLLOWS);
        if (digit < MORE_FOLLOWS)
            return text;
    }
    return NULL;
}

bool listing_add(Listing *listing, const json_t *string) {
    Checker *checker = listing->checker;
    const Packing *packing = &listing->packing;
    size_t width = packing->words + 1; /* with room to overflow */
    const char *text = read_text(checker, string, "a list of positions");
    uint64_t *key = ARENA_NEW(checker->arena, uint64_t, width);
    uint64_t *gap = ARENA_NEW(checker->arena, uint64_t, width);
    if (!text || !key || !gap)
        return REJECT_FOR_MEMORY(checker);
    while (*text) {
        text = read_gap(packing, text, gap);
        limbs_add(key, width, gap, width);
        if (!text || bitset_next(key, width, packing->bits) < width * 64)
            return REJECT(checker, "a list of positions is damaged");
        uint32_t fresh = listing->keys.count;
        uint32_t number = keyset_add(&listing->keys, key);
        if (number == NO_KEY)
            return REJECT_FOR_MEMORY(checker);
        if (number != fresh)
            return REJECT(checker, "a position is listed twice");
    }
    return true;
}

bool listing_add_depths(Listing *listing, const json_t *array) {
    listing->ends = ARENA_NEW(listing->checker->arena, uint32_t, json_array_size(array));
    if (!listing->ends)
        return REJECT_FOR_MEMORY(listing->checker);
    while (listing->depth_count < json_array_size(array)) {
        if (!listing_add(listing, json_array_get(array, listing->depth_count)))
            return false;
        listing->ends[listing->depth_count++] = listing->keys.count;
    }
    return is_list(listing->checker, array, "the positions by depth");
}
