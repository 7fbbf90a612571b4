/* The `draw` command. */
#include "output.h"
#include "session.h"

#include <stdlib.h>
#include <string.h>

/* With no view asked for, these bound the search and the strip. */
enum { GLANCE_SECONDS = 2, MOST_STEPS_IN_STRIP = 120 };

typedef struct {
    Session *session;
    const lf_puzzle *puzzle;
    const char *path;
} Easel;

static void tell(Console *console, const char *words) {
    lf_output messages = console_messages(console);
    messages.write(messages.context, words, strlen(words));
}

/* `result` may be NULL, for the puzzle itself. */
static lf_status deliver(const Easel *easel, const lf_result *result, lf_view view) {
    Console *console = &easel->session->console;
    Buffer file = {0};
    const char *fault = lf_draw(&(lf_output){.write = buffer_add, .context = &file}, easel->puzzle,
                                result, &(lf_drawing){.view = view});
    lf_status status =
        fault ? console_fail(console, "%s", fault) : console_written(console, !file.failed);
    if (status == LF_SOLVED)
        status = output_write(console, easel->path, file.bytes, file.length);
    free(file.bytes);
    return status;
}

/* Says on standard error why a result has no picture, and returns its status. */
static lf_status refuse(const Easel *easel, const lf_result *result) {
    Console *console = &easel->session->console;
    const lf_summary *summary = lf_result_summary(result);
    if (summary->error)
        return console_error(console, summary->error);
    lf_output messages = console_messages(console);
    return worse_status(summary->status,
                        console_written(console, lf_write_result(&messages, result)));
}

static lf_status deliver_and_tell(const Easel *easel, const lf_result *result, lf_view view,
                                  const char *what) {
    lf_status status = deliver(easel, result, view);
    if (status == LF_SOLVED)
        tell(&easel->session->console, what);
    return status;
}

static lf_status draw_what_suits(const Easel *easel, const lf_result *result, bool is_given) {
    const lf_summary *summary = lf_result_summary(result);
    if (summary->status == LF_IMPOSSIBLE)
        return deliver_and_tell(easel, result, LF_VIEW_DEFAULT,
                                "Drew the reason why there is no solution.\n");
    if (summary->status != LF_SOLVED)
        return deliver_and_tell(easel, NULL, LF_VIEW_POSITION,
                                "Drew the start, since no solution was found in time; --view strip "
                                "searches to the end.\n");
    if (summary->move_count > 0 && !lf_result_route(result, 0) &&
        summary->length > MOST_STEPS_IN_STRIP)
        return deliver_and_tell(easel, is_given ? result : NULL, LF_VIEW_POSITION,
                                is_given ? "Drew the end; --view strip draws every step.\n"
                                         : "Drew the start, since the solution is long; --view "
                                           "strip draws every step.\n");
    return deliver_and_tell(easel, result, LF_VIEW_DEFAULT,
                            is_given ? "Drew the moves given.\n" : "Drew a solution.\n");
}

static lf_result *glance(const Easel *easel) {
    lf_options options = easel->session->request.options;
    if (options.seconds > 0)
        return lf_solve(easel->session->solver, easel->puzzle);
    options.seconds = GLANCE_SECONDS;
    lf_solver *solver = lf_solver_new(&easel->session->host, &options);
    lf_result *result = lf_solve(solver, easel->puzzle);
    lf_solver_free(solver);
    return result;
}

/* Moves that stop short of a goal can still be drawn. */
static lf_result *follow(const lf_puzzle *puzzle, const char *moves) {
    lf_result *replayed = lf_replay(puzzle, moves);
    if (lf_result_summary(replayed)->status != LF_ILLEGAL)
        return replayed;
    lf_result *played = lf_play(puzzle, moves);
    bool is_legal = lf_result_summary(played)->status == LF_SOLVED;
    lf_result_free(is_legal ? replayed : played);
    return is_legal ? played : replayed;
}

static lf_status draw_result(const Easel *easel, const lf_result *result, DrawView view,
                             bool is_given) {
    const lf_summary *summary = lf_result_summary(result);
    if (view == DRAW_ANY && !is_given && summary->error)
        return deliver_and_tell(easel, NULL, LF_VIEW_POSITION, "Drew the start.\n");
    if (!result || summary->error || summary->limit == LF_LIMIT_INTERRUPT ||
        (is_given && summary->status != LF_SOLVED))
        return refuse(easel, result);
    if (view == DRAW_ANY)
        return draw_what_suits(easel, result, is_given);
    if (view == DRAW_PROOF && summary->status == LF_SOLVED)
        return console_fail(&easel->session->console,
                            "the puzzle has a solution, so there is no proof of impossibility to "
                            "draw; try --view strip");
    if (summary->status != (view == DRAW_PROOF ? LF_IMPOSSIBLE : LF_SOLVED))
        return refuse(easel, result);
    return deliver(easel, result,
                   view == DRAW_END         ? LF_VIEW_POSITION
                   : view == DRAW_STRIP     ? LF_VIEW_STRIP
                   : view == DRAW_ANIMATION ? LF_VIEW_ANIMATION
                                            : LF_VIEW_DEFAULT);
}

static lf_status draw_view(const Easel *easel, DrawView view, const char *moves) {
    static const lf_view OF_THE_PUZZLE[DRAW_PROOF + 1] = {[DRAW_START] = LF_VIEW_POSITION,
                                                          [DRAW_GOAL] = LF_VIEW_GOAL,
                                                          [DRAW_STRING] = LF_VIEW_STRING,
                                                          [DRAW_DOT] = LF_VIEW_DOT};
    Session *session = easel->session;
    if (moves && (OF_THE_PUZZLE[view] || view == DRAW_CENSUS || view == DRAW_PROOF))
        return console_fail(&session->console,
                            "moves go only with the views end, strip and animation");
    if (OF_THE_PUZZLE[view])
        return deliver(easel, NULL, OF_THE_PUZZLE[view]);
    lf_result *result = moves                 ? follow(easel->puzzle, moves)
                        : view == DRAW_CENSUS ? lf_census(session->solver, easel->puzzle)
                        : view == DRAW_ANY    ? glance(easel)
                                              : lf_solve(session->solver, easel->puzzle);
    lf_status status = draw_result(easel, result, view, moves != NULL);
    lf_result_free(result);
    return status;
}

static bool names_dot_file(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && (strcmp(ending, ".dot") == 0 || strcmp(ending, ".gv") == 0);
}

lf_status run_draw(Session *session) {
    const Request *request = &session->request;
    Easel easel = {session, NULL, request->output ? request->output : "-"};
    DrawView view = request->view;
    if (names_dot_file(easel.path) && view != DRAW_ANY && view != DRAW_STRING && view != DRAW_DOT)
        return console_fail(&session->console, "only --view dot can be written to %s", easel.path);
    if (names_dot_file(easel.path))
        view = DRAW_DOT;
    lf_puzzle *puzzle = NULL;
    Buffer moves = {0};
    lf_status status = output_check(&session->console, easel.path, request->operands[0]);
    if (status == LF_SOLVED)
        status = session_load(session, request->operands[0], &puzzle);
    if (status == LF_SOLVED && lf_puzzle_error(puzzle))
        status = console_error(&session->console, lf_puzzle_error(puzzle));
    if (status == LF_SOLVED)
        status = gather_moves(session, &moves);
    easel.puzzle = puzzle;
    if (status == LF_SOLVED)
        status = draw_view(&easel, view, moves.bytes);
    free(moves.bytes);
    lf_puzzle_free(puzzle);
    return status;
}
