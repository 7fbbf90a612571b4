/* --batch: one question for each start in a file, all put to one solver. */
#include "session.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Session *session;
    Ask *ask;
    lf_source source; /* its start is the line in hand, or with no puzzle its text is */
    const char *line_text;
    bool has_puzzle;
    uint32_t line;
    bool warned;
    bool hopeless; /* the puzzle itself is at fault, so every line would fail alike */
} Batch;

static bool fails_without_start(const Batch *batch, const lf_diagnostic *error) {
    lf_source source = batch->source;
    source.start = NULL;
    lf_puzzle *puzzle = lf_puzzle_parse(&batch->session->host, &source);
    const lf_diagnostic *own = lf_puzzle_error(puzzle);
    bool alike = own && own->line == error->line && strcmp(own->message, error->message) == 0;
    lf_puzzle_free(puzzle);
    return alike;
}

/* Places an error on the batch file's line. */
static lf_status blame_line(Batch *batch, lf_diagnostic error) {
    char message[1024];
    if (batch->has_puzzle ? error.origin != LF_ORIGIN_START : error.line == 0) {
        if (error.line > 0) {
            (void)snprintf(message, sizeof message, "%s (%s, line %u)", error.message, error.name,
                           error.line);
            error.message = message;
        }
        error.column = 1;
        error.width = (uint32_t)strlen(batch->line_text);
    }
    error.name = input_name(batch->session->request.batch);
    error.line = batch->line;
    if (error.origin != LF_ORIGIN_START || !error.line_text)
        error.line_text = batch->line_text;
    return console_error(&batch->session->console, &error);
}

static lf_status answer_line(Batch *batch) {
    Session *session = batch->session;
    lf_puzzle *puzzle = lf_puzzle_parse(&session->host, &batch->source);
    const lf_diagnostic *unreadable = lf_puzzle_error(puzzle);
    if (unreadable) {
        batch->hopeless = batch->has_puzzle && unreadable->origin == LF_ORIGIN_PUZZLE &&
                          fails_without_start(batch, unreadable);
    } else if (!batch->warned) {
        console_warnings(&session->console, puzzle);
        batch->warned = batch->has_puzzle || lf_puzzle_warning(puzzle, 0);
    }
    const char *fault = lf_notation_fault(puzzle, session->request.notation);
    if (fault) {
        lf_puzzle_free(puzzle);
        return blame_line(batch, (lf_diagnostic){.message = fault});
    }
    lf_result *result = batch->ask(session->solver, puzzle);
    const lf_diagnostic *error = lf_result_summary(result)->error;
    lf_status status = error && !batch->hopeless ? blame_line(batch, *error)
                                                 : console_result(&session->console, result);
    lf_result_free(result);
    lf_puzzle_free(puzzle);
    return status;
}

/* Nothing to be seen but a comment or a Markdown fence. */
static bool holds_no_start(const char *line) {
    static const char *const unseen[] = {" ",      "\t",     "\f",     "\x1a",  "\xa0",
                                         "\u00a0", "\u200b", "\u3000", "\ufeff"};
    for (size_t i = 0; i < sizeof unseen / sizeof *unseen;) {
        bool is_next = strncmp(line, unseen[i], strlen(unseen[i])) == 0;
        line += is_next ? strlen(unseen[i]) : 0;
        i = is_next ? 0 : i + 1;
    }
    return *line == '\0' || *line == '#' || strncmp(line, "```", 3) == 0;
}

static lf_status take_line(Batch *batch, Buffer *line) {
    if (line->bytes[line->length - 1] == '\n')
        line->bytes[--line->length] = '\0';
    batch->line++;
    batch->line_text = line->bytes;
    if (batch->has_puzzle) {
        batch->source.start = line->bytes;
    } else {
        batch->source.text = line->bytes;
        batch->source.length = line->length;
    }
    if (strlen(line->bytes) < line->length)
        return blame_line(
            batch, (lf_diagnostic){.message = "the line holds a zero byte; save it as UTF-8 text"});
    return holds_no_start(line->bytes) ? LF_SOLVED : answer_line(batch);
}

static lf_status take_lines(Batch *batch, FILE *file) {
    Console *console = &batch->session->console;
    TextStream stream = {.path = batch->session->request.batch, .file = file};
    Buffer line = {0};
    lf_status worst = LF_SOLVED;
    while (!batch->hopeless && console_goes_on(console)) {
        line.length = 0;
        lf_status read = input_line(console, &stream, &line);
        worst = worse_status(worst, read);
        if (read != LF_SOLVED || line.length == 0)
            break;
        worst = worse_status(worst, take_line(batch, &line));
    }
    free(line.bytes);
    return console_interrupted() ? LF_UNKNOWN : worst;
}

lf_status run_batch(Session *session, Ask *ask) {
    bool has_puzzle = session->request.operand_count > 0;
    const char *operand = has_puzzle ? session->request.operands[0] : session->request.batch;
    Buffer text = {0};
    FILE *file = NULL;
    lf_status status = has_puzzle ? input_puzzle(&session->console, operand, &text) : LF_SOLVED;
    if (status == LF_SOLVED)
        status = input_open(&session->console, session->request.batch, &file);
    if (status == LF_SOLVED) {
        Batch batch = {.session = session,
                       .ask = ask,
                       .has_puzzle = has_puzzle,
                       .source = session_source(session, operand, text.bytes, text.length)};
        status = take_lines(&batch, file);
    }
    input_close(file);
    free(text.bytes);
    return status;
}
