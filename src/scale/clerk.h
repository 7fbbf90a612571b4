/* What one thread needs to turn bytes into checksummed frames and back, charged to the budget. */
#ifndef LF_SCALE_CLERK_H
#define LF_SCALE_CLERK_H

#include "scale/folder.h"

/* Begin with the first field. */
typedef struct Clerk {
    _Alignas(64) Folder *folder;
    Press *press;
    void *frame;
    size_t frame_room, charged;
    uint64_t written, read; /* bytes of pieces */
} Clerk;

/* What clerk_equip takes. */
size_t clerk_memory(const Disk *disk, size_t size);
/* Makes ready for pieces of this size. These give false or 0 when the budget is out. */
bool clerk_equip(Clerk *clerk, size_t size);
/* Fills `frame`, and returns its size. */
size_t clerk_compress(Clerk *clerk, const void *bytes, size_t size);
void clerk_free(Clerk *clerk);

/* A frame's own checksum. Kept apart from it, that shows that it is also the right frame. */
uint64_t frame_checksum(const void *frame, size_t size);

#endif
