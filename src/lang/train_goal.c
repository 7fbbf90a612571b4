/* The goals of a train puzzle. */
#include "lang/train.h"

static bool read_pattern(Reader *reader, const TrainSyntax *train, Words words, uint32_t length,
                         TrainCondition *condition) {
    Value *pattern = ARENA_NEW(reader->arena, Value, length);
    for (uint32_t i = 0; pattern && i < length; i++) {
        const Word *word = &words.at[i % words.count];
        pattern[i] = TRAIN_ANYTHING;
        if (!word_is(word, "?") && !train_find_vehicle(reader, train, word, &pattern[i]))
            return false;
    }
    condition->pattern = pattern;
    condition->pattern_length = length;
    return pattern != NULL;
}

static bool read_cells(Reader *reader, Syntax *syntax, Words words, TrainCondition *condition) {
    if (words.count == 0)
        return FAIL(reader, words.span, "expected the names of cells");
    Cell *cells = ARENA_NEW(reader->arena, Cell, words.count);
    for (uint32_t i = 0; cells && i < words.count; i++)
        if (!board_find_site(reader, &syntax->board, &words.at[i], &cells[i]))
            return false;
    condition->cells = cells;
    condition->cell_count = words.count;
    return cells != NULL;
}

/* on = word "on" (cell | ("any" | "all") cell+) */
static bool read_on(Reader *reader, Syntax *syntax, Words words, TrainCondition *condition) {
    bool is_all = words.count > 3 && word_is(&words.at[2], "all");
    bool is_any = words.count > 3 && word_is(&words.at[2], "any");
    if (words.count > 3 && !is_all && !is_any)
        return FAIL(reader, words_from(words, 2).span,
                    "several cells after 'on' need 'any' or 'all'");
    return read_cells(reader, syntax, words_from(words, is_all || is_any ? 3 : 2), condition) &&
           read_pattern(reader, syntax->train, words_part(words, 0, 1),
                        is_all ? condition->cell_count : 1, condition);
}

/* Finds the cells along a line, and takes in the track beyond an endless one. */
static bool follow_line(const TrainSyntax *train, const TrainLine *line,
                        TrainCondition *condition) {
    uint32_t first = line->places[condition->cells[0]];
    uint32_t count = condition->cell_count;
    if (first == NO_CELL || first + count > line->length)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (line->cells[first + i] != condition->cells[i])
            return false;
    uint32_t end = first + count;
    if (first > 0 && line->cells[first - 1] >= train->model.listed_count)
        first = 0;
    if (end < line->length && line->cells[end] >= train->model.listed_count)
        end = line->length;
    condition->cells = line->cells + first;
    condition->cell_count = end - first;
    return true;
}

/* train = "train" word+ "in" cell+ */
static bool read_train(Reader *reader, Syntax *syntax, Words words, TrainCondition *condition) {
    const TrainSyntax *train = syntax->train;
    uint32_t in = train_find_keyword(words, "in");
    if (in < 2 || in == words.count)
        return FAIL(reader, words.span, "expected vehicles and cells, as in 'train a b E in 1..5'");
    Words cells = words_from(words, in + 1);
    if (!read_pattern(reader, train, words_part(words, 1, in), in - 1, condition) ||
        !read_cells(reader, syntax, cells, condition))
        return false;
    for (uint32_t i = 0; i < train->model.line_count; i++)
        if (follow_line(train, &train->model.lines[i], condition))
            return condition->pattern_length <= condition->cell_count ||
                   FAIL(reader, cells.span, "a train of %u does not fit in %u cell%s", in - 1,
                        condition->cell_count, plural_s(condition->cell_count));
    return FAIL(reader, cells.span,
                "these cells must follow one another along a line, from west to east");
}

static bool read_position(Reader *reader, const TrainSyntax *train, Words words,
                          TrainCondition *condition) {
    if (words.count != train->model.listed_count)
        return FAIL(reader, words.span,
                    "expected a position of %u cells, or a condition such as 'a on 3', "
                    "'train a b E in 1..5' or 'E heading east'",
                    train->model.listed_count);
    Cell *cells = ARENA_NEW(reader->arena, Cell, words.count);
    for (Cell cell = 0; cells && cell < words.count; cell++)
        cells[cell] = cell;
    condition->cells = cells;
    condition->cell_count = words.count;
    return cells && read_pattern(reader, train, words, words.count, condition);
}

static bool read_heading(Reader *reader, const TrainSyntax *train, Words words,
                         TrainCondition *condition) {
    if (!train_find_vehicle(reader, train, &words.at[0], &condition->engine))
        return false;
    if (condition->engine == EMPTY || train_is_wagon(&train->model, condition->engine))
        return FAIL(reader, words.at[0].span, "only an engine has a heading");
    return train_read_heading(reader, words, &condition->west);
}

bool train_read_condition(Reader *reader, Syntax *syntax, const TrainStatement *statement) {
    TrainSyntax *train = syntax->train;
    Words words = statement->words;
    TrainCondition condition = {.begins_goal = span_is(statement->keyword, "goal")};
    if (!condition.begins_goal && train->conditions.count == 0)
        return FAIL(reader, statement->keyword, "'and' needs a 'goal' above it");
    bool is_read = false;
    if (words.count > 1 && word_is(&words.at[1], "heading"))
        is_read = read_heading(reader, train, words, &condition);
    else if (words.count > 1 && word_is(&words.at[1], "on"))
        is_read = read_on(reader, syntax, words, &condition);
    else if (words.count > 0 && word_is(&words.at[0], "train"))
        is_read = read_train(reader, syntax, words, &condition);
    else
        is_read = read_position(reader, train, words, &condition);
    return is_read && LIST_ADD(reader->arena, train->conditions, condition);
}
