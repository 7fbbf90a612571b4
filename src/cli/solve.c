/* The command `solve`: one solution, a list, or a sample. */
#include "session.h"

static bool print_solution(void *context, const lf_result *solution) {
    Session *session = context;
    return console_result(&session->console, solution) == LF_SOLVED &&
           ++session->listed != session->request.limit && session->console.write_error == 0;
}

static lf_status print_solutions(Session *session, const lf_puzzle *puzzle) {
    lf_result *list = (session->request.samples ? lf_sample : lf_list)(session->solver, puzzle,
                                                                       print_solution, session);
    lf_status status = lf_result_summary(list)->status;
    /* A file of games has no room for the closing count. */
    if (!session->request.pgn || status != LF_SOLVED)
        status = console_result(&session->console, list);
    lf_result_free(list);
    return status;
}

lf_status run_solve(Session *session) {
    if (!session->request.all)
        return run_question(session, lf_solve);
    lf_puzzle *puzzle = NULL;
    lf_status status = session_load(session, session->request.operands[0], &puzzle);
    if (status == LF_SOLVED)
        status = print_solutions(session, puzzle);
    lf_puzzle_free(puzzle);
    return status;
}
