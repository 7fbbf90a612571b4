/* The first sentence says what no move changes. The second sets the start against one case of the
 * goal, and says what became of the others. */
#include "analysis/reasons.h"

#include "analysis/parity.h"
#include "analysis/reasons_facts.h"

#include <inttypes.h>

enum { MOST_NAMES = 24, MOST_VALUES_IN_MARK = 3 };
static const char *const COLOURS[] = {".", "A", "B", "C"};

typedef struct {
    const Findings *findings;
    const Puzzle *puzzle;
    const Objection *objection;
    const Outline *example;
    Text text;
    const char **marks;
} Writer;

static void name_the_case(Writer *writer) {
    unsigned count = writer->findings->case_count;
    if (writer->example->target)
        text_format(&writer->text, "meeting the goal on %s",
                    writer->puzzle->cells[*writer->example->target].name);
    else if (count == 1)
        text_add(&writer->text, "the goal");
    else
        text_format(&writer->text, "one of the %u %s the goal", count,
                    writer->findings->lists_cases ? "arrangements that meet" : "ways to meet");
}

static void dismiss_the_others(Writer *writer) {
    const Findings *findings = writer->findings;
    unsigned others = findings->case_count - 1;
    bool alike = true;
    for (uint32_t i = 0; i < findings->objection_count; i++)
        alike &= findings->objections[i].kind == writer->objection->kind;
    if (others > 0) {
        text_add(&writer->text, "; the other");
        if (others > 1)
            text_format(&writer->text, " %u", others);
        if (writer->example->target)
            text_add(&writer->text, others > 1 ? " ways to meet it" : " way to meet it");
        text_format(&writer->text, " fail%s %s", others > 1 ? "" : "s",
                    findings->objection_count == 1 ? "in the same way"
                    : alike                        ? "by similar arguments"
                                                   : "by other arguments");
    }
    text_add(&writer->text, ".");
}

/* Names the pieces that the outline must have on the track, from number `skipped` on. */
static void read_track(Writer *writer, const Outline *outline, uint32_t skipped) {
    const Puzzle *puzzle = writer->puzzle;
    const Argument *order = writer->objection->arguments;
    uint32_t count = 0;
    text_add(&writer->text, skipped > 0 ? " ..." : "");
    for (uint32_t i = 0; i < order->cell_count; i++) {
        Cell cell = order->cells[i];
        uint32_t value = outline_next(puzzle, outline, cell, 0);
        if (value != EMPTY && count++ >= skipped && count <= skipped + MOST_NAMES)
            text_format(&writer->text, " %s",
                        outline_settles(puzzle, outline, cell) ? puzzle->values[value].name : "?");
    }
    text_add(&writer->text, count > skipped + MOST_NAMES ? " ..." : "");
}

/* How many pieces begin both the start and the example alike. */
static uint32_t common_beginning(const Writer *writer) {
    const Argument *order = writer->objection->arguments;
    uint32_t count = 0;
    for (uint32_t a = 0, b = 0; a < order->cell_count && b < order->cell_count;) {
        uint32_t first = writer->puzzle->start[order->cells[a]];
        uint32_t second = outline_next(writer->puzzle, writer->example, order->cells[b], 0);
        if (first != EMPTY && second != EMPTY && first != second)
            break;
        count += first != EMPTY && second != EMPTY;
        a += first == EMPTY || second != EMPTY;
        b += second == EMPTY || first != EMPTY;
    }
    return count;
}

/* Returns false, having written nothing, if the example may have the right number of pieces. */
static bool explain_number_on_track(Writer *writer) {
    const Puzzle *puzzle = writer->puzzle;
    const Argument *order = writer->objection->arguments;
    unsigned start = 0;
    unsigned least = 0;
    unsigned most = 0;
    for (uint32_t i = 0; i < order->cell_count; i++) {
        Cell cell = order->cells[i];
        start += puzzle->start[cell] != EMPTY;
        least += !outline_allows(puzzle, writer->example, cell, EMPTY);
        most += outline_next(puzzle, writer->example, cell, EMPTY + 1) < puzzle->value_count;
    }
    if (least <= start && start <= most)
        return false;
    for (uint32_t i = 0; i < order->cell_count; i++)
        writer->marks[order->cells[i]] = "x";
    text_format(&writer->text,
                "Count the pieces on the cells marked x: no move changes that number. It is %u at "
                "the start, but ",
                start);
    name_the_case(writer);
    text_format(&writer->text, " needs %s%u",
                least == most   ? ""
                : least > start ? "at least "
                                : "at most ",
                least > start ? least : most);
    return true;
}

static void explain_order(Writer *writer) {
    const Argument *order = writer->objection->arguments;
    if (explain_number_on_track(writer))
        return;
    for (uint32_t i = 0; i < order->cell_count; i++)
        writer->marks[order->cells[i]] = arena_format(writer->text.arena, "%u", (unsigned)i + 1);
    uint32_t common = common_beginning(writer);
    uint32_t skipped = common > MOST_NAMES - 4 ? common - 2 : 0;
    text_format(&writer->text,
                "The %u numbered cells form a single %s on which no piece can pass another, so the "
                "order of the pieces %s it never changes. The start has",
                (unsigned)order->cell_count, order->cyclic ? "ring" : "track",
                order->cyclic ? "round" : "along");
    Outline start = *writer->example;
    start.position = writer->puzzle->start;
    read_track(writer, &start, skipped);
    text_add(&writer->text, ", but ");
    name_the_case(writer);
    text_add(&writer->text, " needs");
    read_track(writer, writer->example, skipped);
}

/* Returns whether that dealt with every case. */
static bool explain_parity(Writer *writer, Arena *scratch) {
    const Findings *findings = writer->findings;
    const Argument *argument = writer->objection->arguments;
    Parity *parity = parity_find(scratch, writer->puzzle, findings->facts);
    if (!parity)
        return false;
    ParityView view = parity_view(parity, writer->example->position);
    for (uint32_t i = 0; view.has_hole && i < argument->cell_count; i++)
        writer->marks[argument->cells[i]] = COLOURS[1 + argument->colours[i]];
    text_add(&writer->text,
             !view.has_hole ? "Every move amounts to an even number of swaps of two pieces. "
             : view.only_swaps
                 ? "With the cells coloured A and B, every move swaps the hole with a piece on the "
                   "other colour. "
                 : "With the cells coloured A and B, the hole changes colour exactly when a move "
                   "amounts to an odd number of swaps. ");
    if (findings->case_count > 1 && findings->objection_count == 1) {
        text_format(&writer->text,
                    "So %s, and all %u arrangements that meet the goal have the wrong parity.",
                    view.has_hole ? "the hole's colour tells whether the swaps so far are odd or "
                                    "even in number"
                                  : "only even rearrangements can be made",
                    (unsigned)findings->case_count);
        return true;
    }
    if (view.has_hole)
        text_format(&writer->text, "For the hole to end on %s colour takes an %s number of swaps",
                    view.hole_changes_colour ? "the other" : "its first",
                    view.hole_changes_colour ? "odd" : "even");
    else
        text_add(&writer->text, "So the number of swaps stays even");
    text_add(&writer->text, ", but ");
    name_the_case(writer);
    text_format(&writer->text, " has the wrong parity: it is %u swap%s from the start",
                (unsigned)view.swaps, view.swaps == 1 ? "" : "s");
    return false;
}

static unsigned colour_at(const Writer *writer, size_t place) {
    const Argument *pair = writer->objection->arguments;
    return (unsigned)(pair[0].weights[place] + 2 * pair[1].weights[place]);
}

static bool moves_change_each_colour_by_one(const Writer *writer) {
    const Changes *changes = writer->findings->changes;
    for (uint32_t i = 0; i < changes->count; i++) {
        int change[4] = {0};
        for (uint32_t t = changes->first[i]; t < changes->first[i + 1]; t++)
            change[colour_at(writer, changes->places[changes->terms[t].feature])] +=
                changes->terms[t].amount;
        for (size_t colour = 1; colour < 4; colour++)
            if (change[colour] != 1 && change[colour] != -1)
                return false;
    }
    return true;
}

static void count_colours(Writer *writer, const Value *position) {
    unsigned counts[4] = {0};
    for (size_t cell = 0; cell < writer->puzzle->cell_count; cell++)
        counts[colour_at(writer, cell * 2 + position[cell])]++;
    text_format(&writer->text, "%u, %u and %u", counts[1], counts[2], counts[3]);
}

static void explain_three_colours(Writer *writer) {
    for (size_t cell = 0; cell < writer->puzzle->cell_count; cell++)
        writer->marks[cell] = COLOURS[colour_at(writer, cell * 2 + 1)];
    text_add(&writer->text, "With the cells coloured A, B and C, ");
    text_add(&writer->text, moves_change_each_colour_by_one(writer)
                                ? "every move changes the number of pieces on each colour by one, "
                                  "so the three numbers switch between odd and even together"
                                : "the numbers of pieces on the three colours can only switch "
                                  "between odd and even all together");
    text_add(&writer->text, ". They start as ");
    count_colours(writer, writer->puzzle->start);
    text_add(&writer->text, ", but ");
    name_the_case(writer);
    text_add(&writer->text, " needs ");
    count_colours(writer, writer->example->position);
}

/* What a set of weights looks like. Only what the facts allow is looked at. */
typedef struct {
    int sign;          /* -1 if none is positive, when they are shown negated */
    uint64_t *weighed; /* the values that have a weight somewhere */
    bool by_cell;      /* on each cell, all of those weigh the same */
    bool only_ones;
    uint32_t most_on_a_cell;
} Shape;

static int64_t weight_of(const Writer *writer, Cell cell, uint32_t value) {
    return writer->objection->arguments
        ->weights[(size_t)cell * writer->puzzle->value_count + value];
}

static bool may_hold(const Writer *writer, Cell cell, uint32_t value) {
    return bitset_has(facts_of_cell(writer->findings->facts, cell), value);
}

/* The weight of the first weighed value that the cell can hold, or 0. */
static int64_t cell_weight(const Writer *writer, const Shape *shape, Cell cell) {
    for (uint32_t value = 0; value < writer->puzzle->value_count; value++)
        if (may_hold(writer, cell, value) && bitset_has(shape->weighed, value))
            return weight_of(writer, cell, value);
    return 0;
}

static void find_shape(const Writer *writer, Shape *shape) {
    const Puzzle *puzzle = writer->puzzle;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        uint32_t count = 0;
        for (uint32_t value = 0; value < puzzle->value_count; value++) {
            int64_t weight = weight_of(writer, cell, value);
            if (weight != 0)
                bitset_add(shape->weighed, value);
            shape->sign = weight > 0 ? 1 : shape->sign;
            count += weight != 0;
        }
        shape->most_on_a_cell = MAX(shape->most_on_a_cell, count);
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        int64_t weight = cell_weight(writer, shape, cell);
        shape->only_ones &= weight == 0 || weight == shape->sign;
        for (uint32_t value = 0; value < puzzle->value_count; value++)
            shape->by_cell &= !may_hold(writer, cell, value) ||
                              !bitset_has(shape->weighed, value) ||
                              weight_of(writer, cell, value) == weight;
    }
}

static const char *mark_each_value(Writer *writer, const Shape *shape, Cell cell) {
    Text mark = {.arena = writer->text.arena};
    for (uint32_t value = 0; value < writer->puzzle->value_count; value++)
        if (weight_of(writer, cell, value) != 0)
            text_format(&mark, "%s%s=%" PRId64, mark.length > 0 ? "," : "",
                        writer->puzzle->values[value].name,
                        shape->sign * weight_of(writer, cell, value));
    return mark.length > 0 ? text_string(&mark) : ".";
}

/* Says what is added up, marks the board to match, and returns the word for the result. */
static const char *define_total(Writer *writer, const Shape *shape) {
    const Puzzle *puzzle = writer->puzzle;
    Text *text = &writer->text;
    bool is_count = writer->objection->kind == OBJECTION_COUNT;
    if (is_count || (shape->by_cell && shape->only_ones && !puzzle->blocks)) {
        text_add(text, "Count the ");
        name_values(text, puzzle, shape->weighed);
        text_add(text, is_count ? "" : " on the cells marked x");
        for (Cell cell = 0; !is_count && cell < puzzle->cell_count; cell++)
            writer->marks[cell] = cell_weight(writer, shape, cell) != 0 ? "x" : ".";
        return "number";
    }
    if (puzzle->blocks || (!shape->by_cell && shape->most_on_a_cell > MOST_VALUES_IN_MARK)) {
        text_add(text, "Each piece can be given a weight for each cell, with this result");
    } else if (shape->by_cell) {
        text_add(text, "Add up the weights shown under the ");
        name_values(text, puzzle, shape->weighed);
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            writer->marks[cell] = arena_format(text->arena, "%" PRId64,
                                               shape->sign * cell_weight(writer, shape, cell));
    } else {
        text_add(text, "Give each piece the weight shown for it on its cell, or else 0");
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            writer->marks[cell] = mark_each_value(writer, shape, cell);
    }
    return "total";
}

static void explain_total(Writer *writer, Arena *scratch) {
    const Puzzle *puzzle = writer->puzzle;
    const Argument *argument = writer->objection->arguments;
    Text *text = &writer->text;
    Shape shape = {-1, ARENA_NEW(scratch, uint64_t, puzzle->set_words), true, true, 0};
    if (!shape.weighed)
        return;
    find_shape(writer, &shape);
    const char *noun = define_total(writer, &shape);
    if (argument->modulus != 0)
        text_format(text, ": a move can change that %s only by %s", noun,
                    argument->modulus == 2 ? "an even amount" : "a multiple of 3");
    else
        text_format(text, ": no move %s that %s",
                    argument->kind == ARGUMENT_SUM ? "changes"
                    : shape.sign > 0               ? "raises"
                                                   : "lowers",
                    noun);
    int64_t *spare = writer->findings->spare;
    int64_t start = shape.sign * weights_total(puzzle, argument->weights, puzzle->start);
    int64_t least = outline_least(puzzle, writer->example, argument->weights, shape.sign, spare);
    int64_t most = -outline_least(puzzle, writer->example, argument->weights, -shape.sign, spare);
    text_format(text, ". It is %" PRId64 " at the start, but ", start);
    name_the_case(writer);
    if (least == most)
        text_format(text, " needs %" PRId64, least);
    else if (argument->modulus != 0)
        text_format(text, " needs %" PRId64 ", give or take a multiple of %u", least,
                    (unsigned)argument->modulus);
    else
        text_format(text, " needs at %s %" PRId64, least > start ? "least" : "most",
                    least > start ? least : most);
}

Explanation explain_findings(const Findings *findings, Arena *arena) {
    const Puzzle *puzzle = findings->puzzle;
    if (findings->objection_count == 0)
        return explain_by_facts(puzzle, findings->facts, arena);
    const Objection *objection = findings->objections;
    Writer writer = {findings,         puzzle,
                     objection,        &objection->example,
                     {.arena = arena}, ARENA_NEW(arena, const char *, puzzle->cell_count)};
    if (!writer.marks)
        return (Explanation){0};
    Arena scratch = {.budget = arena->budget};
    bool finished = false;
    if (objection->kind == OBJECTION_ORDER)
        explain_order(&writer);
    else if (objection->kind == OBJECTION_PARITY)
        finished = explain_parity(&writer, &scratch);
    else if (objection->kind == OBJECTION_THREE_COLOURS)
        explain_three_colours(&writer);
    else
        explain_total(&writer, &scratch);
    if (!finished)
        dismiss_the_others(&writer);
    bool marked = false;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        marked |= writer.marks[cell] != NULL;
        writer.marks[cell] = writer.marks[cell] ? writer.marks[cell] : ".";
    }
    bool failed = scratch.failed || arena->failed;
    arena_free(&scratch);
    return failed ? (Explanation){0}
                  : (Explanation){text_string(&writer.text), marked ? writer.marks : NULL};
}
