#include "lang/blocks.h"

#include "lang/values.h"

typedef LIST_OF(Cell) Cells;

typedef struct Kinds {
    KeyTable keys;
    LIST_OF(ValueInfo) values;
    bool all_named;
} Kinds;

/* How far round a ring it is from one column to another. */
static uint32_t clockwise(const Board *board, int64_t from, int64_t to) {
    return (uint32_t)(((to - from) % board->columns + board->columns) % board->columns);
}

/* A ring has no first cell, so there a block begins after its widest gap. */
static bool find_head(Reader *reader, const Syntax *syntax, const Cells *cells, uint32_t *head) {
    const Board *board = &syntax->board;
    uint32_t widest = 0;
    bool tied = false;
    *head = 0;
    for (uint32_t i = 0; board->type == &ring_board && cells->count > 1 && i < cells->count; i++) {
        Cell previous = cells->at[(i + cells->count - 1) % cells->count];
        uint32_t gap =
            clockwise(board, board->cells[previous].column, board->cells[cells->at[i]].column);
        if (gap >= widest)
            tied = gap == widest;
        if (gap > widest) {
            widest = gap;
            *head = i;
        }
    }
    const Term *term = &syntax->start.at[cells->at[0]];
    if (tied)
        return FAIL(reader, term->span,
                    "the block '%s' has no front or back on this ring; one gap between its cells "
                    "must be wider than the others",
                    term->symbol->name);
    return true;
}

static const Step *measure_parts(Reader *reader, const Board *board, const Cells *cells,
                                 uint32_t head) {
    Step *parts = ARENA_NEW(reader->arena, Step, cells->count);
    const CellInfo *first = &board->cells[cells->at[head]];
    for (uint32_t i = 0; parts && i < cells->count; i++) {
        const CellInfo *cell = &board->cells[cells->at[(head + i) % cells->count]];
        parts[i].across = board->type == &ring_board
                              ? (int32_t)clockwise(board, first->column, cell->column)
                              : (int32_t)cell->column - (int32_t)first->column;
        parts[i].down = (int32_t)cell->row - (int32_t)first->row;
    }
    return parts;
}

/* Blocks are of one kind if these agree: the name where it matters, the groups, and the shape. */
static uint32_t number_kind(Reader *reader, const Syntax *syntax, Kinds *kinds, const Symbol *block,
                            const BlockKind *shape) {
    size_t group_words = bitset_words(syntax->group_names.count);
    size_t length = 1 + group_words + shape->size;
    uint64_t *key = ARENA_NEW(reader->arena, uint64_t, length);
    if (!key)
        return NOT_IN_TABLE;
    key[0] = block->is_named || kinds->all_named ? block->id : 0;
    for (uint32_t i = 0; i < syntax->group_names.count; i++)
        if (bitset_has(syntax->group_names.at[i]->members, block->id))
            bitset_add(key + 1, i);
    for (uint32_t i = 0; i < shape->size; i++)
        key[1 + group_words + i] =
            (uint64_t)(uint32_t)shape->parts[i].across << 32 | (uint32_t)shape->parts[i].down;
    return key_add(reader->arena, &kinds->keys, key, length * sizeof *key);
}

static bool add_kind(Reader *reader, Syntax *syntax, Kinds *kinds, const Term *block,
                     BlockKind shape) {
    if (kinds->values.count + shape.size > MAX_VALUES)
        return FAIL(reader, block->span,
                    "the blocks are too large: their different shapes may have %d cells in all",
                    MAX_VALUES - 1);
    shape.head = (Value)kinds->values.count;
    for (uint32_t i = 0; i < shape.size; i++)
        if (!LIST_ADD(reader->arena, kinds->values, (ValueInfo){block->symbol->name, shape.head}))
            return false;
    const BlockKind *kind = arena_copy(reader->arena, &shape, 1, sizeof shape);
    return kind && LIST_ADD(reader->arena, syntax->block_kinds, kind);
}

static bool assign_block(Reader *reader, Syntax *syntax, Kinds *kinds, const Cells *cells,
                         Value *start) {
    const Term *term = &syntax->start.at[cells->at[0]];
    uint32_t head = 0;
    if (!find_head(reader, syntax, cells, &head))
        return false;
    BlockKind shape = {.size = cells->count,
                       .parts = measure_parts(reader, &syntax->board, cells, head)};
    uint32_t number =
        shape.parts ? number_kind(reader, syntax, kinds, term->symbol, &shape) : NOT_IN_TABLE;
    if (number == NOT_IN_TABLE ||
        (number == syntax->block_kinds.count && !add_kind(reader, syntax, kinds, term, shape)))
        return false;
    term->symbol->block = syntax->block_kinds.at[number];
    term->symbol->value = term->symbol->block->head;
    for (uint32_t i = 0; i < cells->count; i++)
        start[cells->at[(head + i) % cells->count]] = (Value)(term->symbol->value + i);
    return true;
}

bool blocks_assign(Reader *reader, Syntax *syntax, Value *start) {
    Kinds kinds = {0};
    /* `distinct` tells names apart, so it names every block. */
    for (uint32_t i = 0; i < syntax->conditions.count; i++)
        kinds.all_named = kinds.all_named || syntax->conditions.at[i].form == FORM_DISTINCT;
    Cells *cells_of = ARENA_NEW(reader->arena, Cells, syntax->symbols.count);
    if (!cells_of || !LIST_ADD(reader->arena, kinds.values, (ValueInfo){".", EMPTY}))
        return false;
    for (Cell cell = 0; cell < syntax->start.count; cell++)
        if (!LIST_ADD(reader->arena, cells_of[syntax->start.at[cell].symbol->id], cell))
            return false;
    for (Cell cell = 0; cell < syntax->start.count; cell++) {
        const Symbol *symbol = syntax->start.at[cell].symbol;
        if (symbol->kind == SYMBOL_PIECE && !symbol->block &&
            !assign_block(reader, syntax, &kinds, &cells_of[symbol->id], start))
            return false;
    }
    syntax->puzzle.values = kinds.values.at;
    syntax->puzzle.value_count = kinds.values.count;
    return true;
}

bool blocks_shift(Reader *reader, const Syntax *syntax, const BlockKind *kind, Step step,
                  Shift *shift) {
    const Board *board = &syntax->board;
    Slot *slots = ARENA_NEW(reader->arena, Slot, 2 * (size_t)kind->size);
    Step *places = ARENA_NEW(reader->arena, Step, 2 * (size_t)kind->size);
    ValueSet empty = values_single(reader, syntax, EMPTY);
    *shift = (Shift){.rewrite = ARENA_NEW(reader->arena, Rewrite, 1), .places = places};
    if (!slots || !places || !empty || !shift->rewrite)
        return false;
    KeyTable slot_at = {0};
    for (uint32_t i = 0; i < kind->size; i++) {
        places[i] = kind->parts[i];
        slots[i] = (Slot){values_single(reader, syntax, (Value)(kind->head + i)), NO_SOURCE, EMPTY};
        if (!slots[i].accepts ||
            key_add(reader->arena, &slot_at, &places[i], sizeof *places) == NOT_IN_TABLE)
            return false;
    }
    for (uint32_t i = 0; i < kind->size; i++) {
        Step *place = &places[slot_at.count];
        *place = (Step){places[i].across + step.across, places[i].down + step.down, 0};
        if (board->type == &ring_board)
            place->across = (int32_t)clockwise(board, 0, place->across);
        uint32_t slot = key_add(reader->arena, &slot_at, place, sizeof *place);
        if (slot == NOT_IN_TABLE)
            return false;
        if (slot >= kind->size)
            slots[slot].accepts = empty;
        slots[slot].source = i;
        if (i == 0)
            shift->head_to = slot;
    }
    *shift->rewrite = (Rewrite){.length = slot_at.count, .slots = slots};
    return true;
}
