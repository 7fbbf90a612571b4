/* Filling a board one step at a time, remembering only what bears on the steps to come. */
#ifndef LF_ARRANGE_FILLER_H
#define LF_ARRANGE_FILLER_H

#include "base/bigcount.h"
#include "model/setup.h"

/* Is given each solution, and returns whether to go on. */
typedef struct SetupListener {
    bool (*hear)(void *context, const Value *position);
    void *context;
} SetupListener;

/* A state is `words` long, and begins all zero. */
typedef struct Filler {
    void *context;
    uint32_t step_count, choice_count;
    size_t words;
    /* Writes the state after the choice, and returns whether a solution may lie that way. After
     * the last step the answer is exact. */
    bool (*step)(void *context, uint32_t step, uint32_t choice, const uint64_t *state,
                 uint64_t *next);

    /* A solution takes an option at each step. Several options may make the same choice, and are
     * then used as often as their supply says. Where these are NULL, each choice is an option. */
    uint32_t option_count;
    const uint32_t *choice_of, *supply;
    void (*paint)(void *context, const uint32_t *options, Value *position);
} Filler;

/* A number within one word of a state. */
typedef struct StateField {
    uint32_t word, shift;
    uint64_t mask;
} StateField;

/* Takes room for numbers up to `most` from the `bits` of a state that is being laid out. */
static inline StateField state_field_new(size_t *bits, uint32_t most) {
    unsigned width = MAX(bit_length(most), 1);
    if (*bits % 64 + width > 64)
        *bits += 64 - *bits % 64;
    StateField field = {(uint32_t)(*bits / 64), (uint32_t)(*bits % 64), bits_below(width)};
    *bits += width;
    return field;
}

static inline uint32_t state_field_get(StateField field, const uint64_t *state) {
    return (uint32_t)(state[field.word] >> field.shift & field.mask);
}

static inline void state_field_add(StateField field, uint64_t *state, uint32_t amount) {
    state[field.word] += (uint64_t)amount << field.shift;
}

/* Every function below returns false when a limit is met. */

/* pieces.c and tiles.c; the filler lives in the arena. */
bool filler_of_pieces(Arena *arena, const Puzzle *puzzle, Filler *filler);
bool filler_of_tiles(Arena *arena, const Puzzle *puzzle, Filler *filler);

/* filler_count.c */
bool filler_count(Budget *budget, const Filler *filler, Arena *results, BigCount *count);
/* filler_list.c; `position` is room for one. */
bool filler_list(Budget *budget, const Filler *filler, Value *position, SetupListener listener);

/* rectangles.c, for Setup.lone_rectangle. With no listener it only counts, and lists none. */
bool rectangles_survey(Arena *arena, const Puzzle *puzzle, const SetupListener *listener,
                       uint64_t *count);

#endif
