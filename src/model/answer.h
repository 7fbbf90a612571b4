/* What a question about a puzzle came to. */
#ifndef LF_MODEL_ANSWER_H
#define LF_MODEL_ANSWER_H

#include "base/bigcount.h"
#include "model/chess.h"
#include "model/space.h"
#include "model/tour.h"

typedef enum { QUESTION_SOLVE, QUESTION_COUNT, QUESTION_CENSUS } Question;

/* The most positions that a census lists from its last depth. */
enum { MAX_FARTHEST = 32 };

/* All-zero is "unknown". Its arrays live in the arena that the question was given. */
typedef struct Answer {
    /* LF_SOLVED, LF_UNKNOWN, LF_ERROR (the question does not fit the puzzle), or LF_IMPOSSIBLE,
     * which is also how a count of zero comes back. */
    lf_status status;
    lf_limit limit;     /* why it is LF_UNKNOWN */
    const char *reason; /* plain sentences: why it is impossible, or what the error is */

    const char *const *marks; /* NULL, or a word for each cell that illustrates the reason */

    /* On an unbounded board, the window whose cells `marks` and `moves` speak of. */
    const Puzzle *window;

    uint32_t lower_bound; /* no solution is shorter; set whatever the status */
    uint32_t length;      /* in the puzzle's metric: of `moves`, or of the solutions counted */
    bool optimal;         /* `length` is proved least */
    uint32_t resting;     /* under `rest most`, how many pieces rest */

    bool has_moves; /* may be true beside LF_UNKNOWN: the best solution found in time */
    uint32_t move_count;
    const Move *moves;

    Itinerary itinerary;  /* of a tour or a route; its count is 0 if there is none */
    uint32_t upper_bound; /* where not 0, no route has more moves */

    bool has_line; /* a game of chess; beside LF_UNKNOWN, the best found */
    ChessLine line;
    uint32_t key_count;
    const Variation *keys;

    const Value *position;  /* an arrangement or a placement, or NULL */
    const char *train_runs; /* NULL, or a solution as `replay` reads it */

    BigCount solutions;
    bool any_length; /* they are all the solutions, from `length` to `longest` */
    uint32_t longest;
    /* The number of symmetries that a count or a census was reduced by, or 0. */
    uint32_t symmetry_count;

    /* A census. Beside LF_UNKNOWN, the depths that were finished. */
    uint32_t depth_count;
    const uint64_t *depths;
    uint64_t positions;
    /* The positions at the last depth, one after another, if there are at most MAX_FARTHEST;
     * otherwise that many of them. */
    uint32_t farthest_count;
    const Value *farthest;
} Answer;

#endif
