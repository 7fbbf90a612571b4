/* The ranks that do one job together.
 *
 * Only the leader, rank 0, studies a puzzle and chooses among the engines. When one comes to work
 * that is worth sharing, it summons the followers with a brief, and until the crew is dismissed all
 * run the same code. A process on its own is a crew of one, for which every call here is trivial.
 *
 * Every rank makes the same calls in the same order, from the thread that put the question. Each
 * call begins by comparing notes. If any rank has met a limit, or has gone on to another call, it
 * gives false on every rank, with that limit in every budget, and so do all later calls. So a rank
 * that fails has only to unwind to crew_dismiss, and nobody is left waiting. */
#ifndef LF_SCALE_CREW_H
#define LF_SCALE_CREW_H

#include "scale/packet.h"

enum { MAX_RANKS = 1 << 16 };

typedef enum { JOB_NONE, JOB_FLOOD, JOB_LAYERS, JOB_PEGS, JOB_DESCENT, JOB_SWEEP } Job;

typedef struct Team {
    lf_team link;
    struct Note *notes; /* to each rank, and then from each */
    lf_parcel *parcels; /* likewise */
    const void *puzzle; /* the Puzzle that followers get by reading `preamble` */
    Packet preamble;    /* sent before each brief */
    bool is_busy;
} Team;

typedef struct Crew {
    Budget *budget;
    Team *team; /* NULL in a crew of one */
    unsigned rank, size;
    bool is_broken;
} Crew;

/* NULL when memory is out. */
Team *team_new(Budget *budget, const lf_team *link);
void team_free(Budget *budget, Team *team);
/* Lets every follower return from crew_await. */
void team_release(const lf_team *link);

Crew crew_of_one(Budget *budget);
/* How many ranks crew_summon would bring. Followers know only the puzzle that the question was put
 * about, so for any variant of it that is 1. A job whose brief says everything passes NULL. */
unsigned crew_available(const Budget *budget, const void *puzzle);
/* For the leader. If the summons fails, so does the crew's first call. `brief` may be NULL. */
Crew crew_summon(Budget *budget, const void *puzzle, Job job, const Packet *brief);
/* For a follower: waits for a job, restarts the budget with the leader's time limit, and fills
 * `orders`: a word that says whether there is a work folder, the preamble, the brief. JOB_NONE when
 * there will be no more. */
Job crew_await(Budget *budget, Team *team, Crew *crew, Packet *orders);
/* Every rank ends a job with this, however the job went. */
void crew_dismiss(Crew *crew);

/* Waits for the others. Whether all is still well. */
bool crew_agree(Crew *crew);
/* The same, but it looks neither at the clock nor for an interrupt. */
bool crew_confirm(Crew *crew);
/* The same, for a rank that is giving up part of a job: it matches no call but itself. */
void crew_regroup(Crew *crew);
/* Replaces each value by its sum over the ranks. */
bool crew_sum(Crew *crew, uint64_t *values, size_t count);
/* Gives every rank, in `all`, the packets of all the ranks one after another. */
bool crew_share(Crew *crew, const Packet *own, Packet *all);
/* Makes every rank's packet a copy of the leader's, to be read from its beginning. */
bool crew_tell(Crew *crew, Packet *packet);
/* Sends to_each[r] to rank r. `all` gets what was sent to this rank, in order of rank. */
bool crew_deal(Crew *crew, const Packet *to_each, Packet *all);
/* Moves bytes with no copy, where both ends know the sizes. Those between two ranks are matched in
 * order. None is to or from this rank. */
bool crew_exchange(Crew *crew, const lf_parcel *sent, size_t sent_count, const lf_parcel *received,
                   size_t received_count);

#endif
