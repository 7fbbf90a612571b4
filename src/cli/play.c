/* The `play` command: a game in the terminal, or a page that plays. */
#include "play.h"

#include "output.h"

#include <stdlib.h>
#include <string.h>

/* `source` is NULL for the gallery. */
static lf_status write_page(Session *session, const lf_source *source) {
    Console *console = &session->console;
    const char *path = session->request.output;
    Buffer page = {0};
    const char *fault = lf_write_page(&(lf_output){.write = buffer_add, .context = &page}, source);
    lf_status status =
        fault ? console_fail(console, "%s", fault) : console_written(console, !page.failed);
    if (status == LF_SOLVED)
        status = output_write(console, path, page.bytes, page.length);
    if (status == LF_SOLVED && strcmp(path, "-") != 0 && !session->request.json) {
        console_print(console, "Wrote ");
        console_print(console, path);
        console_print(console, "; open it in a browser.\n");
    }
    free(page.bytes);
    return status;
}

static lf_status play_source(Session *session, const lf_source *source) {
    lf_puzzle *puzzle = lf_puzzle_parse(&session->host, source);
    console_warnings(&session->console, puzzle);
    lf_status status = !puzzle ? console_written(&session->console, false)
                       : lf_puzzle_error(puzzle)
                           ? console_error(&session->console, lf_puzzle_error(puzzle))
                       : session->request.output ? write_page(session, source)
                                                 : match_run(session, puzzle);
    lf_puzzle_free(puzzle);
    return status;
}

/* NULL if the request makes sense. */
static const char *request_fault(const Request *request) {
    if (request->gallery && (request->operand_count > 0 || !request->output))
        return "--gallery takes no puzzle, and needs a file: 'leapfrog play --gallery -o "
               "index.html'";
    if (!request->gallery && request->operand_count == 0)
        return "too few arguments; write 'leapfrog play PUZZLE', with a name from 'leapfrog list'";
    if (!request->output && strcmp(request->operands[0], "-") == 0)
        return "the moves come from standard input, so the puzzle cannot; name a file";
    if (!request->output && request->json)
        return "a game in the terminal is not written as JSON; 'leapfrog hint --json' is";
    return NULL;
}

lf_status run_play(Session *session) {
    const Request *request = &session->request;
    Console *console = &session->console;
    if (request_fault(request))
        return console_fail(console, "%s", request_fault(request));
    const char *operand = request->gallery ? "-" : request->operands[0];
    lf_status status =
        request->output ? output_check(console, request->output, operand) : LF_SOLVED;
    if (status != LF_SOLVED)
        return status;
    if (request->gallery)
        return write_page(session, NULL);
    Buffer text = {0};
    status = input_puzzle(console, operand, &text);
    if (status == LF_SOLVED) {
        lf_source source = session_source(session, operand, text.bytes, text.length);
        status = play_source(session, &source);
    }
    free(text.bytes);
    return status;
}
