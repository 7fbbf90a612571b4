/* Records in the order of their keys, written to the journal once and read back in that order. Each
 * is a key and then `extra` more words. progress.h has the format. */
#ifndef LF_SEARCH_LAYERED_RUN_H
#define LF_SEARCH_LAYERED_RUN_H

#include "search/layered/cellar.h"

/* A run's pieces are listed in pages, and those in pages again, so that however long it is, it
 * takes little memory. */
enum { PAGE_PIECES = 32, MOST_LEVELS = 8 };

/* All-zero is an empty one. All its pieces are in one pack. */
typedef struct Run {
    DiskPiece root;
    uint64_t height; /* the levels of pages above the records */
    uint64_t count;
} Run;

typedef struct Page {
    DiskPiece pieces[PAGE_PIECES];
    uint32_t count, next;
} Page;

/* One worker's place at the disk. */
typedef struct Desk {
    const Cellar *cellar;
    unsigned worker;
} Desk;

typedef struct RunWriter {
    Desk desk;
    Pack *pack;
    uint32_t extra, top;
    uint64_t count;
    uint64_t *previous; /* the last key in the piece */
    uint8_t *bytes;
    size_t size;
    Page pages[MOST_LEVELS];
} RunWriter;

/* These give false when the budget is out. Whatever they gave, end the writer. */
bool run_begin(RunWriter *writer, Desk desk, Pack *pack, uint32_t extra);
bool run_add(RunWriter *writer, const uint64_t *record);
bool run_end(RunWriter *writer, Run *run);

typedef struct Cursor {
    /* NULL at the end. That comes early when the budget is out, so look before trusting it. */
    uint64_t *record;
    uint64_t left; /* after this one */
    Desk desk;
    uint32_t extra, height;
    bool is_dated; /* the word after the key reads as `depth`, whatever is stored */
    uint32_t depth;
    const uint8_t *at, *end;
    uint8_t *bytes;
    size_t room;
    Page *pages; /* NULL for records in memory; all that it owns is in this block */
} Cursor;

/* Both begin at the first record. The second is for sorted records in memory. */
Cursor run_open(Desk desk, const Run *run, uint32_t extra);
Cursor run_in_memory(Desk desk, uint64_t *records, size_t count, uint32_t extra);
/* From now on, each record is read as its key and this depth. */
void run_date(Cursor *cursor, uint32_t depth);
void run_next(Cursor *cursor);
void run_close(Cursor *cursor);

#endif
