/* The input is .leap text, which is read, shown, briefly solved and drawn, and sometimes set up for
 * play. */
#include "fuzz/harness.h"

enum { POLLS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lf_puzzle *puzzle = fuzz_read(&(lf_source){.text = (const char *)data, .length = size});
    if (!puzzle)
        return 0;
    lf_result *result = fuzz_solve(puzzle, POLLS);
    fuzz_write(result);
    if (size % 2 == 0)
        fuzz_draw(puzzle, result, LF_VIEW_POSITION);
    else
        fuzz_draw(puzzle, NULL, size % 4 == 1 ? LF_VIEW_DEFAULT : LF_VIEW_GOAL);
    lf_result_free(result);
    if (size % 4 == 0) {
        lf_result *game = lf_play(puzzle, NULL);
        fuzz_write(game);
        lf_result_free(game);
    }
    lf_puzzle_free(puzzle);
    return 0;
}
