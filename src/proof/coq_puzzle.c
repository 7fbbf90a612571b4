#include "proof/coq_puzzle.h"

#include <inttypes.h>

enum { ITEMS_PER_LINE = 12, SHORTEST_RANGE = 4 };

void coq_add_words(Text *text, const char *words) {
    for (const char *at = words; *at; at++) {
        if (*at == '"')
            text_add(text, "'");
        else if ((unsigned char)*at < ' ')
            text_add(text, " ");
        else
            text_add_bytes(text, at, 1);
        /* The space at the end keeps them apart from whatever is added next. */
        if ((*at == '(' && (at[1] == '*' || !at[1])) || (*at == '*' && (at[1] == ')' || !at[1])))
            text_add(text, " ");
    }
}

void coq_add_comment(Text *text, const char *words) {
    text_add(text, " (* ");
    coq_add_words(text, words);
    text_add(text, " *)");
}

void coq_begin_line(Text *text, size_t item) {
    text_add(text, item > 0 ? ";\n  " : "\n  ");
}

static void begin_item(Text *text, size_t item) {
    if (item > 0)
        text_add(text, item % ITEMS_PER_LINE == 0 ? ";\n      " : "; ");
}

static size_t next_member(const Puzzle *puzzle, ValueSet set, size_t from) {
    return MIN(bitset_next(set, puzzle->set_words, from), puzzle->value_count);
}

void coq_add_set(Text *text, const Puzzle *puzzle, ValueSet set) {
    size_t first = next_member(puzzle, set, 0);
    size_t end = first;
    while (end < puzzle->value_count && bitset_has(set, end))
        end++;
    if (end - first >= SHORTEST_RANGE && next_member(puzzle, set, end) == puzzle->value_count) {
        text_format(text, "(upto %zu %zu)", first, end - 1);
        return;
    }
    text_add(text, "[");
    size_t item = 0;
    for (size_t at = first; at < puzzle->value_count; at = next_member(puzzle, set, at + 1)) {
        begin_item(text, item++);
        text_format(text, "%zu", at);
    }
    text_add(text, "]");
}

static void add_cells(Text *text, const Cell *cells, uint32_t count) {
    text_add(text, "[");
    for (uint32_t i = 0; i < count; i++) {
        begin_item(text, i);
        text_format(text, "%" PRIu32, cells[i]);
    }
    text_add(text, "]");
}

void coq_add_move_name(Text *text, const Puzzle *puzzle, uint32_t action) {
    const Action *move = &puzzle->actions[action];
    text_add(text, " (* ");
    coq_add_words(text, move->rewrite->name);
    text_add(text, " ");
    coq_add_words(text, puzzle->cells[move->from].name);
    text_add(text, "-");
    coq_add_words(text, puzzle->cells[move->to].name);
    text_add(text, " *)");
}

static void add_values(Text *text, const Puzzle *puzzle) {
    text_add(text, "(** Each value, and the piece that it is or is part of. *)\n"
                   "Definition the_values : list (value * value) := [");
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        coq_begin_line(text, value);
        text_format(text, "(%" PRIu32 ", %d)", value, puzzle->values[value].head);
        coq_add_comment(text, value == EMPTY ? "empty" : puzzle->values[value].name);
    }
    text_add(text, "].\n\n");
}

static void add_start(Text *text, const Puzzle *puzzle) {
    text_add(text, "(** Each cell, and what it holds at the start. *)\n"
                   "Definition the_start : list (cell * value) := [");
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value value = puzzle->start[cell];
        coq_begin_line(text, cell);
        text_format(text, "(%" PRIu32 ", %d) (* ", cell, value);
        coq_add_words(text, puzzle->cells[cell].name);
        text_add(text, ": ");
        coq_add_words(text, value == EMPTY ? "empty" : puzzle->start_names[cell]);
        text_add(text, " *)");
    }
    text_add(text, "].\n\n");
}

static void add_rule(Text *text, const Puzzle *puzzle, const Action *action) {
    text_format(text, "Rule %" PRIu32 " %" PRIu32 " %" PRIu32 " [", action->from, action->to,
                action->direction);
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        const Slot *slot = &action->rewrite->slots[i];
        begin_item(text, i);
        text_format(text, "Slot %" PRIu32 " ", action->cells[i]);
        coq_add_set(text, puzzle, slot->accepts);
        if (slot->source == NO_SOURCE)
            text_format(text, " (Put %d)", slot->result);
        else
            text_format(text, " (From %" PRIu32 ")", action->cells[slot->source]);
    }
    text_add(text, "]");
}

static void add_rules(Text *text, const Puzzle *puzzle) {
    text_add(text, "(** The rules, laid on the board in every way. *)\n"
                   "Definition the_rules : list rule := [");
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        coq_begin_line(text, id);
        text_format(text, "(* %" PRIu32 " *) ", id);
        add_rule(text, puzzle, &puzzle->actions[id]);
        coq_add_move_name(text, puzzle, id);
    }
    text_add(text, "].\n\n");
}

static void add_wants(Text *text, const Puzzle *puzzle, const Condition *condition) {
    text_add(text, "[");
    for (uint32_t i = 0; i < condition->cell_count; i++) {
        begin_item(text, i);
        text_format(text, "(%" PRIu32 ", ", condition->cells[i]);
        coq_add_set(text, puzzle, condition->sets[i]);
        text_add(text, ")");
    }
    text_add(text, "]");
}

static void add_sets(Text *text, const Puzzle *puzzle, const Condition *condition) {
    text_add(text, " [");
    for (uint32_t i = 0; i < condition->set_count; i++) {
        begin_item(text, i);
        coq_add_set(text, puzzle, condition->sets[i]);
    }
    text_add(text, "]");
}

static void add_steps(Text *text, const Puzzle *puzzle, const Condition *chain) {
    text_add(text, "(table [] [");
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        uint32_t first = chain->first_step[cell];
        text_format(text, "%s\n      (%" PRIu32 ", ", cell > 0 ? ";" : "", cell);
        add_cells(text, chain->steps + first, chain->first_step[cell + 1] - first);
        text_add(text, ")");
    }
    text_add(text, "])");
}

static void add_condition(Text *text, const Puzzle *puzzle, const Condition *condition) {
    switch (condition->kind) {
    case CONDITION_ALL:
    case CONDITION_ANY:
        text_add(text, condition->kind == CONDITION_ALL ? "All " : "Any ");
        add_wants(text, puzzle, condition);
        break;
    case CONDITION_COUNT:
        text_add(text, "Count ");
        coq_add_set(text, puzzle, condition->sets[0]);
        text_format(text, " %" PRIu32 " %" PRIu32, condition->least,
                    MIN(condition->most, puzzle->cell_count));
        break;
    case CONDITION_DISTINCT:
        text_add(text, "Distinct ");
        add_cells(text, condition->cells, condition->cell_count);
        break;
    case CONDITION_AROUND:
        text_add(text, "Around ");
        add_cells(text, condition->cells, condition->cell_count);
        add_sets(text, puzzle, condition);
        break;
    case CONDITION_CHAIN:
        text_add(text, "Chain ");
        add_steps(text, puzzle, condition);
        add_sets(text, puzzle, condition);
        break;
    }
}

/* The checker splits on conditions in their order, so those with the fewest cases go first. */
static void add_goal(Text *text, const Puzzle *puzzle, const Goal *goal) {
    const char *before = "";
    text_add(text, "[");
    for (ConditionKind kind = CONDITION_ALL; kind <= CONDITION_CHAIN; kind++) {
        for (uint32_t i = 0; i < goal->condition_count; i++) {
            if (goal->conditions[i].kind != kind)
                continue;
            text_add(text, before);
            add_condition(text, puzzle, &goal->conditions[i]);
            before = ";\n   ";
        }
    }
    text_add(text, "]");
}

void coq_add_puzzle(Text *text, const Puzzle *puzzle) {
    text_add(text, "\n(** * This puzzle *)\n\n");
    add_values(text, puzzle);
    add_start(text, puzzle);
    add_rules(text, puzzle);
    text_add(text, "Definition the_goals : list (list condition) := [");
    for (uint32_t i = 0; i < puzzle->goal_count; i++) {
        coq_begin_line(text, i);
        add_goal(text, puzzle, &puzzle->goals[i]);
    }
    text_add(text,
             "].\n\n"
             "Definition the_puzzle : puzzle :=\n"
             "  {| cells := map fst the_start; piece_of := table 0 the_values;\n"
             "     start := table 0 the_start; rules := the_rules; goals := the_goals |}.\n\n");
}
