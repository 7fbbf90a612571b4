/* A run of bytes to be saved or sent, written and read in items that are each aligned to 8. */
#ifndef LF_SCALE_PACKET_H
#define LF_SCALE_PACKET_H

#include "base/budget.h"

/* Begin with `Packet packet = {.budget = budget}`. */
typedef struct Packet {
    Budget *budget;
    uint8_t *bytes;
    size_t size, capacity;
    size_t read;
    bool failed; /* memory ran out, or a read passed the end; so a run of calls is checked once */
} Packet;

/* Adds room for the caller to fill. NULL when memory is out. */
void *packet_extend(Packet *packet, size_t size);
void packet_add(Packet *packet, const void *items, size_t count, size_t size);
void packet_add_word(Packet *packet, uint64_t word);
/* `string` may be NULL. */
void packet_add_string(Packet *packet, const char *string);

/* These read what the above wrote. Past the end they give NULL or 0. */
const void *packet_take(Packet *packet, uint64_t count, size_t size);
bool packet_copy(Packet *packet, void *items, uint64_t count, size_t size);
uint64_t packet_word(Packet *packet);
const char *packet_string(Packet *packet);

/* Both leave it empty and ready for use; the first keeps its memory. */
void packet_clear(Packet *packet);
void packet_free(Packet *packet);

#endif
