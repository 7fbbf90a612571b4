/* The library as a WebAssembly module, driven by module.js. It holds one puzzle, one result and one
 * solver at a time. Strings come in as terminated UTF-8, and text goes out through `host_write`. */
#include "leapfrog.h"

#include <stdlib.h>
#include <string.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else
#define EXPORT(name)
#define IMPORT(name)
#endif

IMPORT("write") void host_write(void *context, const char *bytes, size_t length);
IMPORT("now") double host_now(void *context);
IMPORT("diagnostic")
void host_diagnostic(const char *message, bool is_warning, lf_origin origin, uint32_t line,
                     uint32_t column, uint32_t width);

static const lf_host host = {.now = host_now, .cores = 1, .memory = (size_t)512 << 20};
static const lf_output output = {.write = host_write, .format = LF_FORMAT_JSON};

static lf_puzzle *puzzle;
static lf_result *result;
static lf_solver *solver;

EXPORT("allocate") void *bridge_allocate(size_t size) {
    return malloc(size);
}

EXPORT("release") void bridge_release(void *memory) {
    free(memory);
}

EXPORT("library") bool bridge_library(void) {
    return lf_write_library(&output);
}

EXPORT("libraryText") const char *bridge_library_text(const char *name) {
    return lf_library_text(name);
}

static void report(const lf_diagnostic *diagnostic) {
    if (diagnostic)
        host_diagnostic(diagnostic->message, diagnostic->is_warning, diagnostic->origin,
                        diagnostic->line, diagnostic->column, diagnostic->width);
}

static void forget_result(void) {
    lf_result_free(result);
    result = NULL;
}

/* `pairs` is a name and a decimal value for each setting, every one terminated. */
static lf_setting *read_settings(const char *pairs, size_t count) {
    lf_setting *settings = calloc(count + 1, sizeof *settings);
    for (size_t i = 0; settings && i < count; i++) {
        const char *value = pairs + strlen(pairs) + 1;
        settings[i] = (lf_setting){.name = pairs, .value = strtoll(value, NULL, 10)};
        pairs = value + strlen(value) + 1;
    }
    return settings;
}

/* Replaces the puzzle, and reports its error and warnings. False if memory is out. */
EXPORT("open")
bool bridge_open(const char *text, size_t length, const char *pairs, size_t setting_count,
                 lf_metric metric, const char *start) {
    forget_result();
    lf_puzzle_free(puzzle);
    lf_setting *settings = read_settings(pairs, setting_count);
    lf_source source = {.text = text,
                        .length = length,
                        .settings = settings,
                        .setting_count = setting_count,
                        .metric = metric,
                        .start = start};
    puzzle = settings ? lf_puzzle_parse(&host, &source) : NULL;
    free(settings);
    if (!puzzle)
        return false;
    report(lf_puzzle_error(puzzle));
    for (size_t i = 0; lf_puzzle_warning(puzzle, i); i++)
        report(lf_puzzle_warning(puzzle, i));
    return true;
}

EXPORT("about") bool bridge_about(void) {
    return lf_write_about(&output, puzzle);
}

static bool answer(lf_result *fresh) {
    result = fresh;
    report(lf_result_summary(result)->error);
    return lf_write_result(&output, result);
}

static lf_solver *solver_for(double seconds) {
    forget_result();
    if (!solver)
        solver = lf_solver_new(&host, NULL);
    lf_solver_allow(solver, seconds);
    return solver;
}

EXPORT("play") bool bridge_play(const char *moves) {
    forget_result();
    return answer(lf_play(puzzle, moves));
}

EXPORT("solve") bool bridge_solve(double seconds) {
    return answer(lf_solve(solver_for(seconds), puzzle));
}

EXPORT("count") bool bridge_count(double seconds) {
    return answer(lf_count(solver_for(seconds), puzzle));
}

EXPORT("advise") bool bridge_advise(double seconds, const char *moves) {
    return answer(lf_advise(solver_for(seconds), puzzle, moves));
}

/* Draws the last result, or else the puzzle. Returns NULL, or why there is no such picture. */
EXPORT("draw") const char *bridge_draw(bool of_result, lf_view view, bool bare) {
    return lf_draw(&output, puzzle, of_result ? result : NULL,
                   &(lf_drawing){.view = view, .bare = bare});
}
