#include "lang/train_runs.h"

#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = " \t\r\n,;";

typedef struct Driver {
    Arena *arena;
    const Puzzle *puzzle;
    const Train *train;
    Value *state, *tried, *chosen;
    const char *text, *at; /* `at` is where the word in hand begins */
    const char *word;
    TrainReplay result;
} Driver;

static bool begin_driver(Driver *driver, Arena *arena, const Puzzle *puzzle) {
    *driver = (Driver){.arena = arena, .puzzle = puzzle, .train = puzzle->train, .word = ""};
    size_t size = train_state_size(puzzle->train);
    driver->state = arena_copy(arena, puzzle->train->start, size, sizeof(Value));
    driver->tried = ARENA_NEW(arena, Value, size);
    driver->chosen = ARENA_NEW(arena, Value, size);
    return driver->state && driver->tried && driver->chosen;
}

static size_t state_bytes(const Driver *driver) {
    return train_state_size(driver->train) * sizeof(Value);
}

static TrainFault try_run(Driver *driver, TrainRun run, Value *after, Cell *obstacle) {
    memcpy(after, driver->state, state_bytes(driver));
    return train_play(driver->train, after, run, obstacle);
}

/* Whether the line passes the run's engine, and `via` unless that is NO_CELL. */
static bool line_fits(const Driver *driver, uint32_t line, Value engine, Cell via) {
    const uint32_t *places = driver->train->lines[line].places;
    return places[train_find_engine(driver->train, driver->state, engine)] != NO_CELL &&
           (via == NO_CELL || places[via] != NO_CELL);
}

/* Whether every line that fits comes to the state in `chosen`. */
static bool settles_line(Driver *driver, TrainRun run, Cell via) {
    for (run.line = 0; run.line < driver->train->line_count; run.line++)
        if (line_fits(driver, run.line, run.engine, via) &&
            (try_run(driver, run, driver->tried, NULL) != TRAIN_CLEAR ||
             memcmp(driver->tried, driver->chosen, state_bytes(driver)) != 0))
            return false;
    return true;
}

static void write_route(Driver *driver, Text *text, TrainRun run) {
    const TrainLine *line = &driver->train->lines[run.line];
    if (settles_line(driver, run, NO_CELL))
        return;
    for (uint32_t i = 0; i < line->length; i++) {
        Cell via = line->cells[run.west ? line->length - 1 - i : i];
        if (via < driver->train->listed_count && settles_line(driver, run, via)) {
            text_format(text, " via %s", driver->puzzle->cells[via].name);
            return;
        }
    }
    text_format(text, " line %u", run.line + 1);
}

/* Writes a legal run, and plays it. */
static void write_run(Driver *driver, Text *text, TrainRun run) {
    try_run(driver, run, driver->chosen, NULL);
    text_format(text, "%s %s", driver->puzzle->values[run.engine].name, run.west ? "west" : "east");
    write_route(driver, text, run);
    if (run.pulled > 0)
        text_format(text, " pull %u", run.pulled);
    text_format(text, " for %u", run.distance);
    memcpy(driver->state, driver->chosen, state_bytes(driver));
}

const char *train_write_runs(Arena *arena, const Puzzle *puzzle, const TrainRun *runs,
                             uint32_t count) {
    Driver driver;
    Text text = {.arena = arena};
    if (!begin_driver(&driver, arena, puzzle))
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        text_add(&text, i > 0 ? ", " : "");
        write_run(&driver, &text, runs[i]);
    }
    return text_string(&text);
}

static void next_word(Driver *driver) {
    driver->at += strlen(driver->word);
    driver->at += strspn(driver->at, SEPARATORS);
    while (*driver->at == '#') {
        driver->at += strcspn(driver->at, "\n");
        driver->at += strspn(driver->at, SEPARATORS);
    }
    const char *word = arena_string(driver->arena, driver->at, strcspn(driver->at, SEPARATORS));
    driver->word = word ? word : "";
}

static uint32_t count_characters(const char *from, const char *end) {
    uint32_t count = 0;
    for (; from < end; from++)
        count += ((unsigned char)*from & 0xc0) != 0x80;
    return count;
}

/* An error at the word in hand. Is false. */
static bool refuse(Driver *driver, const char *message) {
    const char *line = driver->text;
    uint32_t number = 1;
    for (const char *at = line; at < driver->at; at++)
        if (*at == '\n') {
            line = at + 1;
            number++;
        }
    driver->result.replay.status = LF_ERROR;
    driver->result.replay.error =
        (Diagnostic){.message = message,
                     .place = {number, count_characters(line, driver->at) + 1},
                     .width = count_characters(driver->at, driver->at + strlen(driver->word)),
                     .line_text = arena_string(driver->arena, line, strcspn(line, "\r\n"))};
    return false;
}

static bool expected(Driver *driver, const char *what, const char *nearest) {
    if (nearest)
        return refuse(
            driver, arena_format(driver->arena, "expected %s; did you mean '%s'?", what, nearest));
    return refuse(driver, arena_format(driver->arena,
                                       "expected %s; a run is written as in "
                                       "'E east via c3 pull 2 for 5'",
                                       what));
}

static bool take_word(Driver *driver, const char *word) {
    if (strcmp(driver->word, word) != 0)
        return false;
    next_word(driver);
    return true;
}

static bool take_number(Driver *driver, uint32_t least, uint32_t most, uint32_t *number) {
    size_t digits = strspn(driver->word, "0123456789");
    bool is_number = digits > 0 && digits < 9 && driver->word[digits] == '\0';
    *number = is_number ? (uint32_t)strtoul(driver->word, NULL, 10) : 0;
    if (!is_number || *number < least || *number > most)
        return refuse(driver,
                      arena_format(driver->arena, "expected a number from %u to %u", least, most));
    next_word(driver);
    return true;
}

static bool take_engine(Driver *driver, Value *engine) {
    size_t digits = strspn(driver->word, "0123456789");
    if (digits > 0 && strcmp(driver->word + digits, ".") == 0)
        next_word(driver);
    Guess guess = {.word = driver->word};
    for (*engine = 1; *engine <= driver->train->engine_count; ++*engine) {
        if (take_word(driver, driver->puzzle->values[*engine].name))
            return true;
        guess_offer(&guess, driver->puzzle->values[*engine].name);
    }
    return expected(driver, "the name of an engine", guess.nearest);
}

static bool take_cell(Driver *driver, Cell *cell) {
    Guess guess = {.word = driver->word};
    for (*cell = 0; *cell < driver->train->cell_count; ++*cell) {
        if (take_word(driver, driver->puzzle->cells[*cell].name))
            return true;
        guess_offer(&guess, driver->puzzle->cells[*cell].name);
    }
    return expected(driver, "the name of a cell", guess.nearest);
}

/* The run's line counts from 1 here, and is 0 if it is not given. */
static bool take_run(Driver *driver, TrainRun *run, Cell *via) {
    static const char *const ways[] = {"east", "west"};
    static const char *const parts[] = {"via", "line", "pull", "for"};
    if (!take_engine(driver, &run->engine))
        return false;
    run->west = take_word(driver, "west");
    if (!run->west && !take_word(driver, "east"))
        return expected(driver, "'east' or 'west'", nearest_word(driver->word, ways, 2));
    if ((take_word(driver, "via") && !take_cell(driver, via)) ||
        (take_word(driver, "line") &&
         !take_number(driver, 1, driver->train->line_count, &run->line)) ||
        (take_word(driver, "pull") && !take_number(driver, 0, TRAIN_MAX_CELLS, &run->pulled)))
        return false;
    if (!take_word(driver, "for"))
        return expected(driver, "'for' and a distance",
                        nearest_word(driver->word, parts, LENGTH_OF(parts)));
    return take_number(driver, 1, 2 * TRAIN_MAX_CELLS, &run->distance);
}

/* Is false. */
static bool reject(Driver *driver, const char *written, TrainFault fault, Cell obstacle) {
    static const char *const causes[] = {
        [TRAIN_OFF_LINE] = "no such line passes the engine on",
        [TRAIN_FEW_WAGONS] = "there are not so many wagons touching behind the engine on",
        [TRAIN_END_OF_LINE] = "the line ends at",
        [TRAIN_OUT_OF_SIGHT] = "an endless line is followed only as far as",
        [TRAIN_MEETS_ENGINE] = "an engine is in the way on",
        [TRAIN_NOT_ADMITTED] = "one of its vehicles is not admitted to"};
    Replay *replay = &driver->result.replay;
    const char *cause =
        arena_format(driver->arena, "%s %s", causes[fault], driver->puzzle->cells[obstacle].name);
    if (fault == TRAIN_OUT_OF_SIGHT || !cause)
        return refuse(driver, cause);
    replay->status = LF_ILLEGAL;
    replay->illegal_move = written;
    replay->reason = arena_format(driver->arena, "Move %u, %s, is illegal: %s.",
                                  replay->move_count + 1, written, cause);
    return false;
}

/* Settles the line, among those that fit what was written. */
static bool choose_line(Driver *driver, TrainRun *run, Cell via, const char *written) {
    TrainFault worst = TRAIN_OFF_LINE;
    Cell worst_at = train_find_engine(driver->train, driver->state, run->engine);
    uint32_t named = run->line;
    bool is_found = false;
    for (TrainRun way = {run->engine, run->west, 0, run->pulled, run->distance};
         way.line < driver->train->line_count; way.line++) {
        if ((named != 0 && named != way.line + 1) || !line_fits(driver, way.line, way.engine, via))
            continue;
        Cell obstacle = 0;
        TrainFault fault = try_run(driver, way, driver->tried, &obstacle);
        if (fault != TRAIN_CLEAR) {
            if (fault == TRAIN_OUT_OF_SIGHT || (fault > worst && worst != TRAIN_OUT_OF_SIGHT)) {
                worst = fault;
                worst_at = obstacle;
            }
            continue;
        }
        if (is_found && memcmp(driver->tried, driver->chosen, state_bytes(driver)) != 0)
            return refuse(driver, "this run could take more than one line; say which with 'via' "
                                  "and a cell that only that line passes");
        memcpy(driver->chosen, driver->tried, state_bytes(driver));
        *run = way;
        is_found = true;
    }
    return is_found || reject(driver, written, worst, worst_at);
}

static bool record(Driver *driver, TrainRun run) {
    const Puzzle *puzzle = driver->puzzle;
    TrainReplay *result = &driver->result;
    Replay *replay = &result->replay;
    size_t needed = (size_t)replay->move_count + 1;
    if (!arena_reserve(driver->arena, (void *)&result->runs, &result->run_capacity, needed,
                       sizeof run) ||
        !arena_reserve(driver->arena, (void *)&replay->steps, &replay->step_capacity, needed,
                       sizeof(lf_move)))
        return false;
    lf_move step = {
        .rule = run.west ? "west" : "east",
        .piece = puzzle->values[run.engine].name,
        .from = puzzle->cells[train_find_engine(driver->train, driver->state, run.engine)].name,
        .counts = train_run_cost(puzzle, driver->state, run) > 0};
    Text text = {.arena = driver->arena};
    write_run(driver, &text, run);
    step.to = puzzle->cells[train_find_engine(driver->train, driver->state, run.engine)].name;
    step.text = text_string(&text);
    replay->game.length += step.counts;
    result->runs[replay->move_count] = run;
    replay->steps[replay->move_count++] = step;
    return step.text != NULL;
}

static bool play_next(Driver *driver) {
    const char *first = driver->at;
    const char *first_word = driver->word;
    TrainRun run = {0};
    Cell via = NO_CELL;
    if (!take_run(driver, &run, &via))
        return false;
    const char *next = driver->at;
    const char *following = driver->word;
    size_t length = MIN((size_t)(next - first), strcspn(first, "#"));
    while (strchr(SEPARATORS, first[length - 1]))
        length--;
    const char *written = arena_string(driver->arena, first, length);
    driver->at = first;
    driver->word = first_word;
    if (!written || !choose_line(driver, &run, via, written))
        return false;
    driver->at = next;
    driver->word = following;
    return record(driver, run);
}

TrainReplay train_replay_text(Arena *arena, const Puzzle *puzzle, const char *text) {
    Driver driver;
    if (!begin_driver(&driver, arena, puzzle))
        return (TrainReplay){0};
    driver.text = driver.at = text;
    next_word(&driver);
    bool is_legal = true;
    while (is_legal && driver.word[0] != '\0')
        is_legal = play_next(&driver);
    Replay *replay = &driver.result.replay;
    if (is_legal) {
        replay->goal = train_is_goal(driver.train, driver.state);
        bool is_done = replay->goal || driver.train->condition_count == 0;
        replay->status = is_done ? LF_SOLVED : LF_ILLEGAL;
        replay->reason = is_done ? NULL : "The moves are legal, but they do not end in a goal.";
    }
    const char **names = ARENA_NEW(arena, const char *, puzzle->cell_count);
    for (Cell cell = 0; names && cell < puzzle->cell_count; cell++)
        names[cell] = puzzle->values[driver.state[cell]].name;
    replay->game.names = names;
    replay->game.state = driver.state;
    return arena->failed ? (TrainReplay){0} : driver.result;
}
