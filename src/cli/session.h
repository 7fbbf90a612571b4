/* What the commands share. */
#ifndef LF_CLI_SESSION_H
#define LF_CLI_SESSION_H

#include "input.h"

struct Session {
    Request request;
    Console console;
    lf_host host;
    lf_solver *solver; /* for a command that searches */
    uint64_t listed;   /* solutions so far */
};

typedef lf_result *Ask(lf_solver *solver, const lf_puzzle *puzzle);

/* The text of a puzzle, with the command line's overrides. */
lf_source session_source(const Session *session, const char *operand, const char *text,
                         size_t length);
/* Reads and parses a puzzle, and shows its warnings. Returns LF_SOLVED if the caller then has a
 * puzzle to free, which may hold an error; otherwise the user has been told why not. */
lf_status session_load(Session *session, const char *operand, lf_puzzle **puzzle);

/* Adds the operands that follow the puzzle, or for "-" standard input. Returns as session_load. */
lf_status gather_moves(Session *session, Buffer *moves);

/* The status that stands for two together. */
lf_status worse_status(lf_status a, lf_status b);

lf_status run_question(Session *session, Ask *ask);
lf_status run_solve(Session *session);
lf_status run_batch(Session *session, Ask *ask);
lf_status run_draw(Session *session);
lf_status run_export(Session *session);
lf_status run_play(Session *session);
lf_status run_prove(Session *session);
lf_status run_sweep(Session *session);
lf_status run_test(Session *session);

#endif
