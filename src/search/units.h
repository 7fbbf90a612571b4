/* The states that lie one counted unit (a move, a run or a play) from a given one.
 *
 * A shortest solution never cuts one play in two, so a search may treat whole units as its steps
 * and forget which piece moved last. */
#ifndef LF_SEARCH_UNITS_H
#define LF_SEARCH_UNITS_H

#include "base/keyset.h"
#include "model/space.h"

typedef struct UnitStep {
    uint32_t before; /* the step that this one follows, or NO_KEY */
    Move move;
} UnitStep;

typedef struct Units {
    const Space *space;
    KeySet ends;  /* the distinct states, as keys */
    KeySet stops; /* each state on the way, with the part of its last move that the metric sees */
    UnitStep *steps;     /* how each stop was first reached */
    uint32_t *last_stop; /* for each end */
    size_t step_capacity, end_capacity;
    Move *moves;
    Value *state, *next;
    uint64_t *key;
} Units;

/* A state as a key is its values, padded with zeros to a whole number of words. */
static inline size_t state_words(const Space *space) {
    return (space->width * sizeof(Value) + 7) / 8;
}
void state_to_key(const Space *space, const Value *state, uint64_t *key);
void key_to_state(const Space *space, const uint64_t *key, Value *state);

/* Each returns false when the budget is out. Free the units even then. */
bool units_init(Units *units, Arena *arena, const Space *space);
/* Fills `ends`. */
bool units_expand(Units *units, const Value *state);
/* Appends the fewest moves that make the unit to end number `end`. */
bool units_append_moves(const Units *units, uint32_t end, Arena *arena, Move **moves,
                        uint32_t *count, size_t *capacity);
void units_free(Units *units);

#endif
