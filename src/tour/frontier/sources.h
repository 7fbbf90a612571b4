/* Where in one layer the states of the next come from. Here, frames are without the digit of their
 * first slot. */
#ifndef LF_TOUR_FRONTIER_SOURCES_H
#define LF_TOUR_FRONTIER_SOURCES_H

#include "tour/frontier/layer.h"

enum { MOST_CHOICES = 1 + MOST_SLOTS * (MOST_SLOTS - 1) / 2 };

/* One way to bring the step's vertex up to two edges. */
typedef struct Choice {
    unsigned had;   /* edges that the vertex has already */
    uint64_t added; /* to the other slots of the frame */
    /* The units of the slots between which a piece of path is laid, unless it had two. */
    uint64_t early, late;
} Choice;

typedef struct Sources {
    Layer *layer;
    Step step;
    unsigned choice_count;
    Choice choices[MOST_CHOICES];
} Sources;

/* The patterns of one part, from `from` to just below `limit`, that may take a choice. */
typedef struct Source {
    Store *store;
    size_t index;
    const Choice *choice;
    uint64_t from, limit;
} Source;

typedef bool SourceVisitor(void *context, const Source *source);

/* Range i is the frames from bounds[i] to just below bounds[i + 1]. */
typedef struct Ranges {
    uint64_t *bounds;
    size_t count, capacity;
} Ranges;

void sources_begin(Sources *sources, Layer *layer, Step step);
/* Divides the frames into about `count` ranges, at each of which about as many states arrive.
 * False when memory is out. */
bool sources_divide(const Sources *sources, uint64_t count, Ranges *ranges);
/* Visits those of the frames from `from` to just below `limit`, until the visitor gives false. */
bool sources_visit(const Sources *sources, uint64_t from, uint64_t limit, SourceVisitor *visit,
                   void *context);
/* Lets go of the parts that only frames below `done` are made from. */
void sources_release(const Sources *sources, uint64_t done);

ALWAYS_INLINE uint64_t sources_arrival(const Step *step, uint64_t pattern, uint64_t added) {
    return (step_frame(step, pattern) & bits_below(TOP_SHIFT)) + added;
}

/* The units of the slots that have arrived at too many edges, or too few. */
ALWAYS_INLINE uint64_t sources_faults(const Step *step, uint64_t frame, uint64_t added) {
    uint64_t twos = frame >> 1;
    return (frame & twos & added) | (step->need_one & ~(frame | twos)) | (step->need_two & ~twos);
}

#endif
