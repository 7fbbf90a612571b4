/* What a layered search has beyond one process's memory: its crew and its journal, and how the
 * memory is shared out for using them. */
#ifndef LF_SEARCH_LAYERED_CELLAR_H
#define LF_SEARCH_LAYERED_CELLAR_H

#include "scale/journal.h"

enum { PIECE_BYTES = 64 << 10, MOST_FAN_IN = 16 };

typedef struct Cellar {
    Budget *budget;
    Crew *crew;
    Journal *journal; /* NULL until it is needed */
    uint32_t words;   /* in a key */
    bool may_spill;
    size_t round_words; /* a round ends when one worker has posted so many */
    size_t desk_bytes;  /* what one worker may take to sort and merge */
    size_t state_bytes; /* about what the next commit will hold */
    uint32_t fan_in;    /* how many runs it merges at once, and how many more it subtracts */
} Cellar;

/* How many threads can work with the disk in the memory that is left. */
unsigned cellar_threads(const Budget *budget);
/* Crew. False when the budget is out. */
bool cellar_init(Cellar *cellar, Crew *crew, uint32_t words, bool may_spill);
/* Crew. As journal_open. */
bool cellar_open(Cellar *cellar, const char *name, uint64_t key, Packet *state);
/* What the layers in memory must leave free, so that they can always be put on disk. */
size_t cellar_spare(const Cellar *cellar);
/* Whether a step has just run out of memory in a search that can go on without. If so, the limit is
 * forgotten. */
bool cellar_overflowed(const Cellar *cellar);

static inline unsigned cellar_owner(const Cellar *cellar, size_t partition) {
    return (unsigned)(partition % cellar->crew->size);
}

/* Whether the partition is this rank's. */
static inline bool cellar_owns(const Cellar *cellar, size_t partition) {
    return cellar->crew->size <= 1 || cellar_owner(cellar, partition) == cellar->crew->rank;
}

/* The most that one record takes in a piece, and a word more for reading and writing by words. */
static inline size_t cellar_record_bytes(const Cellar *cellar, uint32_t extra) {
    return ((size_t)cellar->words + extra) * 9 + 8;
}

#endif
