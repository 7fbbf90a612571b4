/* Expanding a front's last layer into its outboxes, a round's worth at a time. */
#ifndef LF_SEARCH_LAYERED_FEED_H
#define LF_SEARCH_LAYERED_FEED_H

#include "search/layered/reader.h"

/* A few states of a partition in memory. */
typedef struct Morsel {
    unsigned partition;
    size_t first, end;
} Morsel;

/* A partition on disk can only be read from end to end, so each thread's worth has its own. */
typedef struct Lane {
    _Alignas(64) Reader reader;
    bool is_open;
} Lane;

typedef struct Feed {
    Front *front;
    uint32_t next_limbs;
    Morsel *morsels; /* those that are unfinished */
    size_t morsel_count;
    Morsel next;
    Lane *lanes;
    atomic_uint next_partition;
} Feed;

/* These give false when the budget is out. End the feed even then. */
bool feed_begin(Feed *feed, Front *front, uint32_t next_limbs);
bool feed_round(Feed *feed);
bool feed_has_more(const Feed *feed);
void feed_end(Feed *feed);

#endif
