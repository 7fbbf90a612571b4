#include "scale/folder.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char LABEL[] = "puzzle.leap", LOCK[] = "leapfrog.lock", DRAFT[] = "leapfrog.draft";
static const char HEADING[] = "# A Leapfrog work folder, format ";

bool folder_damaged(Folder *folder, const char *name, const char *how) {
    budget_fail(folder->budget, true,
                "the work folder is damaged: '%s/%s' %s; put back a copy of the folder, or remove "
                "it to begin again",
                folder->path, name, how);
    return false;
}

bool folder_check(Folder *folder, int fault, const char *verb, const char *name) {
    bool is_full = fault == ENOSPC || fault == EDQUOT || fault == EFBIG;
    if (fault != 0)
        budget_fail(folder->budget, !is_full, "cannot %s '%s%s%s': %s", verb, folder->path,
                    *name ? "/" : "", name, strerror(fault));
    return fault == 0;
}

void folder_note(const Folder *folder, const char *format, ...) {
    if (!folder->note)
        return;
    char sentence[sizeof(DiskFault)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    folder->note(folder->budget->options.context, sentence);
}

bool folder_read(Folder *folder, const char *name, Packet *packet, size_t *size, bool *found) {
    uint64_t length = 0;
    int fault = folder->disk->size(folder->handle, name, &length);
    *size = length < SIZE_MAX / 2 ? (size_t)length : SIZE_MAX / 2;
    *found = fault != ENOENT;
    if (!*found)
        return true;
    char *bytes =
        folder_check(folder, fault, "read", name) ? packet_extend(packet, *size + 1) : NULL;
    if (!bytes)
        return false;
    bytes[*size] = '\0';
    return folder_check(folder, folder->disk->read(folder->handle, name, 0, bytes, *size), "read",
                        name);
}

bool folder_replace(Folder *folder, const char *name, const void *bytes, size_t size) {
    const Disk *disk = folder->disk;
    disk->remove(folder->handle, DRAFT);
    int fault = disk->write(folder->handle, DRAFT, 0, bytes, size);
    fault = fault ? fault : disk->sync(folder->handle, DRAFT);
    /* The files that it speaks of must be in the folder's list before it is. */
    fault = fault ? fault : disk->sync(folder->handle, ".");
    fault = fault ? fault : disk->rename(folder->handle, DRAFT, name);
    if (fault != 0)
        disk->remove(folder->handle, DRAFT);
    return folder_check(folder, fault, "write", name);
}

static bool refuse(Folder *folder, const char *why) {
    budget_fail(folder->budget, true, "the work folder '%s' %s", folder->path, why);
    return false;
}

static bool refuse_as_used_otherwise(Folder *folder) {
    return refuse(folder, "holds other files; name a new or an empty folder");
}

static void count_stranger(void *context, const char *name, uint64_t size) {
    (void)size;
    *(size_t *)context += name[0] != '.' && strcmp(name, "lost+found") != 0 &&
                          strcmp(name, LABEL) != 0 && strcmp(name, LOCK) != 0 &&
                          strcmp(name, DRAFT) != 0;
}

static bool is_unused(Folder *folder) {
    size_t strangers = 0;
    return folder_check(folder, folder->disk->list(folder->handle, count_stranger, &strangers),
                        "list", "") &&
           (strangers == 0 || refuse_as_used_otherwise(folder));
}

static bool label_fits(Folder *folder, const char *label, PuzzleMatcher *matches, void *context) {
    if (strncmp(label, HEADING, strlen(HEADING)) != 0)
        return refuse_as_used_otherwise(folder);
    char *end = NULL;
    unsigned long format = strtoul(label + strlen(HEADING), &end, 10);
    if (format == 0 || *end != '\n')
        return folder_damaged(folder, LABEL, "does not give its format");
    if (format > FOLDER_FORMAT)
        return refuse(folder, "was written by a later version of Leapfrog");
    return matches(context, end + 1) ||
           refuse(folder, "belongs to another puzzle, the one in its puzzle.leap; name another "
                          "folder, or remove this one");
}

static bool may_take(Folder *folder, PuzzleMatcher *matches, void *context, bool *is_labelled) {
    Packet label = {.budget = folder->budget};
    size_t size = 0;
    bool may = folder_read(folder, LABEL, &label, &size, is_labelled) &&
               (*is_labelled ? label_fits(folder, (const char *)label.bytes, matches, context)
                             : is_unused(folder));
    packet_free(&label);
    return may;
}

static bool write_label(Folder *folder, const char *text) {
    size_t room = sizeof HEADING + 16 + strlen(text);
    char *label = budget_alloc(folder->budget, room, 1);
    bool written = label && folder_replace(folder, LABEL, label,
                                           (size_t)snprintf(label, room, "%s%d\n%s", HEADING,
                                                            FOLDER_FORMAT, text));
    budget_free(folder->budget, label);
    return written;
}

static bool open_folder(Folder *folder, bool make) {
    folder->is_open = folder_check(folder, folder->disk->open(folder->path, make, &folder->handle),
                                   "open the work folder", "");
    return folder->is_open;
}

static bool lock_folder(Folder *folder, bool leads) {
    int fault = folder->disk->lock(folder->handle, LOCK, leads, &folder->lock);
    folder->is_locked = folder->lock >= 0;
    return fault == EBUSY ? refuse(folder, "is in use by another run")
                          : folder_check(folder, fault, "lock", LOCK);
}

static void remove_scratch(void *context, const char *name, uint64_t size) {
    static const char prefix[] = SCRATCH_ENGINE "-";
    const Folder *folder = context;
    const char *ending = strrchr(name, '.');
    (void)size;
    if (strncmp(name, prefix, strlen(prefix)) == 0 && ending && strcmp(ending, ".pack") == 0)
        folder->disk->remove(folder->handle, name);
}

/* The label must outlast a power cut if any pack does. So must a commit that a killed run had no
 * time to sync, before the packs that it replaced are removed. */
static bool make_ready(Folder *folder) {
    const Disk *disk = folder->disk;
    return folder_check(folder, disk->sync(folder->handle, "."), "write", "") &&
           folder_check(folder, disk->list(folder->handle, remove_scratch, folder), "list", "");
}

/* The label is read before the lock is made, which would touch a stranger's folder, and again after
 * it is taken, since another run may have come between. */
bool folder_claim(Folder *folder, const char *text, PuzzleMatcher *matches, void *context) {
    bool is_labelled = false;
    folder->has_progress = false;
    return open_folder(folder, true) && may_take(folder, matches, context, &is_labelled) &&
           lock_folder(folder, true) &&
           (is_labelled || may_take(folder, matches, context, &is_labelled)) &&
           (is_labelled || write_label(folder, text)) && make_ready(folder);
}

bool folder_join(Folder *folder) {
    uint64_t size = 0;
    if (!open_folder(folder, false))
        return false;
    int fault = folder->disk->size(folder->handle, LABEL, &size);
    return fault == ENOENT
               ? refuse(folder, "is not the leader's; it must be on a disk that all ranks share")
               : folder_check(folder, fault, "read", LABEL) && lock_folder(folder, false);
}

void folder_leave(Folder *folder) {
    if (folder->is_locked)
        folder->disk->close(folder->lock);
    if (folder->is_open)
        folder->disk->close(folder->handle);
    folder->is_open = folder->is_locked = false;
}
