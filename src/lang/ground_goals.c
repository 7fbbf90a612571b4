/* From the conditions as they are written to the model's. */
#include "lang/ground.h"

#include "lang/fittings.h"
#include "lang/values.h"

#include <string.h>

/* One set for each term, or `count` sets of the only term. */
static bool make_sets(Reader *reader, const Syntax *syntax, Terms terms, uint32_t count,
                      ValueFilter filter, Condition *condition) {
    ValueSet *sets = ARENA_NEW(reader->arena, ValueSet, count);
    for (uint32_t i = 0; sets && i < count; i++) {
        sets[i] = values_of(reader, syntax, terms.at[terms.count == 1 ? 0 : i].symbol, filter);
        if (!sets[i])
            return false;
    }
    condition->sets = sets;
    condition->set_count = count;
    return sets != NULL;
}

/* Where a position draws the whole of a block, each cell can hold only one of its parts. Saying so
 * changes no verdict, but lets the engines see that a fully drawn goal is a single position. */
static bool pin_block(Reader *reader, const Syntax *syntax, Terms terms, Cell head,
                      ValueSet *sets) {
    const Symbol *symbol = terms.at[head].symbol;
    const BlockKind *kind = symbol->block;
    for (uint32_t i = 0; i < kind->size; i++) {
        const Step *part = &kind->parts[i];
        Cell cell = board_cell_beside(&syntax->board, head, part->across, part->down);
        if (cell == NO_CELL || terms.at[cell].symbol != symbol)
            return true;
    }
    for (uint32_t i = 0; i < kind->size; i++) {
        const Step *part = &kind->parts[i];
        Cell cell = board_cell_beside(&syntax->board, head, part->across, part->down);
        sets[cell] = values_single(reader, syntax, (Value)(kind->head + i));
        if (!sets[cell])
            return false;
    }
    return true;
}

static bool pin_blocks(Reader *reader, const Syntax *syntax, Terms terms, ValueSet *sets) {
    bool *tried = ARENA_NEW(reader->arena, bool, syntax->symbols.count);
    for (Cell cell = 0; tried && cell < terms.count; cell++) {
        const Symbol *symbol = terms.at[cell].symbol;
        if (symbol->block && !tried[symbol->id] && !pin_block(reader, syntax, terms, cell, sets))
            return false;
        tried[symbol->id] = true;
    }
    return tried != NULL;
}

/* Cells marked `?` are left out. */
static bool ground_position(Reader *reader, const Syntax *syntax, Terms terms,
                            Condition *condition) {
    Cell *cells = ARENA_NEW(reader->arena, Cell, terms.count);
    ValueSet *sets = ARENA_NEW(reader->arena, ValueSet, terms.count);
    if (!cells || !sets)
        return false;
    for (Cell cell = 0; cell < terms.count; cell++) {
        sets[cell] = values_of(reader, syntax, terms.at[cell].symbol, ALL_VALUES);
        if (!sets[cell])
            return false;
    }
    if (syntax->puzzle.blocks && !pin_blocks(reader, syntax, terms, sets))
        return false;
    uint32_t count = 0;
    for (Cell cell = 0; cell < terms.count; cell++) {
        if (terms.at[cell].symbol->id != ID_ANYTHING) {
            cells[count] = cell;
            sets[count++] = sets[cell];
        }
    }
    *condition = (Condition){.kind = CONDITION_ALL,
                             .cell_count = count,
                             .set_count = count,
                             .cells = cells,
                             .sets = sets};
    return true;
}

static void bound_count(const Syntax *syntax, const ConditionSyntax *count, Condition *condition) {
    condition->least = strcmp(count->relation, "<=") == 0 ? 0 : count->number;
    condition->most = strcmp(count->relation, ">=") == 0
                          ? MAX(count->number, syntax->board.cell_count)
                          : count->number;
}

/* Counts each cell's steps into first_step[cell], or, given `steps`, fills them in backwards. */
static void visit_steps(const Board *board, const Directions *directions, uint32_t *first_step,
                        Cell *steps) {
    for (uint32_t run = board->type->run_count(board); run-- > 0;) {
        for (uint32_t i = directions->steps.count; i-- > 0;) {
            Cell cells[2];
            uint32_t direction = 0;
            if (!board->type->run(board, run, directions->steps.at[i], 2, cells, &direction))
                continue;
            if (steps)
                steps[--first_step[cells[0]]] = cells[1];
            else
                first_step[cells[0]]++;
        }
    }
}

static bool link_chain(Reader *reader, const Syntax *syntax, const ConditionSyntax *chain,
                       Condition *condition) {
    const Board *board = &syntax->board;
    uint32_t cell_count = syntax->puzzle.cell_count;
    uint64_t runs = MAX(board->type->run_count(board), board->cell_count);
    if (!reader_charge(reader, chain->span, 2 * runs * chain->directions.steps.count))
        return false;
    uint32_t *first_step = ARENA_NEW(reader->arena, uint32_t, cell_count + 1);
    if (!first_step)
        return false;
    visit_steps(board, &chain->directions, first_step, NULL);
    for (Cell cell = 0; cell < cell_count; cell++)
        first_step[cell + 1] += first_step[cell];
    Cell *steps = ARENA_NEW(reader->arena, Cell, first_step[board->cell_count]);
    if (!steps)
        return false;
    visit_steps(board, &chain->directions, first_step, steps);
    condition->first_step = first_step;
    condition->steps = steps;
    return true;
}

static bool ground_turn(Reader *reader, const Syntax *syntax, uint32_t side, Condition *condition) {
    ValueSet set = values_single(reader, syntax, side_value(syntax, side));
    *condition =
        (Condition){.kind = CONDITION_ALL,
                    .cell_count = 1,
                    .set_count = 1,
                    .cells = arena_copy(reader->arena, &syntax->board.cell_count, 1, sizeof(Cell)),
                    .sets = arena_copy(reader->arena, (const void *)&set, 1, sizeof set)};
    return !reader->arena->failed;
}

bool ground_condition(Reader *reader, const Syntax *syntax, const ConditionSyntax *written,
                      Condition *condition) {
    Terms terms = written->terms;
    *condition = (Condition){.cell_count = written->cell_count, .cells = written->cells};
    switch (written->form) {
    case FORM_POSITION:
        return ground_position(reader, syntax, terms, condition);
    case FORM_ON_ALL:
    case FORM_ON_ANY:
        condition->kind = written->form == FORM_ON_ALL ? CONDITION_ALL : CONDITION_ANY;
        return make_sets(reader, syntax, terms, written->cell_count, ALL_VALUES, condition);
    case FORM_COUNT:
        condition->kind = CONDITION_COUNT;
        bound_count(syntax, written, condition);
        return make_sets(reader, syntax, terms, 1, HEAD_VALUES, condition);
    case FORM_DISTINCT:
        condition->kind = CONDITION_DISTINCT;
        return true;
    case FORM_AROUND:
        condition->kind = CONDITION_AROUND;
        return make_sets(reader, syntax, terms, terms.count, ALL_VALUES, condition);
    case FORM_CHAIN:
        condition->kind = CONDITION_CHAIN;
        return make_sets(reader, syntax, terms, terms.count, HEAD_VALUES, condition) &&
               link_chain(reader, syntax, written, condition);
    case FORM_TALLY:
        *condition = (Condition){.kind = CONDITION_ALL};
        return true;
    case FORM_TURN:
        return ground_turn(reader, syntax, written->number, condition);
    }
    return false;
}

bool ground_goals(Reader *reader, Syntax *syntax) {
    Condition *conditions = ARENA_NEW(reader->arena, Condition, syntax->conditions.count);
    Goal *goals = ARENA_NEW(reader->arena, Goal, syntax->conditions.count);
    if (!conditions || !goals)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < syntax->conditions.count; i++) {
        if (!ground_condition(reader, syntax, &syntax->conditions.at[i], &conditions[i]))
            return false;
        if (syntax->conditions.at[i].begins_goal)
            goals[count++].conditions = &conditions[i];
        goals[count - 1].condition_count++;
    }
    syntax->puzzle.goals = goals;
    syntax->puzzle.goal_count = count;
    return true;
}
