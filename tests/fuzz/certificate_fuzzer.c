/* The input is a puzzle's text followed by a certificate, or a certificate alone, which is then
 * checked against the puzzle that it quotes. Whatever is accepted must agree with the solver. */
#include "fuzz/harness.h"

#include "api/handles.h"
#include "verify/verify.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { POLLS = 200 };

static lf_puzzle *parse(const char *text, size_t length) {
    return lf_puzzle_parse(&fuzz_host, &(lf_source){.text = text, .length = length});
}

static lf_puzzle *quoted_puzzle(const char *certificate) {
    json_t *root = json_loads(certificate, 0, NULL);
    const char *text = json_string_value(json_object_get(root, "puzzle"));
    lf_puzzle *puzzle = text ? parse(text, strlen(text)) : NULL;
    json_decref(root);
    return puzzle;
}

static void compare_with_solver(const lf_puzzle *puzzle, const Verdict *verdict) {
    lf_result *result = fuzz_solve(puzzle, POLLS);
    const lf_summary *answer = lf_result_summary(result);
    lf_status denied = verdict->proved == PROVED_IMPOSSIBLE ? LF_SOLVED : LF_IMPOSSIBLE;
    fuzz_require(answer->status != denied, "what is proved is true", verdict->text);
    if (verdict->proved == PROVED_SHORTEST && answer->optimal)
        fuzz_require(answer->length == verdict->length, "a proved length is least", verdict->text);
    lf_result_free(result);
}

static bool has_run_out(void *context) {
    unsigned *polls = context;
    return ++*polls > POLLS;
}

static void check(const lf_puzzle *puzzle, const char *certificate, size_t length) {
    unsigned polls = 0;
    Budget budget;
    budget_init(&budget, &fuzz_host, &(lf_options){.context = &polls, .cancelled = has_run_out});
    Arena arena = {.budget = &budget};
    Verdict verdict = verify_certificate(&arena, puzzle->parsed.puzzle, certificate, length);
    fuzz_require(verdict.text && verdict.text[0], "a verdict is explained", NULL);
    if (verdict.proved != PROVED_NOTHING)
        compare_with_solver(puzzle, &verdict);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_string(data, size);
    const char *certificate = strstr(text, "{\"");
    size_t before = certificate ? (size_t)(certificate - text) : 0;
    lf_puzzle *puzzle = before > 0 ? parse(text, before) : quoted_puzzle(text);
    if (puzzle && !lf_puzzle_error(puzzle))
        check(puzzle, (const char *)data + before, size - before);
    lf_puzzle_free(puzzle);
    free(text);
    return 0;
}
