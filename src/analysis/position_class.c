/* Gaussian elimination over GF(2). Each changing cell begins as a colouring of its own, and each
 * change that a move can make spoils at most one. */
#include "analysis/position_class.h"

#include "base/text.h"

#include <string.h>

enum { MOST_CELLS = 4096, MOST_CELLS_NAMED = 64 };

typedef struct {
    const Puzzle *puzzle;
    const Facts *facts;
    uint32_t count, words;
    uint64_t **colourings;
    Value *before, *after; /* only the cells of the action in hand have meaning */
} Finder;

static size_t choices_of(const Puzzle *puzzle, const Facts *facts, Cell cell) {
    return bitset_count(facts_of_cell(facts, cell), puzzle->set_words);
}

bool board_is_two_valued(const Puzzle *puzzle, const Facts *facts) {
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (choices_of(puzzle, facts, cell) > 2)
            return false;
    return true;
}

static bool changes_oddly(const Finder *finder, const Action *action, const uint64_t *colouring) {
    bool odd = false;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        Cell cell = action->cells[i];
        odd ^= finder->before[cell] != finder->after[cell] && bitset_has(colouring, cell);
    }
    return odd;
}

/* Leaves the colourings that survive this use of the action. */
static void make_move(Finder *finder, const Action *action) {
    action_apply(action, finder->before, finder->after);
    const uint64_t *spoilt = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < finder->count; i++) {
        uint64_t *colouring = finder->colourings[i];
        if (changes_oddly(finder, action, colouring)) {
            if (!spoilt) {
                spoilt = colouring;
                continue;
            }
            for (uint32_t w = 0; w < finder->words; w++)
                colouring[w] ^= spoilt[w];
        }
        finder->colourings[kept++] = colouring;
    }
    finder->count = kept;
}

/* The least value from `from` upwards that the slot may find on its cell, or value_count. */
static uint32_t next_value(const Finder *finder, const Action *action, uint32_t slot,
                           uint32_t from) {
    ValueSet possible = facts_of_cell(finder->facts, action->cells[slot]);
    for (; from < finder->puzzle->value_count; from++)
        if (bitset_has(possible, from) && bitset_has(action->rewrite->slots[slot].accepts, from))
            break;
    return from;
}

/* What an action changes is affine in what its slots hold, so it is enough to vary one at a time.
 */
static void try_action(Finder *finder, const Action *action) {
    for (uint32_t slot = 0; slot < action->rewrite->length; slot++)
        finder->before[action->cells[slot]] = (Value)next_value(finder, action, slot, 0);
    make_move(finder, action);
    for (uint32_t slot = 0; slot < action->rewrite->length; slot++) {
        Value *held = &finder->before[action->cells[slot]];
        uint32_t other = next_value(finder, action, slot, *held + 1U);
        if (other < finder->puzzle->value_count) {
            *held = (Value)other;
            make_move(finder, action);
        }
    }
}

const PositionClass *position_class_find(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    uint32_t cells = puzzle->cell_count;
    if (cells > MOST_CELLS || !board_is_two_valued(puzzle, facts))
        return NULL;
    Finder finder = {.puzzle = puzzle,
                     .facts = facts,
                     .words = (uint32_t)bitset_words(cells),
                     .colourings = ARENA_NEW(arena, uint64_t *, cells),
                     .before = ARENA_NEW(arena, Value, cells),
                     .after = ARENA_NEW(arena, Value, cells)};
    uint64_t *sets = ARENA_NEW(arena, uint64_t, (size_t)cells * finder.words);
    PositionClass *class = ARENA_NEW(arena, PositionClass, 1);
    if (arena->failed)
        return NULL;
    for (Cell cell = 0; cell < cells; cell++) {
        if (choices_of(puzzle, facts, cell) < 2)
            continue;
        uint64_t *single = sets + (size_t)cell * finder.words;
        bitset_add(single, cell);
        finder.colourings[finder.count++] = single;
    }
    for (uint32_t id = 0; id < puzzle->action_count && finder.count > 0; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]))
            try_action(&finder, &puzzle->actions[id]);
    *class = (PositionClass){puzzle, finder.count, finder.words,
                             (const uint64_t *const *)finder.colourings};
    return class;
}

const uint64_t *position_class_objection(const PositionClass *class, const Value *position) {
    uint64_t changed[MOST_CELLS / 64];
    memset(changed, 0, class->words * sizeof *changed);
    for (Cell cell = 0; cell < class->puzzle->cell_count; cell++)
        if (position[cell] != class->puzzle->start[cell])
            bitset_add(changed, cell);
    const uint64_t *smallest = NULL;
    for (uint32_t i = 0; i < class->count; i++) {
        const uint64_t *colouring = class->colourings[i];
        unsigned shared = 0;
        for (uint32_t w = 0; w < class->words; w++)
            shared += count_bits(colouring[w] & changed[w]);
        if (shared % 2 && (!smallest || bitset_count(colouring, class->words) <
                                            bitset_count(smallest, class->words)))
            smallest = colouring;
    }
    return smallest;
}

const char *position_class_explain(const PositionClass *class, Arena *arena, const Value *position,
                                   uint32_t count) {
    const Puzzle *puzzle = class->puzzle;
    const uint64_t *colouring = position_class_objection(class, position);
    size_t size = bitset_count(colouring, class->words);
    Text text = {.arena = arena};
    text_add(&text, "Every move changes an even number of the cells");
    size_t named = 0;
    size_t changed = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        if (!bitset_has(colouring, cell))
            continue;
        changed += position[cell] != puzzle->start[cell];
        if (named++ < MOST_CELLS_NAMED)
            text_format(&text, " %s", puzzle->cells[cell].name);
    }
    if (size > MOST_CELLS_NAMED)
        text_format(&text, " and %zu more", size - MOST_CELLS_NAMED);
    text_format(&text, ", but %s differs from the start on %zu of them, an odd number.",
                count > 1 ? "the first goal position" : "the goal", changed);
    if (count > 1)
        text_add(&text, " Some such set of cells rules out every other goal position too.");
    return text_string(&text);
}
