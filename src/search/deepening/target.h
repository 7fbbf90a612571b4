/* Where a search on a site graph is heading.
 *
 * Each piece is a numbered token here, even where several share a name. A layout says which token
 * is on each site. */
#ifndef LF_SEARCH_DEEPENING_TARGET_H
#define LF_SEARCH_DEEPENING_TARGET_H

#include "analysis/goals.h"
#include "analysis/slides.h"

enum { NO_TOKEN = 0xff };

/* It has no padding, so two can be compared as bytes. */
typedef struct Target {
    SiteGraph graph;
    uint64_t token_count;
    uint64_t hole_home;
    uint64_t homes[MAX_SITES]; /* where each token may end, in rising order */
} Target;

/* Remembers the last order found for a graph, which a batch asks for over and over. */
typedef struct SiteOrderMemo {
    SiteGraph graph;
    uint64_t marked;
    uint8_t order[MAX_SITES];
} SiteOrderMemo;

/* A puzzle as a search towards a target. With several goal positions it runs backwards, from all of
 * them to the start, so that one set of tables serves them all. */
typedef struct Course {
    const Puzzle *puzzle;
    const Slides *slides; /* renumbered, and reversed if backwards */
    bool backwards;
    bool is_exact; /* a position with every token and hole at home is a goal */
    Target target;
    Value value_of[MAX_SITES]; /* by token */
    uint64_t *tokens_of;       /* by value */
    uint32_t root_count;
    const Value *roots; /* the positions that the search leaves from */
} Course;

/* An empty list of goals gives a course that runs forwards. False when memory is out. */
bool course_plan(Course *course, Arena *arena, SiteOrderMemo *memo, const Puzzle *puzzle,
                 const Slides *slides, const GoalList *goals);
void course_layout(const Course *course, const Value *position, uint8_t *layout);
/* Whether the search ends at this layout. `scratch` has room for a position. */
bool course_ends_at(const Course *course, const uint8_t *layout, Value *scratch);

typedef enum { LENGTH_EVEN, LENGTH_ODD, LENGTH_EITHER } LengthParity;
/* What is known of the number of moves from a layout with one hole to the target. */
LengthParity target_parity(const Target *target, const uint8_t *layout);
static inline uint64_t target_home(const Target *target, uint8_t token) {
    return token == NO_TOKEN ? target->hole_home : target->homes[token];
}

/* Whether each token has one site of its own for a home. */
bool target_is_single(const Target *target);

#endif
