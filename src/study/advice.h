/* Advice in the middle of a game: how far it is to a goal, and what each move would make of that.
 */
#ifndef LF_STUDY_ADVICE_H
#define LF_STUDY_ADVICE_H

#include "lang/movelist.h"
#include "study/study.h"

/* What is left to play from some point. All-zero is "unknown". */
typedef struct Prospect {
    lf_status status; /* LF_SOLVED, LF_IMPOSSIBLE, LF_UNKNOWN, or LF_ERROR with a reason */
    uint32_t length;
    /* Of two equally good moves, the lower gets on with the game; the other may go in a circle. */
    uint64_t rank;
    const char *reason;
} Prospect;

typedef struct Candidate {
    lf_move move;
    Prospect prospect; /* the move included */
} Candidate;

typedef struct Advice {
    Prospect here;
    bool defends; /* the side to move wants the game to be long */
    uint32_t count;
    Candidate *candidates;
    bool stopped_by_choice; /* what is undecided met no limit, and `here.reason` says why */
} Advice;

/* What a question has to work with. Its answer is put in `results`. */
typedef struct Bench {
    Study *study;
    Budget *budget;
    Arena *results;
} Bench;

/* The table of distances that a solver keeps from one question to the next. */
typedef struct Adviser Adviser;
/* NULL when memory is out. */
Adviser *adviser_new(Budget *budget);
/* NULL is allowed. */
void adviser_free(Adviser *adviser);

/* After the legal moves of `replay`. `identity` is a text that only equal puzzles share. */
Advice advise_on_moves(const Bench *bench, Adviser *adviser, const char *identity,
                       const Replay *replay);
/* After the first cells of a tour, which the referee has passed so far. */
Advice advise_on_tour(const Bench *bench, const Puzzle *puzzle, Route route);
/* After a legal line. The candidates are in the order of chess_legal_moves, and are not named. */
Advice advise_on_chess(const Bench *bench, const Chess *chess, ChessLine line,
                       const ChessPosition *position);

/* In a state of a train puzzle, whose legal runs are the choices. */
Advice advise_on_trains(const Bench *bench, const Puzzle *puzzle, const Value *state,
                        const lf_choice *choices, uint32_t count);

/* Puts a question about the puzzle with another position for its start. */
Answer ask_from_position(Study *study, const Puzzle *puzzle, const Value *position,
                         Question question, Arena *arena);
/* An error's reason is copied into `results`. */
Prospect prospect_of_answer(const Answer *answer, Arena *results);

/* The most cells that a route may name. */
static inline uint32_t advice_most_stops(const Tour *tour, const Strand *strand) {
    if (tour->straight_moves > 0)
        return tour->straight_moves + !strand->closed;
    return strand->size > 0 ? strand->size : UINT32_MAX;
}

static inline Advice advice_refused(const char *reason) {
    return (Advice){.here = {.status = LF_ERROR, .reason = reason}};
}

#endif
