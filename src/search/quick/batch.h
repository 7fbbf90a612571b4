/* Searches that do not depend on one another, shared among the threads. */
#ifndef LF_SEARCH_QUICK_BATCH_H
#define LF_SEARCH_QUICK_BATCH_H

#include "search/quick/beam.h"

typedef struct Attempt {
    _Alignas(64) Arena arena; /* holds the trail */
    const Value *from;
    const Goal *goal; /* NULL for the goal of being `to` */
    const Value *to;
    bool backwards; /* it is searched from `to`, and then turned round */
    uint32_t max_length;
    Style style;
    uint32_t stride, widest; /* as search_in_stages takes them; a stride of 0 is one beam */
    Trail trail;
    Pupil pupil; /* its `lore` is NULL if it had none */
} Attempt;

typedef struct Batch {
    Budget *budget;
    const Heading *forward, *backward; /* the second may be NULL */
    bool reversible;
    Lore *lore; /* may be NULL */
    uint64_t seed;
    atomic_uint_fast64_t positions; /* in all batches so far */
    Attempt *attempts;
    uint32_t count;
} Batch;

/* A style of about the cost of a plain beam of that width, with the rest left to chance. */
Style batch_draw_style(Batch *batch, uint32_t width);
/* Replaces the attempts by `count` zeroed ones. False when memory is out. */
bool batch_open(Batch *batch, uint32_t count);
void batch_run(Batch *batch);
/* Frees the attempts and their trails. */
void batch_close(Batch *batch);

#endif
