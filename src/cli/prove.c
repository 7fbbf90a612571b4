/* The `prove` command. */
#include "output.h"
#include "session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void add_text(Buffer *command, const char *text) {
    buffer_add(command, text, strlen(text));
}

/* Adds a space and a word, quoted if a shell would need that. */
static void add_word(Buffer *command, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    bool quoted = *word == '\0' || word[strspn(word, plain)] != '\0';
    add_text(command, quoted ? " '" : " ");
    for (; *word; word++) {
        if (*word == '\'')
            add_text(command, "'\\'");
        buffer_add(command, word, 1);
    }
    add_text(command, quoted ? "'" : "");
}

static void spell_check_command(const Request *request, Buffer *command) {
    const lf_source *overrides = &request->overrides;
    add_text(command, request->coq ? "coqc" : "leapfrog-verify");
    if (!request->coq)
        add_word(command, request->operands[0]);
    add_word(command, strcmp(request->output, "-") == 0 ? "FILE" : request->output);
    if (request->coq)
        return;
    for (size_t i = 0; i < overrides->setting_count; i++) {
        char value[32];
        (void)snprintf(value, sizeof value, "=%" PRId64, overrides->settings[i].value);
        add_text(command, " --set");
        add_word(command, overrides->settings[i].name);
        add_text(command, value);
    }
    if (overrides->metric != LF_METRIC_DEFAULT) {
        add_text(command, " --metric");
        add_word(command, METRICS[overrides->metric]);
    }
    if (overrides->from) {
        add_text(command, " --from");
        add_word(command, overrides->from);
    }
    if (overrides->start) {
        add_text(command, " --start");
        add_word(command, overrides->start);
    }
}

static lf_status deliver(Session *session, const lf_result *result) {
    Console *console = &session->console;
    const lf_summary *summary = lf_result_summary(result);
    const lf_certificate *certificate = lf_result_certificate(result);
    const char *path = session->request.output;
    if (summary->error)
        return console_error(console, summary->error);
    lf_status status = LF_UNKNOWN;
    if (certificate)
        status = output_write(console, path, certificate->bytes, certificate->size);
    if (status == LF_ERROR)
        return status;
    /* Where the certificate is the output, the account of it is a message. */
    bool is_piped = strcmp(path, "-") == 0;
    lf_output output = is_piped ? console_messages(console) : console->results;
    Buffer command = {0};
    spell_check_command(&session->request, &command);
    bool written = lf_write_proof(&output, result, is_piped ? NULL : path,
                                  command.failed ? NULL : command.bytes);
    free(command.bytes);
    return worse_status(status, console_written(console, written));
}

lf_status run_prove(Session *session) {
    const Request *request = &session->request;
    lf_puzzle *puzzle = NULL;
    lf_status status = output_check(&session->console, request->output, request->operands[0]);
    if (status == LF_SOLVED)
        status = session_load(session, request->operands[0], &puzzle);
    if (status == LF_SOLVED) {
        lf_result *result =
            lf_prove(session->solver, puzzle, request->coq ? LF_PROOF_COQ : LF_PROOF_CERTIFICATE);
        status = deliver(session, result);
        lf_result_free(result);
    }
    lf_puzzle_free(puzzle);
    return status;
}
