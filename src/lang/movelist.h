/* Moves as text, both ways. */
#ifndef LF_LANG_MOVELIST_H
#define LF_LANG_MOVELIST_H

#include "base/text.h"
#include "lang/parse.h"
#include "model/answer.h"
#include "model/replay.h"

/* A move list, played as far as it is legal. All-zero means that memory ran out. */
typedef struct Replay {
    /* LF_SOLVED if it is legal and ends in a goal, or the puzzle has none; LF_ERROR if it cannot be
     * read or is ambiguous; otherwise LF_ILLEGAL. */
    lf_status status;
    Diagnostic error;         /* with LF_ERROR; the place is within the list */
    const char *reason;       /* with LF_ILLEGAL, plain sentences */
    const char *illegal_move; /* as it was written; NULL if the fault is only where the list ends */
    bool goal;

    uint32_t move_count;
    Move *moves;
    lf_move *steps; /* the same moves, in the puzzle's own names */
    size_t move_capacity, step_capacity;
    Game game; /* after those moves */
} Replay;

/* Reads and plays a move list, in the notation that movelist_scan.h gives. On an unbounded board
 * it is played on a window of its own, which is then game.puzzle. */
Replay replay_text(Arena *arena, const Puzzle *puzzle, const char *text);
/* The same, but on the puzzle's own cells even if they are a window. `puzzle` may be NULL. */
Replay replay_in_place(Arena *arena, const Puzzle *puzzle, const char *text);

/* Writes an answer's moves as people will see them, and replays that text. LF_ERROR if it does not
 * come to a goal at the answer's length, which would be a fault in this program. */
Replay replay_answer(Arena *arena, const Puzzle *puzzle, const Answer *answer);

/* Plays a move as game_play does, and records it. False when memory is out. */
bool replay_add(Arena *arena, Replay *replay, const Move *ways, uint32_t way_count);

/* The shortest form that singles out a legal move. NULL when memory is out. */
const char *write_move(Arena *arena, const Game *game, Move move);
bool is_longer_form(const lf_move *step);

/* Writes the counted unit that begins at steps[first], such as "W: a3-c2-a1". Returns where the
 * next begins. */
uint32_t write_unit(Text *text, const Replay *replay, uint32_t first);

/* The replay's moves as the names of the pieces moved, or NULL if that would be ambiguous. */
const char *write_pieces_moved(Arena *arena, const Replay *replay);

/* The cells of a move other than `from` and `to`, as the longer form lists them: the one at
 * `index`, or NO_CELL past the last. A block's move has none. */
Cell move_via(const Puzzle *puzzle, Move move, uint32_t index);
/* Which of the ground rules with this move's name, `from` and `to` it is, counting from 1. */
uint32_t move_variant(const Puzzle *puzzle, Move move);

#endif
