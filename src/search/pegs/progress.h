/* How far a long census has come, and the same as the state of a journal.
 *
 * A state is words of 64 bits: its stage; the stepper's counts of chunks and of positions; the
 * number of depths, and the count at each. A finished one goes on with the number of farthest
 * positions and the index of each. One under way goes on with the number of layers, and for each,
 * the front first: the chunks that were listed for it; its positions; the number of its pieces, and
 * a DiskPiece for each; the number of its chunks, and for each in the layer's order its number and
 * then its piece (from 1) << 32 | its count of blocks. A piece is whole records (record.h). */
#ifndef LF_SEARCH_PEGS_PROGRESS_H
#define LF_SEARCH_PEGS_PROGRESS_H

#include "search/pegs/layer.h"
#include "search/task.h"

typedef enum { PEGS_UNDER_WAY, PEGS_FINISHED, PEGS_TOO_SPARSE } PegStage;

/* Begin with the first two fields. */
typedef struct PegProgress {
    const Task *task;
    Stepper *stepper;

    PegStage stage;
    Answer answer; /* only its depths */
    size_t capacity;
    uint32_t farthest_count;
    Diff farthest[MAX_FARTHEST];
    /* The front, and then sets that hold whichever earlier positions it may lead back to. */
    unsigned layer_count;
    PegLayer *layers[MOST_LEFT_OUT + 1];
} PegProgress;

/* False when memory is out. */
bool peg_progress_add_depth(PegProgress *progress, uint64_t count);
/* Frees the layers, from this one on. */
void peg_progress_drop_layers(PegProgress *progress, unsigned first);
/* Goes back to before the first depth. */
void peg_progress_forget(PegProgress *progress);

/* Crew. Each gives false when the budget is out. */
bool peg_progress_commit(const PegProgress *progress, PegStore *store);
bool peg_progress_read(PegProgress *progress, PegStore *store, Packet *state);

#endif
