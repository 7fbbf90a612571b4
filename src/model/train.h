/* Trains: engines that push and pull wagons along lines of track, and the laws in their plainest
 * form. Every line is listed from west to east.
 *
 * A state is an array of train_state_size values: what each cell holds, and then the headings. */
#ifndef LF_MODEL_TRAIN_H
#define LF_MODEL_TRAIN_H

#include "model/puzzle.h"

enum { TRAIN_MAX_ENGINES = 4, TRAIN_MAX_VALUES = 128, TRAIN_MAX_CELLS = 2048 };
#define TRAIN_ANYTHING UINT16_MAX

/* A through route. It passes no cell twice. */
typedef struct TrainLine {
    uint32_t length;
    const Cell *cells;
    const uint32_t *places; /* for each cell, its index in `cells`, or NO_CELL */
    bool closed;
} TrainLine;

/* The pattern stands somewhere along the cells; or, if `engine` is not EMPTY, that heads so. */
typedef struct TrainCondition {
    bool begins_goal;
    uint32_t cell_count, pattern_length;
    const Cell *cells;
    const Value *pattern; /* may hold TRAIN_ANYTHING */
    Value engine;
    bool west;
} TrainCondition;

typedef struct Train {
    /* Past the listed cells come those that stand for the endless ends. They are only a window, so
     * that nothing found by looking at all of them holds for the puzzle. */
    uint32_t cell_count, listed_count;
    const bool *is_horizon;    /* the track goes on beyond this cell, out of sight */
    const bool *const *admits; /* for each cell: NULL, or by value whether it may enter */
    uint32_t line_count;
    const TrainLine *lines;
    uint32_t engine_count; /* their values are 1 to this, and the wagons' follow */
    uint32_t vehicle_count;
    const Value *start; /* a whole state */
    uint32_t condition_count;
    const TrainCondition *conditions;
} Train;

typedef struct TrainRun {
    Value engine;
    bool west;
    uint32_t line, pulled, distance;
} TrainRun;

typedef enum {
    TRAIN_CLEAR,
    TRAIN_OFF_LINE,
    TRAIN_FEW_WAGONS,
    TRAIN_END_OF_LINE,
    TRAIN_OUT_OF_SIGHT, /* not against the rules, but past the window */
    TRAIN_MEETS_ENGINE,
    TRAIN_NOT_ADMITTED
} TrainFault;

/* A run under way. The places are along its line. */
typedef struct TrainMotion {
    const Train *train;
    const TrainLine *line;
    Value *state;
    bool west;
    uint32_t tail, engine, head;
    Cell obstacle; /* after a step has failed */
} TrainMotion;

static inline size_t train_state_size(const Train *train) {
    return (size_t)train->cell_count + 1;
}

static inline bool train_is_endless(const Train *train) {
    return train->cell_count > train->listed_count;
}

static inline bool train_is_wagon(const Train *train, Value value) {
    return value > train->engine_count;
}

static inline bool train_heads_west(const Train *train, const Value *state, Value engine) {
    return (state[train->cell_count] >> (engine - 1) & 1) != 0;
}

static inline bool train_admits(const Train *train, Cell cell, Value value) {
    return !train->admits[cell] || train->admits[cell][value];
}

/* The next place along a line, or NO_CELL. */
static inline uint32_t train_next_place(const TrainLine *line, uint32_t place, bool west) {
    if (place != (west ? 0 : line->length - 1))
        return west ? place - 1 : place + 1;
    return !line->closed ? NO_CELL : west ? line->length - 1 : 0;
}

/* What a run from this state adds to the length. */
static inline uint32_t train_run_cost(const Puzzle *puzzle, const Value *state, TrainRun run) {
    return puzzle->metric != LF_METRIC_REVERSALS ||
           train_heads_west(puzzle->train, state, run.engine) != run.west;
}

Cell train_find_engine(const Train *train, const Value *state, Value engine);
/* Couples up for a run, whose distance is ignored, and turns the engine to its direction. */
TrainFault train_begin_run(TrainMotion *motion, const Train *train, Value *state, TrainRun run);
/* Goes one cell further, or leaves the state as it was. */
TrainFault train_step(TrainMotion *motion);
/* Plays a whole run. After a fault the state is part of the way. `obstacle` may be NULL. */
TrainFault train_play(const Train *train, Value *state, TrainRun run, Cell *obstacle);

typedef bool TrainVisitor(void *context, TrainRun run, const Value *after);
/* Hands over each legal run, with the state after it in `scratch`, until `visit` returns false,
 * and then is false. Round a loop it stops after two laps, by when the states repeat. */
bool train_each_run(const Train *train, const Value *state, Value *scratch, TrainVisitor *visit,
                    void *context);

bool train_is_goal(const Train *train, const Value *state);

#endif
