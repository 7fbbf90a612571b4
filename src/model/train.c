#include "model/train.h"

#include <string.h>

Cell train_find_engine(const Train *train, const Value *state, Value engine) {
    Cell cell = 0;
    while (cell + 1 < train->cell_count && state[cell] != engine)
        cell++;
    return cell;
}

TrainFault train_begin_run(TrainMotion *motion, const Train *train, Value *state, TrainRun run) {
    const TrainLine *line = &train->lines[run.line];
    Cell cell = train_find_engine(train, state, run.engine);
    uint32_t place = line->places[cell];
    *motion = (TrainMotion){train, line, state, run.west, place, place, place, cell};
    if (place == NO_CELL)
        return TRAIN_OFF_LINE;
    for (uint32_t i = 0; i < run.pulled; i++) {
        motion->tail = train_next_place(line, motion->tail, !run.west);
        if (motion->tail == NO_CELL || !train_is_wagon(train, state[line->cells[motion->tail]]))
            return TRAIN_FEW_WAGONS;
    }
    if (train_heads_west(train, state, run.engine) != run.west)
        state[train->cell_count] ^= (Value)(1U << (run.engine - 1));
    return TRAIN_CLEAR;
}

/* Takes the wagons that touch the front into the train. */
static TrainFault find_room(TrainMotion *motion) {
    const TrainLine *line = motion->line;
    for (;;) {
        uint32_t next = train_next_place(line, motion->head, motion->west);
        motion->obstacle = line->cells[next == NO_CELL ? motion->head : next];
        if (next == NO_CELL)
            return motion->train->is_horizon[motion->obstacle] ? TRAIN_OUT_OF_SIGHT
                                                               : TRAIN_END_OF_LINE;
        if (motion->state[motion->obstacle] == EMPTY)
            return TRAIN_CLEAR;
        if (!train_is_wagon(motion->train, motion->state[motion->obstacle]))
            return TRAIN_MEETS_ENGINE;
        motion->head = next;
    }
}

static TrainFault check_admission(TrainMotion *motion) {
    const TrainLine *line = motion->line;
    for (uint32_t place = motion->tail;;) {
        uint32_t next = train_next_place(line, place, motion->west);
        motion->obstacle = line->cells[next];
        if (!train_admits(motion->train, motion->obstacle, motion->state[line->cells[place]]))
            return TRAIN_NOT_ADMITTED;
        if (place == motion->head)
            return TRAIN_CLEAR;
        place = next;
    }
}

TrainFault train_step(TrainMotion *motion) {
    const TrainLine *line = motion->line;
    TrainFault fault = find_room(motion);
    if (fault == TRAIN_CLEAR)
        fault = check_admission(motion);
    if (fault != TRAIN_CLEAR)
        return fault;
    motion->head = train_next_place(line, motion->head, motion->west);
    for (uint32_t place = motion->head; place != motion->tail;) {
        uint32_t behind = train_next_place(line, place, !motion->west);
        motion->state[line->cells[place]] = motion->state[line->cells[behind]];
        place = behind;
    }
    motion->state[line->cells[motion->tail]] = EMPTY;
    motion->tail = train_next_place(line, motion->tail, motion->west);
    motion->engine = train_next_place(line, motion->engine, motion->west);
    return TRAIN_CLEAR;
}

TrainFault train_play(const Train *train, Value *state, TrainRun run, Cell *obstacle) {
    TrainMotion motion;
    TrainFault fault = train_begin_run(&motion, train, state, run);
    for (uint32_t i = 0; i < run.distance && fault == TRAIN_CLEAR; i++)
        fault = train_step(&motion);
    if (obstacle)
        *obstacle = motion.obstacle;
    return fault;
}

bool train_each_run(const Train *train, const Value *state, Value *scratch, TrainVisitor *visit,
                    void *context) {
    for (uint32_t way = 0; way < 2 * train->engine_count * train->line_count; way++) {
        TrainRun run = {.engine = (Value)(1 + way / 2 / train->line_count),
                        .west = way % 2 != 0,
                        .line = way / 2 % train->line_count};
        for (TrainMotion motion;; run.pulled++) {
            memcpy(scratch, state, train_state_size(train) * sizeof *state);
            if (train_begin_run(&motion, train, scratch, run) != TRAIN_CLEAR)
                break;
            for (run.distance = 1;
                 run.distance <= 2 * motion.line->length && train_step(&motion) == TRAIN_CLEAR;
                 run.distance++)
                if (!visit(context, run, scratch))
                    return false;
        }
    }
    return true;
}

static bool condition_holds(const Train *train, const TrainCondition *condition,
                            const Value *state) {
    if (condition->engine != EMPTY)
        return train_heads_west(train, state, condition->engine) == condition->west;
    for (uint32_t at = 0; at + condition->pattern_length <= condition->cell_count; at++) {
        uint32_t i = 0;
        while (i < condition->pattern_length &&
               (condition->pattern[i] == TRAIN_ANYTHING ||
                condition->pattern[i] == state[condition->cells[at + i]]))
            i++;
        if (i == condition->pattern_length)
            return true;
    }
    return false;
}

bool train_is_goal(const Train *train, const Value *state) {
    bool holds = false;
    for (uint32_t i = 0; i < train->condition_count; i++) {
        const TrainCondition *condition = &train->conditions[i];
        if (condition->begins_goal && holds)
            return true;
        holds = (holds || condition->begins_goal) && condition_holds(train, condition, state);
    }
    return holds;
}
