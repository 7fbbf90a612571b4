#include "lang/values.h"

#include "lang/blocks.h"
#include "lang/fittings.h"
#include "lang/symbols.h"

#include <stdlib.h>
#include <string.h>

/* Shorter names first, which puts numbers in their order. */
static int compare_names(const void *first, const void *second) {
    const char *a = ((const ValueInfo *)first)->name;
    const char *b = ((const ValueInfo *)second)->name;
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    return strcmp(a, b);
}

/* Values follow the order of the names, not that of the start, so that the starts of a batch give
 * the same rules and goal, and can share tables. */
static bool assign_to_pieces(Reader *reader, Syntax *syntax, Value *start) {
    ValueInfo *values = ARENA_NEW(reader->arena, ValueInfo, syntax->symbols.count);
    if (!values)
        return false;
    uint32_t count = 0;
    values[count++].name = ".";
    for (uint32_t id = 0; id < syntax->symbols.count; id++)
        if (syntax->symbols.at[id]->kind == SYMBOL_PIECE && syntax->symbols.at[id]->appears)
            values[count++].name = syntax->symbols.at[id]->name;
    qsort(values + 1, count - 1, sizeof *values, compare_names);
    for (uint32_t value = 1; value < count; value++) {
        values[value].head = (Value)value;
        symbols_find(syntax, &(Word){.text = values[value].name})->value = (Value)value;
    }
    for (Cell cell = 0; cell < syntax->start.count; cell++)
        start[cell] = syntax->start.at[cell].symbol->value;
    syntax->puzzle.values = values;
    syntax->puzzle.value_count = count;
    return true;
}

static void add_piece(const Symbol *piece, bool head_only, uint64_t *set) {
    uint32_t size = piece->block && !head_only ? piece->block->size : 1;
    for (uint32_t part = 0; piece->appears && part < size; part++)
        bitset_add(set, piece->value + part);
}

static void add_symbol(const Syntax *syntax, const Symbol *symbol, bool heads_only, uint64_t *set) {
    if (symbol->kind == SYMBOL_EMPTY || symbol->kind == SYMBOL_ANYTHING)
        bitset_add(set, EMPTY);
    if (symbol->kind == SYMBOL_PIECE)
        add_piece(symbol, heads_only, set);
    const uint64_t *members =
        symbol->kind == SYMBOL_ANYTHING ? syntax->symbols.at[ID_ANY]->members : symbol->members;
    for (uint32_t id = 0; members && id < syntax->symbols.count; id++)
        if (bitset_has(members, id))
            add_piece(syntax->symbols.at[id], heads_only, set);
}

ValueSet values_of(Reader *reader, const Syntax *syntax, Symbol *symbol, ValueFilter filter) {
    if (symbol->sets[filter])
        return symbol->sets[filter];
    uint64_t *set = ARENA_NEW(reader->arena, uint64_t, syntax->puzzle.set_words);
    if (!set)
        return NULL;
    add_symbol(syntax, symbol, filter == HEAD_VALUES, set);
    for (uint32_t i = 0; filter == MOVABLE_VALUES && i < syntax->puzzle.set_words; i++)
        set[i] &= ~syntax->fixed_values[i];
    symbol->sets[filter] = set;
    return set;
}

ValueSet values_single(Reader *reader, const Syntax *syntax, Value value) {
    if (!syntax->single_values[value]) {
        uint64_t *set = ARENA_NEW(reader->arena, uint64_t, syntax->puzzle.set_words);
        if (set)
            bitset_add(set, value);
        syntax->single_values[value] = set;
    }
    return syntax->single_values[value];
}

static bool gather_fixed(Reader *reader, Syntax *syntax) {
    uint64_t *fixed = ARENA_NEW(reader->arena, uint64_t, syntax->puzzle.set_words);
    for (uint32_t i = 0; fixed && i < syntax->fixed.count; i++) {
        ValueSet set = values_of(reader, syntax, syntax->fixed.at[i].symbol, ALL_VALUES);
        if (!set)
            return false;
        for (uint32_t word = 0; word < syntax->puzzle.set_words; word++)
            fixed[word] |= set[word];
    }
    syntax->fixed_values = fixed;
    return fixed != NULL;
}

bool values_assign(Reader *reader, Syntax *syntax) {
    Puzzle *puzzle = &syntax->puzzle;
    Value *start = ARENA_NEW(reader->arena, Value, syntax->start.count + 1);
    const char **names = ARENA_NEW(reader->arena, const char *, syntax->start.count + 1);
    if (!start || !names ||
        !(puzzle->blocks ? blocks_assign : assign_to_pieces)(reader, syntax, start))
        return false;
    for (Cell cell = 0; cell < syntax->start.count; cell++)
        names[cell] = syntax->start.at[cell].symbol->name;
    if (!turns_add_cell(reader, syntax, start, names))
        return false;
    puzzle->start = start;
    puzzle->start_names = names;
    puzzle->set_words = (uint32_t)bitset_words(puzzle->value_count);
    syntax->single_values = ARENA_NEW(reader->arena, ValueSet, puzzle->value_count);
    return syntax->single_values && gather_fixed(reader, syntax);
}
