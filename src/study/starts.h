/* The starts that a puzzle could have had, for the designer's questions. */
#ifndef LF_STUDY_STARTS_H
#define LF_STUDY_STARTS_H

#include "search/chart.h"
#include "study/design.h"
#include "study/placements.h"

typedef struct Starts {
    const Bench *bench;
    const Puzzle *puzzle;
    Arena arena;
    const Space *space;
    Placements *placements;
    Value *state; /* room for one */
    /* NULL, unless the goal is one position, and to search back from it finds just the starts that
     * can be solved. It then has that position for its start, and the rules reversed. */
    const Puzzle *backwards;

    Chart chart;
    bool is_complete; /* the chart began from every arrangement, not only from the puzzle's start */
    uint32_t count;   /* of the chart's first states, which hold all the starts */
} Starts;

/* Why the puzzle does not take the designer's questions, or NULL. */
const char *starts_obstacle(const Puzzle *puzzle);
/* The same, for the questions that compare one start with another. */
const char *starts_obstacle_to_comparing(const Puzzle *puzzle);
/* False when memory is out. Close it in any case. */
bool starts_open(Starts *starts, const Bench *bench, const Puzzle *puzzle);
void starts_close(Starts *starts);

/* Measures every arrangement, if there are few enough. */
bool starts_chart_all(Starts *starts);
/* Measures what can be reached from the puzzle's own start, if that is at most `most` states. */
bool starts_chart_connected(Starts *starts, uint32_t most);
/* Puts a charted state in starts->state. CHART_LOST if it is no start, or cannot be solved. */
uint32_t starts_distance(Starts *starts, uint32_t number);

extern const char STARTS_ONLY_CONNECTED[];

#endif
