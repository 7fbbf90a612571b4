#include "analysis/reasons_facts.h"

void name_values(Text *text, const Puzzle *puzzle, ValueSet values) {
    size_t count = bitset_count(values, puzzle->set_words);
    bool holes = bitset_has(values, EMPTY);
    bool whole = !holes;
    for (uint32_t value = 1; value < puzzle->value_count; value++)
        whole &= !bitset_has(values, value) || value_is_piece(puzzle, (Value)value);
    if (holes ? count == 1 : whole && count == puzzle->value_count - 1) {
        text_add(text, holes ? "empty cells" : "pieces");
        return;
    }
    text_add(text, !whole ? "cells that hold" : puzzle->blocks ? "blocks like" : "pieces named");
    for (uint32_t value = 0, named = 0; value < puzzle->value_count; value++) {
        if (!bitset_has(values, value))
            continue;
        named++;
        text_add(text, named == 1 ? " " : named == count ? " or " : ", ");
        if (!whole && puzzle->blocks && value != EMPTY)
            text_add(text, "one particular square of ");
        text_add(text, value == EMPTY ? "nothing" : puzzle->values[value].name);
    }
}

typedef struct {
    const Puzzle *puzzle;
    const Facts *facts;
    Text text;
    const char **marks;
} Writer;

static bool may_hold(const Writer *writer, Cell cell, ValueSet set) {
    return bitsets_meet(facts_of_cell(writer->facts, cell), set, writer->puzzle->set_words);
}

static bool must_hold(const Writer *writer, Cell cell, ValueSet set) {
    for (uint32_t w = 0; w < writer->puzzle->set_words; w++)
        if (facts_of_cell(writer->facts, cell)[w] & ~set[w])
            return false;
    return true;
}

static void mark_cells(Writer *writer, bool (*is_marked)(const Writer *, Cell, ValueSet),
                       ValueSet set) {
    writer->marks = ARENA_NEW(writer->text.arena, const char *, writer->puzzle->cell_count);
    for (Cell cell = 0; writer->marks && cell < writer->puzzle->cell_count; cell++)
        writer->marks[cell] = is_marked(writer, cell, set) ? "x" : ".";
}

/* The goal needs a member of the set on one of the cells, and none can have it. */
static void explain_miss(Writer *writer, const Cell *cells, uint32_t count, ValueSet set) {
    const Puzzle *puzzle = writer->puzzle;
    Text *text = &writer->text;
    Value wanted = EMPTY;
    bool is_single = set_is_single(puzzle, set, &wanted);
    const char *place = count == 1
                            ? arena_format(text->arena, "cell %s", puzzle->cells[*cells].name)
                            : arena_format(text->arena, "one of %u cells", (unsigned)count);
    if (!place)
        return;
    if (!is_single) {
        text_format(text, "No sequence of moves fills %s as the goal asks.", place);
    } else if (wanted == EMPTY) {
        text_format(text, "The goal needs %s empty, and no move can ever empty it.", place);
    } else {
        text_format(text, "The goal needs %s on %s, and no sequence of moves puts it there.",
                    puzzle->values[wanted].name, place);
        if (!puzzle->blocks) {
            text_add(text, " It is never anywhere but on the cells marked x.");
            mark_cells(writer, may_hold, set);
        }
    }
}

static bool explain_count(Writer *writer, const Condition *condition) {
    unsigned may = 0;
    unsigned must = 0;
    for (Cell cell = 0; cell < writer->puzzle->cell_count; cell++) {
        may += may_hold(writer, cell, condition->sets[0]);
        must += must_hold(writer, cell, condition->sets[0]);
    }
    bool too_few = may < condition->least;
    if (!too_few && must <= condition->most)
        return false;
    text_add(&writer->text, "Count the ");
    name_values(&writer->text, writer->puzzle, condition->sets[0]);
    text_format(&writer->text,
                too_few ? ": only the cells marked x can ever count, which makes at most %u. The "
                          "goal needs at least %u."
                        : ": the cells marked x always count, whatever moves are made, which makes "
                          "at least %u. The goal allows at most %u.",
                too_few ? may : must, (unsigned)(too_few ? condition->least : condition->most));
    mark_cells(writer, too_few ? may_hold : must_hold, condition->sets[0]);
    return true;
}

/* Returns whether the facts alone rule the condition out. */
static bool explain_condition(Writer *writer, const Condition *condition) {
    if (condition->kind == CONDITION_COUNT)
        return explain_count(writer, condition);
    if (condition->kind != CONDITION_ALL && condition->kind != CONDITION_ANY)
        return false;
    uint32_t misses = 0;
    uint32_t first = 0;
    for (uint32_t i = 0; i < condition->cell_count; i++)
        if (!may_hold(writer, condition->cells[i], condition->sets[i]) && misses++ == 0)
            first = i;
    uint32_t needed = condition->kind == CONDITION_ANY ? condition->cell_count : 1;
    if (misses >= needed)
        explain_miss(writer, condition->cells + first, needed, condition->sets[first]);
    return misses >= needed;
}

Explanation explain_by_facts(const Puzzle *puzzle, const Facts *facts, Arena *arena) {
    Writer writer = {puzzle, facts, .text = {.arena = arena}};
    for (uint32_t c = 0; puzzle->goal_count == 1 && c < puzzle->goals->condition_count; c++)
        if (explain_condition(&writer, &puzzle->goals->conditions[c]))
            return arena->failed ? (Explanation){0}
                                 : (Explanation){text_string(&writer.text), writer.marks};
    return (Explanation){
        .reason = facts_allow_goal(facts)
                      ? "No arrangement of the pieces that there can be, on cells that they can "
                        "get to, meets the goal."
                      : "No sequence of moves brings the pieces to the cells where the goal needs "
                        "them."};
}
