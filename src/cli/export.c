/* The `export` command. */
#include "output.h"
#include "session.h"

#include <stdlib.h>
#include <string.h>

enum { DOMAIN_FILE, PROBLEM_FILE, FILE_COUNT };

/* NAME, with or without ".pddl", gives NAME-domain.pddl and NAME-problem.pddl. */
static lf_status name_files(Session *session, Buffer *paths) {
    static const char *const endings[] = {"-domain.pddl", "-problem.pddl"};
    const char *name = session->request.output;
    const char *dot = strrchr(name, '.');
    size_t length = dot && strcmp(dot, ".pddl") == 0 ? (size_t)(dot - name) : strlen(name);
    lf_status status = LF_SOLVED;
    for (size_t i = 0; i < FILE_COUNT && status == LF_SOLVED; i++) {
        buffer_add(&paths[i], name, length);
        buffer_add(&paths[i], endings[i], strlen(endings[i]));
        status = console_written(&session->console, !paths[i].failed);
        if (status == LF_SOLVED)
            status = output_check(&session->console, paths[i].bytes, session->request.operands[0]);
    }
    return status;
}

static lf_status make_texts(Console *console, const lf_puzzle *puzzle, Buffer *texts) {
    if (lf_puzzle_error(puzzle))
        return console_error(console, lf_puzzle_error(puzzle));
    const char *fault =
        lf_write_pddl(&(lf_output){.write = buffer_add, .context = &texts[DOMAIN_FILE]},
                      &(lf_output){.write = buffer_add, .context = &texts[PROBLEM_FILE]}, puzzle);
    if (fault)
        return console_fail(console, "%s", fault);
    return console_written(console, !texts[DOMAIN_FILE].failed && !texts[PROBLEM_FILE].failed);
}

lf_status run_export(Session *session) {
    const Request *request = &session->request;
    Buffer paths[FILE_COUNT] = {0};
    Buffer texts[FILE_COUNT] = {0};
    lf_puzzle *puzzle = NULL;
    bool is_to_files = request->output && strcmp(request->output, "-") != 0;
    lf_status status = is_to_files ? name_files(session, paths) : LF_SOLVED;
    if (status == LF_SOLVED)
        status = session_load(session, request->operands[0], &puzzle);
    if (status == LF_SOLVED)
        status = make_texts(&session->console, puzzle, texts);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (status == LF_SOLVED)
            status = output_write(&session->console, is_to_files ? paths[i].bytes : "-",
                                  texts[i].bytes, texts[i].length);
        free(paths[i].bytes);
        free(texts[i].bytes);
    }
    lf_puzzle_free(puzzle);
    return status;
}
