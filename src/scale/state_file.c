#include "scale/state_file.h"

#include "base/bits.h"

#include <string.h>

static const uint64_t MAGIC = 0x474f52465041454c; /* "LEAPFROG", least significant byte first */

/* What the file begins with. One frame follows. */
typedef struct {
    uint64_t magic, format, size, checksum;
} Cover;

static uint64_t cover_checksum(const Cover *cover, uint64_t of_frame) {
    return hash_words((uint64_t[]){cover->magic, cover->format, cover->size, of_frame}, 4);
}

static bool unwrap(Clerk *clerk, const char *name, const uint8_t *file, size_t size,
                   Packet *content) {
    Folder *folder = clerk->folder;
    Cover cover = {0};
    memcpy(&cover, file, MIN(size, sizeof cover));
    if (cover.magic == __builtin_bswap64(MAGIC))
        return folder_damaged(folder, name, "is from a machine with another order of bytes");
    if (size <= sizeof cover || cover.magic != MAGIC || cover.format != FOLDER_FORMAT ||
        cover.checksum != cover_checksum(&cover, frame_checksum(file, size)))
        return folder_damaged(folder, name, "fails its checksum");
    void *bytes = packet_extend(content, (size_t)cover.size);
    return bytes && (folder->disk->expand(clerk->press, bytes, (size_t)cover.size,
                                          file + sizeof cover, size - sizeof cover) ||
                     folder_damaged(folder, name, "fails its checksum"));
}

bool state_file_read(Clerk *clerk, const char *name, Packet *content) {
    Packet file = {.budget = clerk->folder->budget};
    size_t size = 0;
    bool found = false;
    bool read = folder_read(clerk->folder, name, &file, &size, &found) &&
                (!found || unwrap(clerk, name, file.bytes, size, content));
    packet_free(&file);
    return read;
}

bool state_file_write(Clerk *clerk, const char *name, const Packet *content) {
    Packet file = {.budget = clerk->folder->budget};
    size_t stored = content->failed ? 0 : clerk_compress(clerk, content->bytes, content->size);
    Cover cover = {MAGIC, FOLDER_FORMAT, content->size, 0};
    cover.checksum = cover_checksum(&cover, frame_checksum(clerk->frame, stored));
    packet_add(&file, &cover, 1, sizeof cover);
    packet_add(&file, clerk->frame, stored, 1);
    bool written = stored > 0 && !file.failed &&
                   folder_replace(clerk->folder, name, file.bytes, sizeof cover + stored);
    packet_free(&file);
    return written;
}
