/* The vehicles of a train puzzle, and the order in which its statements are read. */
#include "lang/train.h"

#include "base/spelling.h"
#include "lang/source.h"

#include <string.h>

bool read_train_statement(Reader *reader, Syntax *syntax, const Statement *statement) {
    if (!syntax->train)
        syntax->train = ARENA_NEW(reader->arena, TrainSyntax, 1);
    if (statement->body_count > 0)
        return FAIL(reader, statement->keyword,
                    "a train puzzle takes no picture; keep the words on the statement's own line");
    TrainStatement kept = {.keyword = statement->keyword};
    return syntax->train && words_split(reader, statement->rest, &kept.typed) &&
           words_expand(reader, kept.typed, &kept.words) &&
           LIST_ADD(reader->arena, syntax->train->statements, kept);
}

uint32_t train_find_keyword(Words words, const char *keyword) {
    uint32_t index = MIN(1, words.count);
    while (index < words.count && !word_is(&words.at[index], keyword))
        index++;
    return index;
}

static Value value_named(const TrainSyntax *train, const char *name) {
    Value value = 0;
    while (value < train->values.count && strcmp(train->values.at[value].name, name) != 0)
        value++;
    return value;
}

bool train_find_vehicle(Reader *reader, const TrainSyntax *train, const Word *name, Value *value) {
    *value = value_named(train, name->text);
    if (*value < train->values.count)
        return true;
    Guess guess = {.word = name->text};
    for (uint32_t i = 1; i < train->values.count; i++)
        guess_offer(&guess, train->values.at[i].name);
    return FAIL(reader, name->span, "there is no vehicle '%s' in the start%s", name->text,
                reader_suggest(reader, guess.nearest, ""));
}

static bool add_value(Reader *reader, TrainSyntax *train, const Word *name) {
    if (train->values.count == TRAIN_MAX_VALUES)
        return FAIL(reader, name->span, "too many kinds of vehicle: the limit is %d",
                    TRAIN_MAX_VALUES - 1);
    ValueInfo info = {name->text, (Value)train->values.count};
    return word_check_name(reader, name, "a vehicle") &&
           LIST_ADD(reader->arena, train->values, info);
}

bool train_read_heading(Reader *reader, Words words, bool *west) {
    static const char *const verbs[] = {"heading"};
    static const char *const ways[] = {"east", "west"};
    size_t choice = 0;
    if (!words_choose(reader, words, 1, "the word after an engine", verbs, 1, &choice) ||
        !words_choose(reader, words, 2, "a heading", ways, LENGTH_OF(ways), &choice))
        return false;
    *west = choice == 1;
    return words_end_at(reader, words, 3, "E heading east");
}

/* engine = "engine" name "heading" ("east" | "west") */
static bool read_engine(Reader *reader, TrainSyntax *train, Words words, Value *headings) {
    bool west = false;
    if (words.count == 0)
        return FAIL(reader, words.span, "expected a name, as in 'engine E heading east'");
    if (value_named(train, words.at[0].text) < train->values.count)
        return FAIL(reader, words.at[0].span, "each engine needs a name of its own");
    if (train->model.engine_count == TRAIN_MAX_ENGINES)
        return FAIL(reader, words.span, "too many engines: the limit is %d", TRAIN_MAX_ENGINES);
    if (!add_value(reader, train, &words.at[0]) || !train_read_heading(reader, words, &west))
        return false;
    *headings |= (Value)((unsigned)west << train->model.engine_count++);
    return true;
}

static bool name_wagons(Reader *reader, Syntax *syntax, Words start) {
    TrainSyntax *train = syntax->train;
    if (start.count != syntax->board.sites.count)
        return FAIL(reader, start.span, "the start has %u word%s, but the track has %u cells",
                    start.count, plural_s(start.count), syntax->board.sites.count);
    uint32_t uses[TRAIN_MAX_VALUES + 1] = {0};
    for (uint32_t i = 0; i < start.count; i++) {
        Value value = value_named(train, start.at[i].text);
        if (value == train->values.count && !add_value(reader, train, &start.at[i]))
            return false;
        if (++uses[value] > 1 && value != EMPTY && !train_is_wagon(&train->model, value))
            return FAIL(reader, start.at[i].span, "the engine '%s' is in the start twice",
                        start.at[i].text);
    }
    for (uint32_t engine = 1; engine <= train->model.engine_count; engine++)
        if (uses[engine] == 0)
            return FAIL(reader, start.span, "the engine '%s' is not in the start",
                        train->values.at[engine].name);
    train->model.vehicle_count = start.count - uses[EMPTY];
    return true;
}

/* admit = "admit" vehicle+ "to" cell+ */
static bool read_admit(Reader *reader, Syntax *syntax, Words words, const bool **admits) {
    uint32_t to = train_find_keyword(words, "to");
    if (to + 1 >= words.count)
        return FAIL(reader, words.span, "expected vehicles and cells, as in 'admit E to bridge'");
    bool *admitted = ARENA_NEW(reader->arena, bool, syntax->train->values.count);
    for (uint32_t i = 0; admitted && i < to; i++) {
        Value value = EMPTY;
        if (!train_find_vehicle(reader, syntax->train, &words.at[i], &value))
            return false;
        admitted[value] = true;
    }
    for (uint32_t i = to + 1; admitted && i < words.count; i++) {
        Cell cell = 0;
        if (!board_find_site(reader, &syntax->board, &words.at[i], &cell))
            return false;
        Value held = syntax->train->model.start[cell];
        if (admits[cell])
            return FAIL(reader, words.at[i].span,
                        "'%s' already has an 'admit'; name all its vehicles in one",
                        words.at[i].text);
        if (held != EMPTY && !admitted[held])
            return FAIL(reader, words.at[i].span, "'%s' starts on '%s', which would not admit it",
                        syntax->train->values.at[held].name, words.at[i].text);
        admits[cell] = admitted;
    }
    return admitted != NULL;
}

static bool place_vehicles(Reader *reader, Syntax *syntax, Words start, Value headings) {
    TrainSyntax *train = syntax->train;
    Train *model = &train->model;
    Value *state = ARENA_NEW(reader->arena, Value, train_state_size(model));
    const char **names = ARENA_NEW(reader->arena, const char *, model->cell_count);
    if (!state || !names)
        return false;
    for (Cell cell = 0; cell < model->cell_count; cell++) {
        names[cell] = cell < start.count ? start.at[cell].text : ".";
        state[cell] = value_named(train, names[cell]);
    }
    state[model->cell_count] = headings;
    Puzzle *puzzle = &syntax->puzzle;
    puzzle->start = model->start = state;
    puzzle->start_names = names;
    puzzle->values = train->values.at;
    puzzle->value_count = train->values.count;
    puzzle->set_words = (train->values.count + 63) / 64;
    return true;
}

static bool read_terms(Reader *reader, Syntax *syntax) {
    TrainSyntax *train = syntax->train;
    const bool **admits = ARENA_NEW(reader->arena, const bool *, train->model.cell_count);
    for (uint32_t i = 0; admits && i < train->statements.count; i++) {
        const TrainStatement *statement = &train->statements.at[i];
        if (span_is(statement->keyword, "admit") &&
            !read_admit(reader, syntax, statement->words, admits))
            return false;
        if ((span_is(statement->keyword, "goal") || span_is(statement->keyword, "and")) &&
            !train_read_condition(reader, syntax, statement))
            return false;
    }
    train->model.admits = admits;
    train->model.conditions = train->conditions.at;
    train->model.condition_count = train->conditions.count;
    syntax->puzzle.train = &train->model;
    return admits != NULL;
}

/* The input's start, if it gives one, takes the place of the text's. */
static bool replace_start(Reader *reader, TrainStatement *start) {
    Statement option;
    return !reader->input->start || (source_start_option(reader, &option) &&
                                     words_split(reader, option.rest, &start->typed) &&
                                     words_expand(reader, start->typed, &start->words));
}

bool train_finish(Reader *reader, Syntax *syntax) {
    TrainSyntax *train = syntax->train;
    Span first = train->statements.at[0].keyword;
    if (syntax->board.type != &graph_board)
        return FAIL(reader, first, "trains need 'board graph', with its 'cells' and 'line's");
    if (syntax->puzzle.metric != LF_METRIC_MOVES && syntax->puzzle.metric != LF_METRIC_REVERSALS)
        return FAIL(reader, first, "trains are counted in 'moves' or 'reversals', not in '%s'",
                    metric_name(syntax->puzzle.metric));
    if (!LIST_ADD(reader->arena, train->values, (ValueInfo){".", EMPTY}))
        return false;
    Value headings = 0;
    TrainStatement *start = NULL;
    for (uint32_t i = 0; i < train->statements.count; i++) {
        TrainStatement *statement = &train->statements.at[i];
        if (span_is(statement->keyword, "start"))
            start = statement;
        if (span_is(statement->keyword, "engine") &&
            !read_engine(reader, train, statement->words, &headings))
            return false;
    }
    if (!start)
        return FAIL(reader, first, "the puzzle has no start; add one, as in 'start E a b . .'");
    return replace_start(reader, start) && name_wagons(reader, syntax, start->words) &&
           train_lay_track(reader, syntax) &&
           place_vehicles(reader, syntax, start->words, headings) && read_terms(reader, syntax);
}

void train_show(Text *text, const Syntax *syntax) {
    for (uint32_t i = 0; i < syntax->train->statements.count; i++) {
        const TrainStatement *statement = &syntax->train->statements.at[i];
        for (uint32_t at = 0; at < statement->keyword.length; at++)
            text_format(text, "%c", lower_case(span_text(statement->keyword)[at]));
        for (uint32_t word = 0; word < statement->typed.count; word++)
            text_format(text, " %s", statement->typed.at[word].text);
        text_add(text, "\n");
    }
    text_format(text, "metric %s\n", metric_name(syntax->puzzle.metric));
}
