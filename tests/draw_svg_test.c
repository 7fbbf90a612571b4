/* The SVG writer, and lf_draw as a page calls it. */
#include "draw/svg.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void text_is_escaped_and_numbers_are_short(void **state) {
    (void)state;
    Budget budget;
    budget_init(&budget, NULL, NULL);
    Arena arena = {.budget = &budget};
    Text svg = {.arena = &arena};
    svg_add(&svg, "<a b=\"%s\">%g %g %g %g %u %d%%",
            "<&>\"'\x01\x7f\xff\xc2\x85\xef\xbf\xbf\xed\xa0\x80\n\xc3\xa9\xc3", 2.0, -0.05, -1e-9,
            1.23456, 7U, -7);
    assert_string_equal(text_string(&svg),
                        "<a b=\"&lt;&amp;&gt;&quot;&#39; \xc3\xa9\">2 -0.05 0 1.235 7 -7%");
    arena_free(&arena);
}

typedef struct {
    char bytes[1 << 16];
    size_t length;
} File;

static void keep(void *context, const char *bytes, size_t length) {
    File *file = context;
    assert_true(file->length + length < sizeof file->bytes);
    memcpy(file->bytes + file->length, bytes, length);
    file->length += length;
    file->bytes[file->length] = '\0';
}

static lf_puzzle *library_puzzle(const lf_host *host, const char *name) {
    const char *text = lf_library_text(name);
    return lf_puzzle_parse(host, &(lf_source){.text = text, .length = strlen(text)});
}

static void a_bare_picture_shows_the_game_so_far(void **state) {
    (void)state;
    static File file;
    lf_puzzle *puzzle = library_puzzle(NULL, "four-frogs");
    lf_result *game = lf_play(puzzle, "a3-c2");
    assert_null(lf_draw(&(lf_output){.write = keep, .context = &file}, puzzle, game,
                        &(lf_drawing){LF_VIEW_POSITION, true}));
    assert_non_null(strstr(file.bytes, "viewBox=\"0 0 "));
    assert_non_null(strstr(file.bytes, "data-cell=\"c2\" data-cells=\"c2\" data-piece=\"W\""));
    assert_null(strstr(file.bytes, "data-cells=\"a3\""));
    assert_null(strstr(file.bytes, "lf-paper"));
    lf_result_free(game);
    lf_puzzle_free(puzzle);
}

/* Fails the one allocation that the context counts down to. */
static void *allocate_but_one(void *context, size_t size) {
    size_t *countdown = context;
    if (--*countdown == 0)
        return NULL;
    void *memory = aligned_alloc(64, (size + 63) / 64 * 64);
    return memory ? memset(memory, 0, size) : NULL;
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

static void nothing_is_written_when_memory_is_out(void **state) {
    (void)state;
    static const char *const NAMES[] = {"klotski", "railway", "conways-soldiers", "crusader"};
    static File file;
    for (size_t i = 0; i < 2 * (sizeof NAMES / sizeof *NAMES); i++) {
        size_t countdown = SIZE_MAX;
        lf_host host = {.context = &countdown, .allocate = allocate_but_one, .release = release};
        lf_puzzle *puzzle = library_puzzle(&host, NAMES[i / 2]);
        lf_drawing drawing = {.view = i % 2 ? LF_VIEW_GOAL : LF_VIEW_POSITION};
        const char *fault = "";
        for (size_t failing = 1; fault; failing++) {
            assert_true(failing < 1000);
            countdown = failing;
            file.length = 0;
            fault = lf_draw(&(lf_output){.write = keep, .context = &file}, puzzle, NULL, &drawing);
            assert_true((file.length == 0) == (fault != NULL));
        }
        lf_puzzle_free(puzzle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_escaped_and_numbers_are_short),
        cmocka_unit_test(a_bare_picture_shows_the_game_so_far),
        cmocka_unit_test(nothing_is_written_when_memory_is_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
