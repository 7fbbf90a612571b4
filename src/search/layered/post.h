/* Getting new states from the worker that made them to the rank that owns their partition. */
#ifndef LF_SEARCH_LAYERED_POST_H
#define LF_SEARCH_LAYERED_POST_H

#include "search/layered/front.h"

/* `count` is as wide as those of the last layer. False when memory is out. */
ALWAYS_INLINE bool post_key(Front *front, FrontWorker *worker, const uint64_t *key, size_t words,
                            const uint64_t *count, uint32_t next_limbs) {
    key = mirrors_least(front->mirrors, key, worker->images, words);
    Outbox *outbox = &worker->outboxes[partition_of(key, words)];
    size_t needed = outbox->words + words + next_limbs;
    if (needed > outbox->capacity && !budget_reserve(front->task->budget, &outbox->records,
                                                     &outbox->capacity, needed, sizeof *key))
        return false;
    uint64_t *record = outbox->records + outbox->words;
    outbox->words = needed;
    key_copy(record, key, words);
    for (uint32_t i = 0; i < next_limbs; i++)
        record[words + i] = count && i < front->limbs ? count[i] : 0;
    return true;
}

/* Begin with all zeros. */
typedef struct Mail {
    Packet *to_each;
    Packet received;
} Mail;

/* Crew. Empties the outboxes of other ranks' partitions, and adds what the others sent to the
 * first worker's. False when the budget is out. */
bool post_exchange(Front *front, Mail *mail);
void post_free_mail(const Front *front, Mail *mail);
/* Throws away what is in the outboxes. */
void post_clear(Front *front);

#endif
