/* What a layered search commits to its journal. This is a format that later releases must read.
 *
 * A state is 64-bit words. The first is 1 if the search is over and otherwise 0. Then comes the
 * number of a census's depths so far, and their figures. What follows, if it is over:
 *   an Outcome; the limbs of the count; each move's action; each farthest position, as 16-bit
 *   values padded to a word.
 * If not, for the end at the start and then any at the goals:
 *   a Standing; the number of volumes; each Volume, with a Run for each of the 64 partitions.
 *
 * A state's key is as the Codec packs it, is the least of its images, and belongs to partition_of.
 * A run's root is a piece of records or, at a greater height, of up to 32 DiskPieces that are one
 * lower. A record is a number for each word: the key's first less that of the record before, its
 * others XOR those of the record before, and the volume's extra words as they are. Each piece
 * begins after a key of zeros. A number that fits in 7n bits, for the least n from 1 to 8, is the n
 * bytes of (2 * number + 1) << (n - 1), low byte first; any other is a zero byte and its own 8. */
#ifndef LF_SEARCH_LAYERED_PROGRESS_H
#define LF_SEARCH_LAYERED_PROGRESS_H

#include "search/layered/spill.h"

typedef struct Progress {
    Ends ends;
    Answer answer;
    size_t depth_capacity;
    uint64_t searched; /* the positions that an LF_IMPOSSIBLE rests on */
    bool is_over;      /* the answer was read from the journal */
} Progress;

/* Crew. Saves the last layer if that is due. False when the budget is out. */
bool progress_commit(Progress *progress);
/* Crew. Leaves only the answer in the journal, if it can. */
void progress_finish(Progress *progress);
/* Takes up a state, for fronts that have no layers yet. False when the budget is out. */
bool progress_resume(Progress *progress, Packet *state);

#endif
