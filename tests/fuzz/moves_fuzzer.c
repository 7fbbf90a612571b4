/* The input's first line names a built-in puzzle. The rest is a move list, to replay and play. */
#include "fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PUZZLES = 1024 };

/* Each is read once, and kept. */
static const lf_puzzle *library_puzzle(const char *name) {
    static lf_puzzle *puzzles[MOST_PUZZLES];
    for (size_t i = 0; i < MOST_PUZZLES && lf_library_name(i); i++) {
        if (strcmp(lf_library_name(i), name) != 0)
            continue;
        const char *text = lf_library_text(name);
        if (!puzzles[i])
            puzzles[i] = lf_puzzle_parse(NULL, &(lf_source){.text = text, .length = strlen(text)});
        return puzzles[i];
    }
    return NULL;
}

static char *write_moves(const lf_result *result) {
    size_t size = 1;
    for (size_t i = 0; lf_result_move(result, i); i++)
        size += strlen(lf_result_move(result, i)->text) + 1;
    char *list = calloc(size, 1);
    if (!list)
        abort();
    for (size_t i = 0, at = 0; lf_result_move(result, i); i++)
        at += (size_t)snprintf(list + at, size - at, "%s ", lf_result_move(result, i)->text);
    return list;
}

static void check_written_moves(const lf_puzzle *puzzle, const lf_result *played) {
    char *list = write_moves(played);
    lf_result *again = lf_play(puzzle, list);
    const lf_summary *first = lf_result_summary(played);
    const lf_summary *second = lf_result_summary(again);
    fuzz_require(second->status == LF_SOLVED && second->goal == first->goal &&
                     second->move_count == first->move_count,
                 "the texts of the moves make up the list again", list);
    lf_result_free(again);
    free(list);
}

static void try_moves(const lf_puzzle *puzzle, const char *moves) {
    lf_result *replayed = lf_replay(puzzle, moves);
    lf_result *played = lf_play(puzzle, moves);
    const lf_summary *game = lf_result_summary(played);
    bool is_game = strcmp(lf_puzzle_about(puzzle)->genre, "counting") != 0;
    if (is_game && lf_result_summary(replayed)->status == LF_SOLVED)
        fuzz_require(game->status == LF_SOLVED, "a solution can be played",
                     game->error ? game->error->message : game->reason);
    fuzz_write(replayed);
    if (game->status == LF_SOLVED) {
        fuzz_write(played);
        if (game->move_count > 0)
            check_written_moves(puzzle, played);
    }
    lf_result_free(played);
    lf_result_free(replayed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *name = fuzz_string(data, size);
    char *end = strchr(name, '\n');
    if (end) {
        *end = '\0';
        const lf_puzzle *puzzle = library_puzzle(name);
        if (puzzle)
            try_moves(puzzle, end + 1);
    }
    free(name);
    return 0;
}
