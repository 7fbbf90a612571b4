#include "support/mock_disk.h"

#include "api/questions.h"
#include "base/bits.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 4096 };

typedef struct File {
    struct File *older;
    uint8_t *bytes;
    size_t size, capacity, synced;
} File;

/* What a name stands for now, and what it did when the list was last synced. */
typedef struct {
    char name[96];
    File *file, *lasting;
} Entry;

static struct {
    Disk disk;
    File *newest;
    Entry entries[MOST_NAMES];
    size_t count;
    MockDiskUse use;
    _Atomic bool has_synced_pack;
    Mishap mishap;
    uint64_t mishap_at;
} mock;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static Entry *entry_of(const char *name) {
    Entry *spare = NULL;
    for (Entry *entry = mock.entries; entry < mock.entries + mock.count; entry++) {
        if (strcmp(entry->name, name) == 0)
            return entry;
        spare = entry->file || entry->lasting ? spare : entry;
    }
    if (!spare && mock.count == MOST_NAMES)
        abort();
    spare = spare ? spare : &mock.entries[mock.count++];
    (void)snprintf(spare->name, sizeof spare->name, "%s", name);
    return spare;
}

static bool has_struck(Mishap mishap) {
    return mock.mishap == mishap && mock.use.changes > mock.mishap_at;
}

/* Takes the mutex, and returns the fault that every call meets. */
static int enter(bool changes) {
    pthread_mutex_lock(&mutex);
    mock.use.changes += changes;
    return has_struck(MISHAP_POWER_CUT) ? EIO : 0;
}

static int leave(int fault) {
    pthread_mutex_unlock(&mutex);
    return fault;
}

static int open_folder(const char *path, bool make, int *folder) {
    (void)path, (void)make;
    *folder = 0;
    return 0;
}

static int lock_folder(int folder, const char *name, bool leads, int *lock) {
    (void)name, (void)leads;
    *lock = folder;
    return 0;
}

static void close_folder(int folder) {
    (void)folder;
}

static int list_files(int folder, FileVisitor *visit, void *context) {
    (void)folder;
    for (size_t i = 0;; i++) {
        int fault = enter(false);
        if (fault || i == mock.count)
            return leave(fault);
        Entry entry = mock.entries[i];
        size_t size = entry.file ? entry.file->size : 0;
        leave(0);
        if (entry.file)
            visit(context, entry.name, size);
    }
}

static int file_size(int folder, const char *name, uint64_t *size) {
    (void)folder;
    int fault = enter(false);
    const File *file = entry_of(name)->file;
    *size = file ? file->size : 0;
    return leave(fault ? fault : file ? 0 : ENOENT);
}

static int read_file(int folder, const char *name, uint64_t offset, void *bytes, size_t size) {
    (void)folder;
    int fault = enter(false);
    const File *file = entry_of(name)->file;
    if (fault || !file)
        return leave(fault ? fault : ENOENT);
    if (offset + size > file->size)
        return leave(ERANGE);
    if (size > 0)
        memcpy(bytes, file->bytes + offset, size);
    mock.use.pieces_read += strstr(name, ".pack") != NULL;
    return leave(0);
}

static File *make_room(Entry *entry, size_t size) {
    if (!entry->file) {
        entry->file = calloc(1, sizeof(File));
        entry->file->older = mock.newest;
        mock.newest = entry->file;
    }
    File *file = entry->file;
    if (size >= file->capacity) {
        file->capacity = 2 * size + 1;
        uint8_t *bytes = calloc(file->capacity, 1);
        if (file->size > 0)
            memcpy(bytes, file->bytes, file->size);
        free(file->bytes);
        file->bytes = bytes;
    }
    file->size = MAX(file->size, size);
    return file;
}

static int write_file(int folder, const char *name, uint64_t offset, const void *bytes,
                      size_t size) {
    (void)folder;
    int fault = enter(true);
    if (fault)
        return leave(fault);
    bool is_full = has_struck(MISHAP_FULL);
    size /= is_full ? 2 : 1;
    File *file = make_room(entry_of(name), offset + size);
    memcpy(file->bytes + offset, bytes, size);
    file->synced = MIN(file->synced, offset);
    return leave(is_full ? ENOSPC : 0);
}

static int sync_file(int folder, const char *name) {
    (void)folder;
    int fault = enter(true);
    if (fault)
        return leave(fault);
    if (strcmp(name, ".") == 0) {
        for (size_t i = 0; i < mock.count; i++)
            mock.entries[i].lasting = mock.entries[i].file;
        return leave(0);
    }
    File *file = entry_of(name)->file;
    if (file)
        file->synced = file->size;
    if (strstr(name, ".pack"))
        mock.has_synced_pack = true;
    return leave(file ? 0 : ENOENT);
}

static int rename_file(int folder, const char *from, const char *to) {
    (void)folder;
    int fault = enter(true);
    if (fault)
        return leave(fault);
    Entry *old = entry_of(from);
    entry_of(to)->file = old->file;
    old->file = NULL;
    return leave(0);
}

static void remove_file(int folder, const char *name) {
    (void)folder;
    if (enter(true) == 0)
        entry_of(name)->file = NULL;
    leave(0);
}

static double free_bytes(int folder) {
    (void)folder;
    return 1e12;
}

bool mock_disk_is_possible(void) {
    return disk_of_machine() != NULL;
}

void mock_disk_attach(lf_solver *solver) {
    lf_solver_use_folder(solver, "mock", NULL);
    solver->folder.disk = &mock.disk;
}

void mock_disk_wipe(void) {
    while (mock.newest) {
        File *file = mock.newest;
        mock.newest = file->older;
        free(file->bytes);
        free(file);
    }
    memset(mock.entries, 0, mock.count * sizeof(Entry));
    mock.count = 0;
    mock.use = (MockDiskUse){0};
    mock.has_synced_pack = false;
    mock.mishap = MISHAP_NONE;
    mock.disk = *disk_of_machine();
    mock.disk.open = open_folder;
    mock.disk.lock = lock_folder;
    mock.disk.close = close_folder;
    mock.disk.list = list_files;
    mock.disk.size = file_size;
    mock.disk.read = read_file;
    mock.disk.write = write_file;
    mock.disk.sync = sync_file;
    mock.disk.rename = rename_file;
    mock.disk.remove = remove_file;
    mock.disk.free_bytes = free_bytes;
}

MockDiskUse mock_disk_use(void) {
    MockDiskUse use = mock.use;
    for (const Entry *entry = mock.entries; entry < mock.entries + mock.count; entry++) {
        use.packs += entry->file && strstr(entry->name, ".pack");
        use.states += entry->file && strstr(entry->name, ".state");
    }
    return use;
}

bool mock_disk_has_synced_pack(void) {
    return mock.has_synced_pack;
}

void mock_disk_plan(Mishap mishap, uint64_t changes) {
    mock.mishap = mishap;
    mock.mishap_at = mock.use.changes + changes;
}

void mock_disk_recover(uint64_t *seed) {
    for (size_t i = 0; has_struck(MISHAP_POWER_CUT) && i < mock.count; i++) {
        Entry *entry = &mock.entries[i];
        entry->file = entry->lasting = random_below(seed, 2) ? entry->file : entry->lasting;
        if (entry->file)
            entry->file->size = entry->file->synced;
    }
    mock.mishap = MISHAP_NONE;
}

bool mock_disk_damage(uint64_t *seed) {
    File *chosen = NULL;
    uint32_t seen = 0;
    for (const Entry *entry = mock.entries; entry < mock.entries + mock.count; entry++)
        if (entry->file && entry->file->size > 0 &&
            (strstr(entry->name, ".pack") || strstr(entry->name, ".state")) &&
            random_below(seed, ++seen) == 0)
            chosen = entry->file;
    if (chosen)
        chosen->bytes[random_below(seed, (uint32_t)chosen->size)] ^=
            (uint8_t)(1 << random_below(seed, 8));
    return chosen != NULL;
}
