/* Depth-first search for the games of one length, with a memory of positions. */
#ifndef LF_MATE_GAME_SEARCH_H
#define LF_MATE_GAME_SEARCH_H

#include "mate/game/bound.h"
#include "mate/task.h"

typedef struct GameSearch {
    Budget *budget;
    const Chess *chess;
    GameBounds bounds;
    bool counting;
    GameListener listener; /* is handed the games, unless they are counted */

    bool found;
    BigCount games; /* lasts as long as the search */

    uint64_t visits;
    bool stopped; /* by the listener or the budget */
    bool full;    /* no more positions are remembered */
    KeySet seen;
    struct Verdict *verdicts; /* by number in `seen` */
    BigCount *counts;         /* likewise, when counting */
    size_t verdict_capacity, count_capacity;
    Arena arena;
    struct GameFrame *frames;
    struct GameChoice *choices;
    ChessMove *line;
    size_t frame_capacity, choice_capacity, line_capacity;
} GameSearch;

/* False when memory is out. The search must be freed either way. */
bool game_search_init(GameSearch *search, const ChessTask *task);
void game_search_free(GameSearch *search);

/* Goes through the games of exactly `plies`. Unless the problem fixes the length, all shorter ones
 * must have been refuted. */
void game_search_run(GameSearch *search, int plies);
/* After runs that found nothing: whether the positions remembered are all that could matter, and
 * none is a target. */
bool game_search_is_exhausted(GameSearch *search);

#endif
