/* Showing a puzzle, and the whole way from any text to a puzzle and back. */
#include "base/text.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FILES = 256 };

typedef struct Library {
    const char *texts[MOST_FILES];
    uint32_t count;
} Library;

static const char *read_file(Arena *arena, const char *path) {
    Text text = {.arena = arena};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char buffer[BUFSIZ];
    for (size_t size = sizeof buffer; file && size == sizeof buffer;) {
        size = fread(buffer, 1, sizeof buffer, file);
        text_add_bytes(&text, buffer, size);
    }
    assert_true(file && fclose(file) == 0);
    return text_string(&text);
}

static Library read_library(Arena *arena) {
    Library library = {0};
    DIR *folder = opendir("puzzles");
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;)
        if (strstr(entry->d_name, ".leap") && library.count < MOST_FILES)
            library.texts[library.count++] =
                read_file(arena, arena_format(arena, "puzzles/%s", entry->d_name));
    assert_true(folder && closedir(folder) == 0 && library.count > 0);
    return library;
}

static void check_round_trip(Arena *arena, const Parsed *parsed) {
    const char *shown = show_puzzle(arena, parsed);
    Parsed again = accept_input(arena, (ParseInput){.text = shown});
    if (strcmp(describe_puzzle(arena, parsed->puzzle), describe_puzzle(arena, again.puzzle)) != 0)
        fail_msg("this is not the puzzle that was shown:\n%s", shown);
}

static void show_spells_everything_out(void **state) {
    ParseInput input = {.text = "let n = 1\nrule hop: any . -> . any\nstart\n  o#\n  ..\n"
                                "goal count o >= {n}\nand o on a1\nexpect length 1,000",
                        .settings = &(Setting){"n", 2},
                        .setting_count = 1,
                        .metric = LF_METRIC_RUNS,
                        .start = "o 10 ."};
    Parsed parsed = accept_input(*state, input);
    assert_string_equal(show_puzzle(*state, &parsed), "board grid 2x2\n"
                                                      "start\n"
                                                      "   o  -\n"
                                                      "  10  .\n"
                                                      "goal count o >= 2\n"
                                                      "and o on a1\n"
                                                      "rule hop orthogonal: any . -> . any\n"
                                                      "metric runs\n"
                                                      "expect length 1000\n");
}

static void the_library_reads_without_warnings_and_shows_as_itself(void **state) {
    Library library = read_library(*state);
    for (uint32_t i = 0; i < library.count; i++) {
        Parsed parsed = accept_input(*state, (ParseInput){.text = library.texts[i]});
        assert_int_equal(parsed.warning_count, 0);
        assert_true(parsed.puzzle->title && parsed.puzzle->source && parsed.puzzle->note);
        check_round_trip(*state, &parsed);
    }
}

static void random_puzzles_show_as_themselves(void **state) {
    for (uint64_t seed = 0; seed < 500; seed++, arena_free(*state)) {
        char text[RANDOM_PUZZLE_BYTES];
        random_puzzle_text(seed, text, sizeof text);
        Parsed parsed = accept_input(*state, (ParseInput){.text = text});
        check_round_trip(*state, &parsed);
    }
}

static void awkward_puzzles_show_as_themselves(void **state) {
    static const ParseInput inputs[] = {
        {.text = "start 10 / 11 / .\nrule s: any . -> . any"},
        {.text = "start - - / A .\nrule s: any . -> . any"},
        {.text = "start A B / rest .\nrule s: any . -> . any"},
        {.text = "start A B / and .\nrule s: any . -> . any"},
        {.text = "board triangle 3\nstart - 10 line 蛙 . .\nrule s: any . -> . any"},
        {.text = "start off on .\ngoal on on .\nrule s: any . -> . any"},
        {.text = "board graph\ncells all any\nline all any\nstart A .\ngoal A on any\n"
                 "and . on any any all\nrule s: A . -> . A"},
        {.text = "start F . T\nrule f: F . -> . F\nrule t: T . -> . T\nfix T", .start = "F . ."},
        {.text = "blocks\nstart F . T\nrule t: T . -> . T", .start = "F F ."},
    };
    for (size_t i = 0; i < LENGTH_OF(inputs); i++) {
        Parsed parsed = accept_input(*state, inputs[i]);
        check_round_trip(*state, &parsed);
    }
}

/* Cuts out a few bytes, and puts in a sign or a piece of the same text. */
static const char *damage(Arena *arena, const char *text, uint64_t *seed) {
    static const char *const signs[] = {"",  " ", "\n", "\n  ", "#", "-", ".",  "?", "/",   ":",
                                        "*", "{", "}",  "(",    "=", "0", "..", "é", "\xff"};
    uint32_t length = (uint32_t)strlen(text);
    uint32_t at = random_below(seed, length);
    uint32_t resume = at + random_below(seed, MIN(length - at, 4));
    bool copies = random_below(seed, 3) == 0;
    return arena_format(arena, "%.*s%.*s%s", (int)at, text, (int)random_below(seed, 20),
                        copies ? text + random_below(seed, length)
                               : signs[random_below(seed, LENGTH_OF(signs))],
                        text + resume);
}

static void damaged_text_is_a_puzzle_or_an_error(void **state) {
    Arena *kept = *state;
    Library library = read_library(kept);
    unsigned refused = 0;
    for (uint64_t round = 0, seed = 1; round < 4000; round++) {
        Arena arena = {.budget = kept->budget};
        char random[RANDOM_PUZZLE_BYTES];
        const char *text = random;
        if (round % 2 == 0 && library.count > 0)
            text = library.texts[random_below(&seed, library.count)];
        else
            random_puzzle_text(round, random, sizeof random);
        Parsed parsed = try_input(&arena, (ParseInput){.text = damage(&arena, text, &seed)});
        assert_false(parsed.out_of_memory);
        if (parsed.puzzle)
            check_round_trip(&arena, &parsed);
        else
            assert_true(parsed.error.message && parsed.error.line_text);
        refused += !parsed.puzzle;
        arena_free(&arena);
    }
    assert_in_range(refused, 1000, 3500);
}

static void running_out_of_memory_at_any_point_is_reported(void **state) {
    Library library = read_library(*state);
    for (uint32_t i = 0; i < library.count; i++) {
        const char *shown = NULL;
        for (size_t memory = 1; !shown; memory += 512) {
            Budget budget;
            budget_init(&budget, NULL, &(lf_options){.memory = memory});
            Arena arena = {.budget = &budget};
            Parsed parsed = try_input(&arena, (ParseInput){.text = library.texts[i]});
            assert_true(parsed.puzzle ? !parsed.out_of_memory : parsed.out_of_memory);
            shown = parsed.puzzle ? show_puzzle(&arena, &parsed) : NULL;
            if (shown)
                check_round_trip(*state, &parsed);
            arena_free(&arena);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(show_spells_everything_out),
        ARENA_TEST(the_library_reads_without_warnings_and_shows_as_itself),
        ARENA_TEST(random_puzzles_show_as_themselves),
        ARENA_TEST(awkward_puzzles_show_as_themselves),
        ARENA_TEST(damaged_text_is_a_puzzle_or_an_error),
        ARENA_TEST(running_out_of_memory_at_any_point_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
