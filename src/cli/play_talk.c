/* What a game in the terminal says. */
#include "play.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum { LINE_WIDTH = 80, MOST_CHOICES_LISTED = 64 };

void match_say(const Match *match, const char *format, ...) {
    char words[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    console_print(&match->session->console, words);
}

/* "1 move", "2 moves". */
static void say_length(const Match *match, uint64_t length) {
    const char *unit = match->about->unit;
    match_say(match, "%" PRIu64 " %.*s", length, (int)strlen(unit) - (length == 1), unit);
}

/* An army whose men are not given has none, and so no choice, until a jump calls some up. */
static bool calls_up_men(const Match *match) {
    return match_is(match, "army") && lf_result_summary(match->advice)->error;
}

static void say_example(const Match *match) {
    const lf_choice *first = lf_result_choice(match->now, 0);
    if (first)
        match_say(match, "Type a %s, such as %s, or 'help'.\n",
                  match_is_drawn(match) ? "cell" : "move", first->move.text);
    else if (match_is(match, "army") && match_now(match)->move_count == 0)
        match_say(match, "Type a jump, such as (0,-1)-(0,1), and the men that it needs are called "
                         "up.\nTo place them first, begin with --start \"(0,0) (0,-1)\".\n");
}

void match_say_opening(const Match *match) {
    Console *console = &match->session->console;
    console_written(console, lf_write_about(&console->results, match->puzzle));
    say_example(match);
}

static void say_record(const Match *match) {
    const lf_summary *best = lf_result_summary(match->best);
    bool is_route = match_is(match, "route");
    if (best->error || best->status == LF_IMPOSSIBLE || match_is(match, "tour"))
        return;
    if (!best->optimal && !best->goal) {
        match_say(match, "; the %s is unknown", is_route ? "longest" : "minimum");
        return;
    }
    match_say(match, "; the %s ",
              !best->optimal ? "best found is"
              : is_route     ? "longest is"
                             : "minimum is");
    if (best->distance)
        match_say(match, "%s", best->distance);
    else
        match_say(match, "%" PRIu64, best->length);
}

static void say_count(const Match *match) {
    say_length(match, match_now(match)->length);
    match_say(match, " so far");
    if (match_now(match)->distance)
        match_say(match, ", measuring %s", match_now(match)->distance);
    say_record(match);
    match_say(match, ".");
}

static bool matches_best(const Match *match) {
    const lf_summary *now = match_now(match);
    const lf_summary *best = lf_result_summary(match->best);
    if (match_is(match, "tour"))
        return now->goal;
    if (!best->optimal || !(now->goal || now->complete))
        return false;
    if (best->distance && now->distance)
        return strcmp(best->distance, now->distance) == 0;
    return match_is(match, "route") ? now->length == best->length : now->length <= best->length;
}

/* Under `rest most`, a goal that disturbs more pieces than need be is no win. */
static bool falls_short(const Match *match) {
    return !match_is_drawn(match) && !match_is(match, "chess") &&
           (lf_result_summary(match->advice)->reason ||
            lf_result_summary(match->advice)->length > 0) &&
           match_now(match)->resting < lf_result_summary(match->best)->resting;
}

static void say_victory(Match *match) {
    const lf_summary *now = match_now(match);
    bool is_route = match_is(match, "route");
    match->is_over = matches_best(match) && !falls_short(match);
    match_say(match, is_route ? "The route is finished, in " : "Solved in ");
    say_length(match, now->length);
    if (now->distance)
        match_say(match, ", measuring %s", now->distance);
    if (falls_short(match))
        match_say(match, ", but with %" PRIu64 " at rest, where %" PRIu64 " can be", now->resting,
                  lf_result_summary(match->best)->resting);
    else if (!match->is_over)
        say_record(match);
    else if (!match_is(match, "tour"))
        match_say(match, ", which is the %s", is_route ? "longest" : "minimum");
    match_say(match, match->is_over ? ". Well done!\n"
                                    : ". Well played!\nTo try again type 'restart', or else "
                                      "'quit'.\n");
}

static void say_outlook(Match *match) {
    const lf_summary *advice = lf_result_summary(match->advice);
    bool has_none = lf_result_summary(match->best)->status == LF_IMPOSSIBLE;
    bool is_stuck = !lf_result_choice(match->now, 0) && !calls_up_men(match);
    bool is_lost = advice->status == LF_IMPOSSIBLE || has_none || is_stuck;
    if (advice->status == LF_SOLVED && match->played > 0)
        match_say(match, " With best play, %" PRIu64 " more.", advice->length);
    else if (!is_lost && advice->status == LF_UNKNOWN && match->played > 0)
        match_say(match, " What is left is unknown.");
    match_say(match, is_stuck ? " No move is possible.\n" : "\n");
    if (is_lost && !match->has_warned)
        match_say(match, has_none ? "This puzzle cannot be won; 'solution' says why.\n"
                         : match_is(match, "route")
                             ? "This can no longer become a longest route; 'undo' goes back.\n"
                             : "The puzzle can no longer be won; 'undo' goes back.\n");
    if (is_lost || advice->status != LF_UNKNOWN)
        match->has_warned = is_lost;
}

void match_say_position(Match *match) {
    console_result(&match->session->console, match->now);
    match_say(match, "\n");
    if (match_now(match)->goal || matches_best(match)) {
        say_victory(match);
        return;
    }
    say_count(match);
    say_outlook(match);
}

void match_say_refusal(const Match *match, const lf_result *tried, const char *command) {
    const lf_summary *summary = lf_result_summary(tried);
    if (summary->error) {
        match_say(match, "That cannot be played: %s%s\n", summary->error->message,
                  strchr(summary->error->message, '?') ? "" : ".");
        if (command)
            match_say(match, "If you meant a command, the nearest is '%s'.\n", command);
    } else if (summary->reason) {
        match_say(match, "%s\n", summary->reason);
        if (summary->move_count > match_now(match)->move_count)
            match_say(match, "None of that line was played.\n");
    } else {
        match_say(match, tried ? "There is no move in that.\n" : "Memory ran out.\n");
    }
}

/* Such as "T: 3-4", or the text alone where that says which piece moves. */
static int spell_move(const Match *match, const lf_move *move, char *words, size_t size) {
    bool names_piece = match_is(match, "moving") && strcmp(move->piece, ".") != 0;
    return snprintf(words, size, "%s%s%s", names_piece ? move->piece : "", names_piece ? ": " : "",
                    move->text);
}

/* The next move of the solution that is already known, if the game has kept to it so far. */
static const lf_move *known_way_on(const Match *match) {
    size_t count = match_now(match)->move_count;
    for (size_t i = 0; i < count; i++) {
        const lf_move *known = lf_result_move(match->best, i);
        if (!known || strcmp(known->text, lf_result_move(match->now, i)->text) != 0)
            return NULL;
    }
    return lf_result_move(match->best, count);
}

void match_say_hint(const Match *match) {
    const lf_summary *advice = lf_result_summary(match->advice);
    const lf_choice *best = lf_result_choice(match->advice, 0);
    char move[256] = "";
    bool is_open = !advice->goal && advice->status != LF_IMPOSSIBLE &&
                   (!best || best->effect != LF_EFFECT_KEEPS);
    const lf_move *known = is_open ? known_way_on(match) : NULL;
    if (known || best)
        spell_move(match, known ? known : &best->move, move, sizeof move);
    if (known)
        match_say(match, "Try %s\n%s", move,
                  lf_result_summary(match->best)->optimal
                      ? ""
                      : "It goes on with a solution that is not proved least.\n");
    else if (advice->error)
        match_say(match, "There is no hint: %s.\n", advice->error->message);
    else if (advice->goal)
        match_say(match, "The goal is reached.\n");
    else if (advice->status == LF_IMPOSSIBLE)
        match_say(match, "No move wins from here%s.\n", match->played > 0 ? "; try 'undo'" : "");
    else if (best && best->effect == LF_EFFECT_KEEPS)
        match_say(match, "Try %s\n", move);
    else if (best && best->effect == LF_EFFECT_DELAYS)
        match_say(match, "Try %s\nIt can still win, but a better move is unknown.\n", move);
    else if (best && advice->reason && match_is(match, "trains"))
        match_say(match, "Try %s\n%s\n", move, advice->reason);
    else
        match_say(match, "The best move is unknown: the search ran out of %s.\n",
                  advice->limit == LF_LIMIT_MEMORY ? "memory" : "time, which --time sets");
}

void match_say_choices(const Match *match) {
    size_t count = 0;
    while (lf_result_choice(match->now, count))
        count++;
    if (count == 0 && !calls_up_men(match))
        match_say(match, "No move is possible.\n");
    else if (count == 0)
        match_say(match, "Any jump may be made that calls up men from the army's rows.\n");
    size_t column = 0;
    for (size_t i = 0; i < count && i < MOST_CHOICES_LISTED; i++) {
        char move[256];
        spell_move(match, &lf_result_choice(match->now, i)->move, move, sizeof move);
        bool wraps = column > 0 && column + strlen(move) + 3 > LINE_WIDTH;
        match_say(match, "%s%s", i == 0 ? "  " : wraps ? ",\n  " : ", ", move);
        column = (wraps ? 0 : column) + strlen(move) + 2;
    }
    if (count > MOST_CHOICES_LISTED)
        match_say(match, ",\n  and %zu more", count - MOST_CHOICES_LISTED);
    match_say(match, count > 0 ? "\n" : "");
}

static const char *notation_of(const Match *match) {
    if (match_is_drawn(match))
        return "A move is the name of the next cell. Where there are several tours, / begins the "
               "next.";
    if (match_is(match, "chess"))
        return "A move is in algebraic or descriptive notation: Nf3, g1-f3 or Kt-KB3.";
    if (match_is(match, "trains"))
        return "A move is a run: ENGINE east|west [via CELL] [pull WAGONS] for CELLS.";
    return "A move is from-to, a chain such as 3-7-1, or the name of the piece.";
}

void match_say_help(const Match *match) {
    match_say(match,
              "%s\n"
              "Several may share a line. These stand alone:\n"
              "  undo, redo   take a move back, or play it again\n"
              "  hint         a best move from here\n"
              "  moves        the legal moves\n"
              "  restart      back to the start\n"
              "  solution     a solution from the start\n"
              "  help, quit\n"
              "For a piece with one of these names, put 'move' first, as in 'move undo'.\n",
              notation_of(match));
}
