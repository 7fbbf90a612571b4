/* What has been learnt about positions, shared by all threads. An entry holds its whole position,
 * so it is never mistaken; but it may be lost, when memory is short or another thread is busy
 * there. */
#ifndef LF_MATE_MEMO_H
#define LF_MATE_MEMO_H

#include "mate/board.h"

/* The searches recur once for each half-move, with a list of moves in each frame. */
enum { MAX_SEARCH_PLIES = 255 };

typedef struct ChessMemo {
    Budget *budget;
    size_t width; /* the words in a value */
    size_t shard_count, most_slots;
    struct MemoShard *shards;
} ChessMemo;

/* It starts small, and grows to at most half of the memory that is left. It keeps nothing without
 * LF_SHORTCUT_MOVE_PRUNING. False when memory is out. */
bool chess_memo_open(ChessMemo *memo, Budget *budget, size_t width, unsigned threads);
void chess_memo_close(ChessMemo *memo);

/* A position has one entry for each `label`, which is below 256. */
bool chess_memo_find(ChessMemo *memo, const ChessPosition *board, unsigned label, uint64_t *value);
/* Entries of less `worth`, which is between 1 and 255, are the first to be lost. */
void chess_memo_keep(ChessMemo *memo, const ChessPosition *board, unsigned label, unsigned worth,
                     const uint64_t *value);

/* One thread's count of its work, by which it looks at the budget now and then. */
typedef struct ChessPace {
    Budget *budget;
    uint64_t positions, next_look;
    uint32_t depth; /* for reports */
    bool reports;
    bool stopped; /* nothing that was found since may be trusted or kept */
} ChessPace;

/* Counts some positions, and says whether to stop. */
ALWAYS_INLINE bool chess_pace_spent(ChessPace *pace, uint32_t positions) {
    enum { BETWEEN_LOOKS = 8192 };
    pace->positions += positions;
    if (pace->positions >= pace->next_look) {
        pace->next_look = pace->positions + BETWEEN_LOOKS;
        pace->stopped |= budget_spent(pace->budget);
        if (pace->reports)
            budget_report(pace->budget, "searching", pace->depth, pace->positions);
    }
    return pace->stopped;
}

#endif
