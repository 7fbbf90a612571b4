#include "draw/goal.h"

#include "model/chess.h"
#include "model/train.h"
#include "view/board.h"

#include <string.h>

enum { MOST_LISTED = 16, MOST_SENTENCES = 6 };

typedef struct {
    const Puzzle *puzzle;
    const char **names;
    Value *position; /* where `names` is not "?" */
    Text words;
    uint32_t sentence_count;
} Sketcher;

static bool is_open(const Sketcher *sketcher, Cell cell) {
    return strcmp(sketcher->names[cell], "?") == 0;
}

static void put(Sketcher *sketcher, Cell cell, Value value) {
    sketcher->position[cell] = value;
    sketcher->names[cell] = sketcher->puzzle->values[value].name;
}

/* Whether the members are all one piece, or the parts of one block. */
static bool is_one_piece(const Puzzle *puzzle, ValueSet set, Value *first) {
    size_t value = bitset_next(set, puzzle->set_words, 0);
    *first = (Value)value;
    for (; value < puzzle->value_count; value = bitset_next(set, puzzle->set_words, value + 1))
        if (puzzle->values[value].head != puzzle->values[*first].head)
            return false;
    return bitset_count(set, puzzle->set_words) > 0;
}

/* False once enough has been said. */
static bool begin_sentence(Sketcher *sketcher) {
    if (++sketcher->sentence_count == MOST_SENTENCES + 1)
        text_add(&sketcher->words, " There are further conditions.");
    return sketcher->sentence_count <= MOST_SENTENCES;
}

static void add_set(Sketcher *sketcher, ValueSet set) {
    const Puzzle *puzzle = sketcher->puzzle;
    if (bitset_count(set, puzzle->set_words) + 1 >= puzzle->value_count - puzzle->side_count &&
        !bitset_has(set, EMPTY) && puzzle->value_count > 2) {
        text_add(&sketcher->words, "any piece");
        return;
    }
    for (uint32_t value = 0, listed = 0; value < puzzle->value_count; value++) {
        if (!bitset_has(set, value) || puzzle->values[value].head != value)
            continue;
        if (listed <= MOST_LISTED)
            text_format(&sketcher->words, "%s%s", listed > 0 ? " or " : "",
                        listed == MOST_LISTED ? "others"
                        : value == EMPTY      ? "a gap"
                                              : puzzle->values[value].name);
        listed++;
    }
}

static void add_cells(Sketcher *sketcher, const Cell *cells, uint32_t count) {
    if (count >= puzzle_shown_cells(sketcher->puzzle))
        text_add(&sketcher->words, "the board");
    else if (count > MOST_LISTED)
        text_format(&sketcher->words, "%u chosen cells", count);
    else
        for (uint32_t i = 0; i < count; i++)
            text_format(&sketcher->words, "%s%s", i > 0 ? ", " : "",
                        sketcher->puzzle->cells[cells[i]].name);
}

static void sketch_cells(Sketcher *sketcher, const Condition *condition) {
    const Puzzle *puzzle = sketcher->puzzle;
    for (uint32_t i = 0; i < condition->cell_count; i++) {
        Value value = EMPTY;
        ValueSet set = condition->sets[i];
        if (is_one_piece(puzzle, set, &value)) {
            put(sketcher, condition->cells[i], value);
        } else if (bitset_count(set, puzzle->set_words) <
                       puzzle->value_count - puzzle->side_count &&
                   begin_sentence(sketcher)) {
            text_format(&sketcher->words, " On %s: ", puzzle->cells[condition->cells[i]].name);
            add_set(sketcher, set);
            text_add(&sketcher->words, ".");
        }
    }
}

static void say_count(Sketcher *sketcher, const Condition *condition) {
    Text *words = &sketcher->words;
    text_add(words, " The number of ");
    add_set(sketcher, condition->sets[0]);
    if (condition->least == condition->most)
        text_format(words, " is %u", condition->least);
    else if (condition->most >= sketcher->puzzle->cell_count)
        text_format(words, " is at least %u", condition->least);
    else
        text_format(words, " is from %u to %u", condition->least, condition->most);
}

static void say_sequence(Sketcher *sketcher, const Condition *condition) {
    for (uint32_t i = 0; i < MIN(condition->set_count, MOST_LISTED); i++) {
        text_add(&sketcher->words, i > 0 ? ", " : " ");
        add_set(sketcher, condition->sets[i]);
    }
    text_add(&sketcher->words, condition->set_count > MOST_LISTED ? " and so on" : "");
}

static void say_condition(Sketcher *sketcher, const Condition *condition) {
    Text *words = &sketcher->words;
    if (condition->kind == CONDITION_COUNT) {
        say_count(sketcher, condition);
    } else if (condition->kind == CONDITION_CHAIN) {
        text_add(words, " A chain, each one step from the last:");
        say_sequence(sketcher, condition);
    } else {
        text_add(words, condition->kind == CONDITION_ANY        ? " On at least one of "
                        : condition->kind == CONDITION_DISTINCT ? " All different on "
                                                                : " Starting anywhere round ");
        add_cells(sketcher, condition->cells, condition->cell_count);
    }
    if (condition->kind == CONDITION_ANY && condition->cell_count > 0) {
        text_add(words, ": ");
        add_set(sketcher, condition->sets[0]);
    } else if (condition->kind == CONDITION_AROUND) {
        text_add(words, ":");
        say_sequence(sketcher, condition);
    }
    text_add(words, ".");
}

/* With one kind of piece, a count that the cells already shown use up leaves the others empty. */
static void empty_the_rest(Sketcher *sketcher, const Condition *condition) {
    if (sketcher->puzzle->value_count != 2 || bitset_has(condition->sets[0], EMPTY) ||
        !bitset_has(condition->sets[0], 1))
        return;
    uint32_t shown = 0;
    for (Cell cell = 0; cell < sketcher->puzzle->cell_count; cell++)
        shown += sketcher->position[cell] != EMPTY;
    for (Cell cell = 0; shown == condition->most && cell < sketcher->puzzle->cell_count; cell++)
        if (is_open(sketcher, cell))
            put(sketcher, cell, EMPTY);
}

static void sketch_conditions(Sketcher *sketcher) {
    const Puzzle *puzzle = sketcher->puzzle;
    const Goal *goal = &puzzle->goals[0];
    for (uint32_t i = 0; i < goal->condition_count; i++)
        if (goal->conditions[i].kind == CONDITION_ALL ||
            (goal->conditions[i].kind == CONDITION_AROUND && goal->condition_count == 1))
            sketch_cells(sketcher, &goal->conditions[i]);
    for (uint32_t i = 0; i < goal->condition_count; i++) {
        const Condition *condition = &goal->conditions[i];
        if (condition->kind == CONDITION_COUNT)
            empty_the_rest(sketcher, condition);
        if (condition->kind != CONDITION_ALL && begin_sentence(sketcher))
            say_condition(sketcher, condition);
    }
}

/* Blocks of one shape need their own names, or they would be drawn as one. */
static void tell_blocks_apart(Sketcher *sketcher, Arena *arena) {
    const Puzzle *puzzle = sketcher->puzzle;
    uint32_t *times = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    Names names = name_position(arena, puzzle, sketcher->position);
    for (Cell cell = 0; times && cell < puzzle->cell_count; cell++)
        times[sketcher->position[cell]]++;
    for (Cell cell = 0; times && names && cell < puzzle->cell_count; cell++) {
        Value head = puzzle->values[sketcher->position[cell]].head;
        /* A block that is named only by its cells may not say which of its parts lies on each. */
        bool has_parts = head + 1U < puzzle->value_count && puzzle->values[head + 1].head == head;
        if (head != EMPTY && (!has_parts || times[head] == times[head + 1]))
            sketcher->names[cell] = names[cell];
    }
}

static void sketch_chess(Sketcher *sketcher, const ChessTarget *target) {
    for (unsigned square = 0; square < SQUARES; square++)
        if (count_bits(target->accepts[square]) == 1)
            put(sketcher, cell_of_square((Square)square),
                (Value)lowest_bit(target->accepts[square]));
    if (target->count_count > 0)
        text_add(&sketcher->words, " The numbers of men are also laid down.");
    if (target->to_move != EITHER_SIDE)
        text_format(&sketcher->words, " %s is to move.",
                    target->to_move == WHITE ? "White" : "Black");
    if (target->end != END_ANY)
        text_format(&sketcher->words, " It is %s.", target->end == END_MATE ? "mate" : "stalemate");
    if (target->mate_in > 0)
        text_format(&sketcher->words, " Mate can be forced in %u.", target->mate_in);
}

/* On an endless line, the row is parked as near to the listed cells as it can be. */
static void park_row(Sketcher *sketcher, const Train *train, const TrainCondition *condition) {
    uint32_t first = 0;
    while (first + condition->pattern_length < condition->cell_count &&
           condition->cells[first] >= train->listed_count)
        first++;
    for (uint32_t i = 0; i < MIN(condition->pattern_length, condition->cell_count); i++)
        if (condition->pattern[i] != TRAIN_ANYTHING)
            put(sketcher, condition->cells[first + i], condition->pattern[i]);
}

/* Returns the number of goals. */
static uint32_t sketch_trains(Sketcher *sketcher, const Train *train) {
    for (Cell cell = 0; cell < train->cell_count; cell++)
        put(sketcher, cell, EMPTY);
    uint32_t goals = 0;
    bool has_slack = false;
    for (uint32_t c = 0; c < train->condition_count; c++) {
        const TrainCondition *condition = &train->conditions[c];
        goals += condition->begins_goal;
        if (goals > 1)
            continue;
        if (condition->engine == EMPTY) {
            park_row(sketcher, train, condition);
            has_slack |= condition->cell_count > condition->pattern_length;
            continue;
        }
        text_format(&sketcher->words, " %s heads %s.",
                    sketcher->puzzle->values[condition->engine].name,
                    condition->west ? "west" : "east");
    }
    uint32_t shown = 0;
    for (Cell cell = 0; cell < train->cell_count; cell++)
        shown += sketcher->position[cell] != EMPTY;
    if (has_slack)
        text_add(&sketcher->words, " A row may stand anywhere along its stretch of track.");
    if (shown < train->vehicle_count)
        text_add(&sketcher->words, " Vehicles that are not shown may stand anywhere.");
    return goals;
}

GoalSketch goal_sketch(Arena *arena, const Puzzle *puzzle) {
    Sketcher sketcher = {.puzzle = puzzle,
                         .names = ARENA_NEW(arena, const char *, puzzle->cell_count),
                         .position = ARENA_NEW(arena, Value, puzzle->cell_count),
                         .words = {.arena = arena}};
    if (!sketcher.names || !sketcher.position)
        return (GoalSketch){0};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        sketcher.names[cell] = "?";
    uint32_t goals = puzzle->chess ? puzzle->chess->target_count : puzzle->goal_count;
    if (puzzle->train)
        goals = sketch_trains(&sketcher, puzzle->train);
    else if (goals > 0 && puzzle->chess)
        sketch_chess(&sketcher, &puzzle->chess->targets[0]);
    else if (goals > 0)
        sketch_conditions(&sketcher);
    if (puzzle->blocks)
        tell_blocks_apart(&sketcher, arena);
    if (goals > 1)
        text_format(&sketcher.words, " Any of %u goals will do, and this is the first.", goals);
    const char *words = text_string(&sketcher.words);
    return (GoalSketch){goals > 0 && words ? sketcher.names : NULL, words};
}
