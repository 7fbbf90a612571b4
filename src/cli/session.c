#include "session.h"

#include <stdlib.h>

lf_source session_source(const Session *session, const char *operand, const char *text,
                         size_t length) {
    lf_source source = session->request.overrides;
    source.name = input_name(operand);
    source.text = text;
    source.length = length;
    return source;
}

lf_status session_load(Session *session, const char *operand, lf_puzzle **puzzle) {
    Buffer text = {0};
    *puzzle = NULL;
    lf_status status = input_puzzle(&session->console, operand, &text);
    if (status == LF_SOLVED) {
        lf_source source = session_source(session, operand, text.bytes, text.length);
        *puzzle = lf_puzzle_parse(&session->host, &source);
        console_warnings(&session->console, *puzzle);
    }
    free(text.bytes);
    const char *fault = lf_notation_fault(*puzzle, session->request.notation);
    if (fault) {
        lf_puzzle_free(*puzzle);
        *puzzle = NULL;
        return console_fail(&session->console, "%s", fault);
    }
    return status;
}

lf_status worse_status(lf_status a, lf_status b) {
    /* What needs mending outranks what needs more time, and both outrank an answer. */
    static const int ranks[] = {[LF_SOLVED] = 0,  [LF_IMPOSSIBLE] = 1, [LF_UNKNOWN] = 2,
                                [LF_ILLEGAL] = 3, [LF_FAILED] = 3,     [LF_ERROR] = 4};
    return ranks[b] > ranks[a] ? b : a;
}
