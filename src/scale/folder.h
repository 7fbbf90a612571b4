/* A work folder: whose it is, who is using it, and what to say when it fails.
 *
 * Functions that return bool give false with the fault in the budget (budget_fail). */
#ifndef LF_SCALE_FOLDER_H
#define LF_SCALE_FOLDER_H

#include "scale/disk.h"
#include "scale/packet.h"

/* Of the label, the journals' files, and what each engine keeps in them: docs/work-folders.md. */
enum { FOLDER_FORMAT = 1 };

/* The engine in the names of packs that are never committed, and so of no use to a later run. */
#define SCRATCH_ENGINE "spill"

/* The caller sets the fields up to `note`. */
typedef struct Folder {
    Budget *budget;
    const Disk *disk;
    const char *path;
    void (*note)(void *context, const char *sentence); /* may be NULL */

    bool is_open, is_locked;
    bool has_progress; /* some search in this question has found or made a commit */
    int handle, lock;
} Folder;

/* Whether the .leap text that a folder is labelled with is of the puzzle in hand. */
typedef bool PuzzleMatcher(void *context, const char *text);

/* Takes the folder for a puzzle, making it if need be. One that is refused is not touched. */
bool folder_claim(Folder *folder, const char *text, PuzzleMatcher *matches, void *context);
/* For a follower, whose leader has claimed it. */
bool folder_join(Folder *folder);
/* Call it after either of those, whatever they gave. */
void folder_leave(Folder *folder);

/* Adds a whole file to a packet, and a zero byte after it. The file need not exist. */
bool folder_read(Folder *folder, const char *name, Packet *packet, size_t *size, bool *found);
/* All of it or nothing, even if the power fails. It is there for good after a sync of ".". */
bool folder_replace(Folder *folder, const char *name, const void *bytes, size_t size);
/* Takes what one of the disk's functions returned when asked to `verb` the file. */
bool folder_check(Folder *folder, int fault, const char *verb, const char *name);
/* Always false. */
bool folder_damaged(Folder *folder, const char *name, const char *how);
void folder_note(const Folder *folder, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
