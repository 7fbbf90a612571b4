/* One search's files in the work folder.
 *
 * Positions go out as compressed pieces, which are added to packs: files that are written once.
 * Between layers the search commits a small state, which says where its pieces are. A commit is all
 * or nothing, and removes every pack that it does not keep. A run that is cut short at any moment
 * thus leaves the last commit whole, and the next run begins from it.
 *
 * The ranks share the folder, and any may read a piece once it has been told of it. A state must
 * therefore not depend on the number of ranks or threads, nor on the memory.
 *
 * Functions that return bool give false when the budget is out, as it is after any fault. Those
 * marked "crew" are calls of the crew: every rank makes them together. */
#ifndef LF_SCALE_JOURNAL_H
#define LF_SCALE_JOURNAL_H

#include "scale/crew.h"

/* Plain data, to be kept in a state. All-zero is a piece with nothing in it. */
typedef struct DiskPiece {
    uint64_t pack, offset;
    uint64_t stored, size; /* its bytes in the pack, and in memory */
    uint64_t checksum;
} DiskPiece;

typedef struct Pack {
    uint64_t number; /* never 0 */
    _Atomic uint64_t size;
} Pack;

/* Stands for the layer in the commit of a search that is over, whose state is its answer. */
#define LAST_LAYER UINT64_MAX

typedef struct Journal Journal;

/* Whether the question has a work folder. */
bool journal_is_wanted(const Budget *budget);
/* What journal_open takes from the budget. A larger piece than was foreseen takes more. */
size_t journal_memory(const Budget *budget, size_t largest_piece);

/* Crew. `key` is a hash of all that gives the pieces their meaning: the rules, the question and the
 * layout. `state` gets that of the last commit, or is left empty. NULL on failure. */
Journal *journal_open(Crew *crew, const char *engine, uint64_t key, size_t largest_piece,
                      Packet *state);
/* Crew, and for NULL nothing. Removes whatever was not committed. */
void journal_close(Journal *journal);

void journal_begin_pack(Journal *journal, Pack *pack);
/* Any worker may call these two at any time, each with its own number. */
bool journal_put(Journal *journal, unsigned worker, Pack *pack, const void *bytes, size_t size,
                 DiskPiece *piece);
bool journal_get(Journal *journal, unsigned worker, const DiskPiece *piece, void *bytes);
/* Removes a pack that no rank will read again, unless the last commit kept it. */
void journal_discard(Journal *journal, uint64_t pack);

/* Crew. Whether to commit the layer just finished. One that took a moment waits for the next. */
bool journal_is_due(Journal *journal);
/* Says that the next commit needs this pack, to which nothing more will be added. Any rank may say
 * so, any number of times. Pack 0 is ignored. */
void journal_keep(Journal *journal, uint64_t pack);
/* Crew. Only the leader's state is used. `layer` is for telling the user. Neither the time limit
 * nor an interrupt cuts it short, as the work is done and would be lost. */
bool journal_commit(Journal *journal, uint64_t layer, const Packet *state);
/* For a state that is sound but makes no sense to the engine. Always false. */
bool journal_reject(Journal *journal);

#endif
