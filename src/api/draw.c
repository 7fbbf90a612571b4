/* Pictures. Each is finished in memory first, so that none is handed over in part. */
#include "api/handles.h"
#include "draw/picture.h"

static const char OUT_OF_MEMORY[] = "there is not enough memory for the picture";

const char *lf_draw(const lf_output *output, const lf_puzzle *puzzle, const lf_result *result,
                    const lf_drawing *drawing) {
    if (!puzzle && !result)
        return OUT_OF_MEMORY;
    if (!result && !puzzle->parsed.puzzle)
        return puzzle->error.message ? puzzle->error.message : OUT_OF_MEMORY;
    Report report = result ? result->report : (Report){.puzzle = puzzle->parsed.puzzle};
    if (report.summary.error)
        return report.summary.error->message;
    /* On an unbounded board, moves are played on a window of their own. */
    if (report.replay.game.puzzle)
        report.puzzle = report.replay.game.puzzle;

    Budget budget;
    budget_init(&budget, result ? &result->handle.budget.host : &puzzle->handle.budget.host, NULL);
    Arena arena = {.budget = &budget};
    Text file = {.arena = &arena};
    const char *fault = picture_write(&file, &report, drawing ? *drawing : (lf_drawing){0});
    if (arena.failed)
        fault = OUT_OF_MEMORY;
    if (!fault)
        output->write(output->context, text_string(&file), file.length);
    arena_free(&arena);
    return fault;
}
