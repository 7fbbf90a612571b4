#include "scale/clerk.h"

#include <string.h>

size_t clerk_memory(const Disk *disk, size_t size) {
    enum { OVERHEAD = 1024 };
    return disk->frame_bound(size) + disk->press_memory(size) + OVERHEAD;
}

bool clerk_equip(Clerk *clerk, size_t size) {
    Budget *budget = clerk->folder->budget;
    const Disk *disk = clerk->folder->disk;
    if (disk->frame_bound(size) <= clerk->frame_room)
        return true;
    budget_free(budget, clerk->frame);
    budget_refund(budget, clerk->charged);
    clerk->charged = budget_charge(budget, disk->press_memory(size)) ? disk->press_memory(size) : 0;
    clerk->frame = budget_alloc(budget, disk->frame_bound(size), 1);
    clerk->press = clerk->press ? clerk->press : disk->press_new();
    bool equipped = clerk->charged && clerk->frame && clerk->press;
    clerk->frame_room = equipped ? disk->frame_bound(size) : 0;
    if (!equipped)
        budget_stop(budget, LF_LIMIT_MEMORY);
    return equipped;
}

size_t clerk_compress(Clerk *clerk, const void *bytes, size_t size) {
    size_t stored = clerk_equip(clerk, size)
                        ? clerk->folder->disk->compress(clerk->press, clerk->frame, bytes, size)
                        : 0;
    if (stored == 0)
        budget_stop(clerk->folder->budget, LF_LIMIT_MEMORY);
    return stored;
}

void clerk_free(Clerk *clerk) {
    clerk->folder->disk->press_free(clerk->press);
    budget_free(clerk->folder->budget, clerk->frame);
    budget_refund(clerk->folder->budget, clerk->charged);
}

uint64_t frame_checksum(const void *frame, size_t size) {
    uint32_t checksum = 0;
    if (size >= sizeof checksum)
        memcpy(&checksum, (const char *)frame + size - sizeof checksum, sizeof checksum);
    return checksum;
}
