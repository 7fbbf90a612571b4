/* The `test` command: several puzzles, and one verdict on them all. */
#include "session.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Session *session;
    lf_status worst;
    size_t passed, failed, undecided;
    Buffer objects; /* for JSON, held back because an error would take their place */
} Suite;

static lf_status hold_back(Suite *suite, const lf_result *result) {
    Buffer *objects = &suite->objects;
    if (objects->length > 0) {
        objects->length--; /* the end of the last object's line */
        buffer_add(objects, ", ", 2);
    }
    lf_output output = {.write = buffer_add, .context = objects, .format = LF_FORMAT_JSON};
    if (!lf_write_result(&output, result))
        objects->failed = true;
    return lf_result_summary(result)->status;
}

static lf_status test_puzzle(Suite *suite, const lf_puzzle *puzzle) {
    Session *session = suite->session;
    lf_result *result = lf_test(session->solver, puzzle);
    lf_status status = session->request.json && !lf_result_summary(result)->error
                           ? hold_back(suite, result)
                           : console_result(&session->console, result);
    lf_result_free(result);
    return status;
}

/* Returns false if the command's output has been cut short by an error. */
static bool test_operand(Suite *suite, const char *operand, bool built_in) {
    Session *session = suite->session;
    lf_puzzle *puzzle = NULL;
    lf_status loaded = LF_SOLVED;
    if (built_in) {
        const char *text = lf_library_text(operand);
        lf_source source = session_source(session, operand, text, strlen(text));
        puzzle = lf_puzzle_parse(&session->host, &source);
    } else {
        loaded = session_load(session, operand, &puzzle);
    }
    lf_status status = loaded == LF_SOLVED ? test_puzzle(suite, puzzle) : loaded;
    lf_puzzle_free(puzzle);
    suite->worst = worse_status(suite->worst, status);
    suite->passed += status == LF_SOLVED;
    suite->undecided += status == LF_UNKNOWN;
    suite->failed += status == LF_FAILED || status == LF_ERROR;
    return !session->request.json || (loaded == LF_SOLVED && status != LF_ERROR);
}

static lf_status print_json(Suite *suite) {
    Console *console = &suite->session->console;
    buffer_add(&suite->objects, "", 0);
    if (suite->objects.failed)
        return console_written(console, false);
    suite->objects.bytes[strcspn(suite->objects.bytes, "\n")] = '\0';
    console_print(console, "{\"status\": ");
    if (suite->worst == LF_UNKNOWN)
        console_print(console, "\"unknown\"");
    else
        console_print(console, suite->worst == LF_SOLVED ? "\"solved\"" : "\"failed\"");
    console_print(console, ", \"puzzles\": [");
    console_print(console, suite->objects.bytes);
    console_print(console, "]}\n");
    return suite->worst;
}

static void print_tally(const Suite *suite) {
    char line[128];
    (void)snprintf(line, sizeof line, "\n%zu puzzles: %zu passed, %zu failed, %zu undecided.\n",
                   suite->passed + suite->failed + suite->undecided, suite->passed, suite->failed,
                   suite->undecided);
    console_print(&suite->session->console, line);
}

lf_status run_test(Session *session) {
    const Request *request = &session->request;
    bool whole_library = request->operand_count == 0;
    Suite suite = {.session = session, .worst = LF_SOLVED};
    bool intact = true;
    size_t tested = 0;
    while (intact && console_goes_on(&session->console)) {
        const char *operand = whole_library ? lf_library_name(tested) : request->operands[tested];
        if (!operand)
            break;
        intact = test_operand(&suite, operand, whole_library);
        tested++;
    }
    if (console_interrupted())
        suite.worst = LF_UNKNOWN;
    if (request->json && intact)
        suite.worst = print_json(&suite);
    else if (!request->json && tested > 1)
        print_tally(&suite);
    free(suite.objects.bytes);
    return suite.worst;
}
