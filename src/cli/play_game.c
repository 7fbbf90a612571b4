/* The course of a game in the terminal: reading lines, and keeping the moves. */
#define _POSIX_C_SOURCE 200809L
#include "play.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* In seconds: for a search that was asked for, for one after a move, and for one after a move when
 * the last came to nothing. */
static const double LONG_LOOK = 2, LOOK = 1, GLANCE = 0.25;
static const char BLANKS[] = " \t\r\n";

bool match_is(const Match *match, const char *genre) {
    return strcmp(match->about->genre, genre) == 0;
}

bool match_is_drawn(const Match *match) {
    return match_is(match, "tour") || match_is(match, "route");
}

static double clock_of(const Match *match) {
    return match->session->host.now(match->session->host.context);
}

static bool is_out_of_patience(void *context) {
    const Match *match = context;
    return console_interrupted() || (match->deadline > 0 && clock_of(match) > match->deadline);
}

static void explain(void *context, const char *sentence) {
    const lf_options *options = &((const Match *)context)->session->request.options;
    options->explain(options->context, sentence);
}

/* The moves so far and then `more`, as a list to free. */
static Buffer moves_with(const Match *match, const char *more) {
    Buffer moves = {0};
    buffer_add(&moves, match->record.bytes, match->played);
    buffer_add(&moves, more, strlen(more));
    return moves;
}

static lf_result *try_moves(const Match *match, const char *more) {
    Buffer moves = moves_with(match, more);
    lf_result *result = moves.failed ? NULL : lf_play(match->puzzle, moves.bytes);
    free(moves.bytes);
    return result;
}

/* With 0 seconds, for as long as the solver allows. */
static void consult(Match *match, double seconds) {
    bool has_own_limit = match->session->request.options.seconds > 0;
    Buffer moves = moves_with(match, "");
    match->deadline = seconds > 0 && !has_own_limit ? clock_of(match) + seconds : 0;
    lf_result_free(match->advice);
    match->advice = moves.failed ? NULL : lf_advise(match->solver, match->puzzle, moves.bytes);
    match->deadline = 0;
    free(moves.bytes);
}

/* Takes a legal game for the match's own, and forgets the moves that were undone. */
static void adopt(Match *match, lf_result *game) {
    match->record.length = 0;
    for (size_t i = 0; lf_result_move(game, i); i++) {
        const char *text = lf_result_move(game, i)->text;
        buffer_add(&match->record, text, strlen(text));
        buffer_add(&match->record, "\n", 1);
    }
    match->played = match->record.length;
    lf_result_free(match->now);
    match->now = game;
}

static void defend(Match *match) {
    if (!match_now(match)->defends || !lf_result_choice(match->now, 0))
        return;
    consult(match, 0);
    const lf_choice *best = lf_result_choice(match->advice, 0);
    const char *text = (best ? best : lf_result_choice(match->now, 0))->move.text;
    match_say(match, "The defence plays %s.\n", text);
    adopt(match, try_moves(match, text));
}

static void show(Match *match) {
    const lf_result *last = match->advice ? match->advice : match->best;
    if (!match->now)
        return;
    consult(match, lf_result_summary(last)->status == LF_UNKNOWN ? GLANCE : LOOK);
    if (!console_interrupted())
        match_say_position(match);
}

static void go_to(Match *match, size_t played) {
    match->played = played;
    lf_result_free(match->now);
    match->now = try_moves(match, "");
}

/* A defence is undone and redone with the move that it answers. */
static void undo(Match *match) {
    if (match->played == 0) {
        match_say(match, "There is no move to undo.\n");
        return;
    }
    do {
        size_t at = match->played - 1;
        while (at > 0 && match->record.bytes[at - 1] != '\n')
            at--;
        go_to(match, at);
    } while (match->played > 0 && match_now(match)->defends);
    show(match);
}

static void redo(Match *match) {
    if (match->played == match->record.length) {
        match_say(match, "There is no move to redo.\n");
        return;
    }
    do
        go_to(match, match->played + strcspn(match->record.bytes + match->played, "\n") + 1);
    while (match->played < match->record.length && match_now(match)->defends);
    show(match);
}

static void restart(Match *match) {
    go_to(match, 0);
    show(match);
}

static void hint(Match *match) {
    if (lf_result_summary(match->advice)->status == LF_UNKNOWN ||
        lf_result_summary(match->advice)->limit != LF_LIMIT_NONE)
        consult(match, 0);
    if (!console_interrupted())
        match_say_hint(match);
}

static void list_moves(Match *match) {
    match_say_choices(match);
}

static void show_solution(Match *match) {
    const lf_summary *best = lf_result_summary(match->best);
    if (best->error)
        match_say(match, "There is none to show: %s.\n", best->error->message);
    else
        console_result(&match->session->console, match->best);
    if (best->limit == LF_LIMIT_TIME)
        match_say(match, "'leapfrog solve' searches for as long as it takes.\n");
}

static void help(Match *match) {
    match_say_help(match);
}

static void quit(Match *match) {
    match->is_over = true;
}

static const char *const WORDS[] = {"undo",    "redo",     "hint", "moves",
                                    "restart", "solution", "help", "quit"};
static void (*const DEEDS[])(Match *) = {undo,    redo,          hint, list_moves,
                                         restart, show_solution, help, quit};

/* LENGTH_OF(WORDS) for none. */
static size_t find_word(const char *line) {
    size_t index = 0;
    while (index < LENGTH_OF(WORDS) && strcasecmp(line, WORDS[index]) != 0)
        index++;
    return index;
}

/* In a tour, a line may name the last cell again, and may leave out the "/" of a new route. */
static const char *as_next_cells(const Match *match, const char *line) {
    size_t count = match_now(match)->move_count;
    const char *last = count > 0 ? lf_result_move(match->now, count - 1)->to : NULL;
    size_t length = strcspn(line, " -,");
    if (last && line[length] != '\0' && strlen(last) == length && strncmp(line, last, length) == 0)
        line += length + strspn(line + length, " -,");
    for (size_t i = 0; lf_result_choice(match->now, i); i++)
        if (strcmp(lf_result_choice(match->now, i)->move.to, line) == 0)
            return lf_result_choice(match->now, i)->move.text;
    return line;
}

static void play_moves(Match *match, const char *line) {
    lf_result *tried = try_moves(match, match_is_drawn(match) ? as_next_cells(match, line) : line);
    const lf_summary *summary = lf_result_summary(tried);
    if (summary->status != LF_SOLVED || summary->move_count <= match_now(match)->move_count) {
        match_say_refusal(match, tried, lf_nearest_word(line, WORDS, LENGTH_OF(WORDS)));
        lf_result_free(tried);
        return;
    }
    adopt(match, tried);
    defend(match);
    show(match);
}

static void obey(Match *match, char *line) {
    static const char escape[] = "move ";
    size_t length = strlen(line);
    while (length > 0 && strchr(BLANKS, line[length - 1]))
        line[--length] = '\0';
    line += strspn(line, BLANKS);
    if (!isatty(STDIN_FILENO)) {
        console_print(&match->session->console, line);
        match_say(match, "\n");
    }
    size_t word = find_word(strcmp(line, "?") == 0 ? "help" : line);
    if (word < LENGTH_OF(WORDS))
        DEEDS[word](match);
    else if (strncmp(line, escape, strlen(escape)) == 0 &&
             find_word(line + strlen(escape)) < LENGTH_OF(WORDS))
        play_moves(match, line + strlen(escape));
    else if (*line != '\0')
        play_moves(match, line);
}

static lf_status converse(Match *match) {
    Console *console = &match->session->console;
    TextStream typed = {.path = "-", .file = stdin};
    Buffer line = {0};
    lf_status status = LF_SOLVED;
    while (status == LF_SOLVED && !match->is_over && console_goes_on(console)) {
        match_say(match, "> ");
        line.length = 0;
        status = input_line(console, &typed, &line);
        match->is_over = line.length == 0;
        if (status == LF_SOLVED && match->is_over)
            match_say(match, "\n");
        else if (status == LF_SOLVED)
            obey(match, line.bytes);
        if (!match->now || match->record.failed)
            status = console_written(console, false);
    }
    free(line.bytes);
    if (status != LF_SOLVED || !console_interrupted())
        return status;
    match_say(match, "Interrupted.\n");
    return LF_UNKNOWN;
}

lf_status match_run(Session *session, const lf_puzzle *puzzle) {
    Match match = {.session = session, .puzzle = puzzle, .about = lf_puzzle_about(puzzle)};
    lf_options options = session->request.options;
    options.seconds = options.seconds > 0 ? options.seconds : LONG_LOOK;
    options.context = &match;
    options.cancelled = is_out_of_patience;
    options.progress = NULL;
    options.explain = options.explain ? explain : NULL;
    match.solver = lf_solver_new(&session->host, &options);
    buffer_add(&match.record, "", 0);
    match.now = match.record.failed ? NULL : lf_play(puzzle, NULL);
    lf_status status = match_now(&match)->status;
    if (status == LF_SOLVED) {
        match_say_opening(&match);
        match.best = lf_solve(match.solver, puzzle);
        show(&match);
        status = converse(&match);
    } else {
        status = console_result(&session->console, match.now);
    }
    lf_result_free(match.now);
    lf_result_free(match.best);
    lf_result_free(match.advice);
    lf_solver_free(match.solver);
    free(match.record.bytes);
    return status;
}
