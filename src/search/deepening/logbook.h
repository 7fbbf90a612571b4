/* What IDA* keeps in a work folder. None of it depends on the tables, and only the leader has it.
 */
#ifndef LF_SEARCH_DEEPENING_LOGBOOK_H
#define LF_SEARCH_DEEPENING_LOGBOOK_H

#include "scale/journal.h"
#include "search/deepening/descent.h"

/* These numbers are stored. */
typedef enum { STAGE_SEEKING = 0, STAGE_FOUND = 1, STAGE_COUNTED = 2 } Stage;

typedef struct Progress {
    Stage stage;
    uint32_t length;       /* no solution is shorter; once one is found, this is its length */
    uint64_t round, spent; /* the effort allowed in its last turn at seeking, and used in it */
    uint64_t positions;    /* in all, less those of the bookmark */
    uint64_t work;         /* that has been charged to the tables */
    uint64_t expected_positions;
    Bookmark bookmark; /* in the search at that length, and then in the count; at last, the count */
    Path solution;
} Progress;

/* All-zero is closed. It must not be moved while it is open. */
typedef struct Logbook {
    Crew crew;
    Journal *journal;
} Logbook;

/* `saved` is left all-zero if nothing was. False when the budget is out; close it even then. */
bool logbook_open(Logbook *logbook, Budget *budget, const Course *course, Progress *saved);
/* Saves the progress if that is due. A fault is left in the budget. */
void logbook_update(Logbook *logbook, const Progress *progress);
/* Saves an answer, which stands even if that fails. */
void logbook_conclude(Logbook *logbook, const Progress *progress);
void logbook_close(Logbook *logbook);

#endif
