#include "scale/packet.h"

#include <string.h>

static size_t padded(size_t size) {
    return (size + 7) / 8 * 8;
}

void *packet_extend(Packet *packet, size_t size) {
    size_t start = packet->size;
    size_t end = start + padded(size);
    packet->failed = packet->failed || !budget_reserve(packet->budget, &packet->bytes,
                                                       &packet->capacity, end ? end : 1, 1);
    if (packet->failed)
        return NULL;
    memset(packet->bytes + start + size, 0, end - start - size);
    packet->size = end;
    return packet->bytes + start;
}

void packet_add(Packet *packet, const void *items, size_t count, size_t size) {
    void *room = packet_extend(packet, count * size);
    if (room && count > 0)
        memcpy(room, items, count * size);
}

void packet_add_word(Packet *packet, uint64_t word) {
    packet_add(packet, &word, 1, sizeof word);
}

void packet_add_string(Packet *packet, const char *string) {
    size_t size = string ? strlen(string) + 1 : 0;
    packet_add_word(packet, size);
    packet_add(packet, string, size, 1);
}

const void *packet_take(Packet *packet, uint64_t count, size_t size) {
    packet->failed |= !packet->bytes || count > (packet->size - packet->read) / size;
    if (packet->failed)
        return NULL;
    const void *items = packet->bytes + packet->read;
    packet->read += padded((size_t)count * size);
    return items;
}

bool packet_copy(Packet *packet, void *items, uint64_t count, size_t size) {
    const void *stored = packet_take(packet, count, size);
    if (stored && count > 0)
        memcpy(items, stored, (size_t)count * size);
    return stored != NULL;
}

uint64_t packet_word(Packet *packet) {
    uint64_t word = 0;
    packet_copy(packet, &word, 1, sizeof word);
    return word;
}

const char *packet_string(Packet *packet) {
    uint64_t size = packet_word(packet);
    const char *string = packet_take(packet, size, 1);
    return string && size > 0 && string[size - 1] == '\0' ? string : NULL;
}

void packet_clear(Packet *packet) {
    packet->size = packet->read = 0;
    packet->failed = false;
}

void packet_free(Packet *packet) {
    budget_free(packet->budget, packet->bytes);
    *packet = (Packet){.budget = packet->budget};
}
