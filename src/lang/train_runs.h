/* Runs as text, both ways:
 *
 *   run = engine ("east" | "west") ["via" cell | "line" number] ["pull" number] "for" number
 *
 * Commas, semicolons and numbers with a full stop may stand between runs. */
#ifndef LF_LANG_TRAIN_RUNS_H
#define LF_LANG_TRAIN_RUNS_H

#include "lang/movelist.h"
#include "model/train.h"

/* Of the replay's game, only the length, the state and the names are filled in. */
typedef struct TrainReplay {
    Replay replay;
    TrainRun *runs; /* one for each of its steps */
    size_t run_capacity;
} TrainReplay;

TrainReplay train_replay_text(Arena *arena, const Puzzle *puzzle, const char *text);
/* Legal runs from the start, as that reads them. NULL when memory is out. */
const char *train_write_runs(Arena *arena, const Puzzle *puzzle, const TrainRun *runs,
                             uint32_t count);

#endif
