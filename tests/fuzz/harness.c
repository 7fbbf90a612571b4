#include "fuzz/harness.h"

#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const lf_host fuzz_host = {.memory = (size_t)2 << 20};

void fuzz_require(bool holds, const char *promise, const char *detail) {
    if (holds)
        return;
    (void)fprintf(stderr, "Broken promise: %s\n%s\n", promise, detail ? detail : "");
    abort();
}

char *fuzz_string(const uint8_t *data, size_t size) {
    char *copy = calloc(size + 1, 1);
    if (!copy)
        abort();
    return size > 0 ? memcpy(copy, data, size) : copy;
}

static bool has_run_out(void *context) {
    unsigned *polls = context;
    if (*polls == 0)
        return true;
    --*polls;
    return false;
}

lf_result *fuzz_solve(const lf_puzzle *puzzle, unsigned polls) {
    lf_options options = {.context = &polls, .cancelled = has_run_out};
    lf_solver *solver = lf_solver_new(&fuzz_host, &options);
    lf_result *result = lf_solve(solver, puzzle);
    lf_solver_free(solver);
    return result;
}

typedef struct {
    char *bytes; /* terminated; NULL while nothing has been written */
    size_t length;
} Written;

static void append(void *context, const char *bytes, size_t length) {
    Written *written = context;
    char *grown = realloc(written->bytes, written->length + length + 1);
    if (!grown)
        abort();
    memcpy(grown + written->length, bytes, length);
    written->bytes = grown;
    written->length += length;
    grown[written->length] = '\0';
}

static lf_output output_to(Written *written, lf_format format) {
    return (lf_output){.write = append, .context = written, .format = format};
}

static void check_and_free(Written *written) {
    for (size_t at = 0; at < written->length;) {
        uint32_t character = (unsigned char)written->bytes[at];
        size_t size = 1;
        if (character >= 0x80)
            size = utf8_decode(written->bytes + at, written->length - at, &character);
        fuzz_require(size > 0 && character != 0, "what is written is UTF-8", written->bytes);
        at += size;
    }
    free(written->bytes);
}

void fuzz_write(const lf_result *result) {
    Written written = {0};
    for (lf_format format = LF_FORMAT_TEXT; format <= LF_FORMAT_JSON; format++) {
        lf_output output = output_to(&written, format);
        (void)lf_write_result(&output, result);
    }
    check_and_free(&written);
}

void fuzz_draw(const lf_puzzle *puzzle, const lf_result *result, lf_view view) {
    Written written = {0};
    lf_output output = output_to(&written, LF_FORMAT_TEXT);
    const char *refusal = lf_draw(&output, puzzle, result, &(lf_drawing){.view = view});
    fuzz_require(!refusal || written.length == 0, "a refused picture writes nothing", refusal);
    check_and_free(&written);
}

static void write_diagnostic(const lf_diagnostic *diagnostic) {
    fuzz_require(diagnostic->message && diagnostic->message[0], "a fault has a message", NULL);
    Written written = {0};
    for (lf_format format = LF_FORMAT_TEXT; format <= LF_FORMAT_JSON; format++) {
        lf_output output = output_to(&written, format);
        (void)lf_write_diagnostic(&output, diagnostic);
    }
    check_and_free(&written);
}

static Written show(const lf_puzzle *puzzle) {
    Written written = {0};
    lf_output output = output_to(&written, LF_FORMAT_TEXT);
    (void)lf_write_puzzle(&output, puzzle);
    return written;
}

/* Memory may run out at any step, and then there is nothing to compare. */
static void check_round_trip(const lf_puzzle *puzzle) {
    Written shown = show(puzzle);
    if (!shown.bytes)
        return;
    lf_source source = {.text = shown.bytes, .length = shown.length};
    lf_puzzle *again = lf_puzzle_parse(&fuzz_host, &source);
    if (again) {
        const lf_diagnostic *error = lf_puzzle_error(again);
        fuzz_require(!error, "what is shown can be read", error ? error->message : NULL);
        Written reshown = show(again);
        fuzz_require(!reshown.bytes || strcmp(shown.bytes, reshown.bytes) == 0,
                     "what is shown shows the same", shown.bytes);
        free(reshown.bytes);
    }
    lf_puzzle_free(again);
    check_and_free(&shown);
}

lf_puzzle *fuzz_read(const lf_source *source) {
    lf_puzzle *puzzle = lf_puzzle_parse(&fuzz_host, source);
    if (!puzzle)
        return NULL;
    if (lf_puzzle_error(puzzle)) {
        write_diagnostic(lf_puzzle_error(puzzle));
        lf_puzzle_free(puzzle);
        return NULL;
    }
    for (size_t i = 0; lf_puzzle_warning(puzzle, i); i++)
        write_diagnostic(lf_puzzle_warning(puzzle, i));
    check_round_trip(puzzle);
    return puzzle;
}
