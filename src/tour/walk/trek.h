/* A tour in the making: the choices that are open at each point, and making and unmaking them. */
#ifndef LF_TOUR_WALK_TREK_H
#define LF_TOUR_WALK_TREK_H

#include "tour/walk/ties.h"

/* A closed route chooses its last cell straight after its first, and is then a path between them.
 */
typedef enum { CHOOSING_START, CHOOSING_LAST, CHOOSING_STEP } Stage;

typedef struct Fork {
    Stage stage;
    uint32_t leg;                 /* the leg count, once the tour is whole */
    Cell head, start, last;       /* when choosing a start, `start` is that of the leg before */
    uint32_t length, least, most; /* of this route */
    uint32_t taken;               /* by all routes */
    bool is_doubled;   /* so far, the same cycle is also walked the other way, and counted there */
    uint32_t tie_mark; /* the number of ties before the choice that led here */
    /* The choices left: cells for a start, and otherwise places in Trek.choices. */
    uint32_t next, end;
    uint32_t choice_mark; /* the first of those places that later forks may use */
} Fork;

typedef struct Trek {
    const WalkPlan *plan;
    Ties ties;
    uint64_t *key;   /* a word for trek_key, and then `taken` */
    uint64_t *taken; /* a bit set of cells */
    Cell *cells;     /* the routes, one after another */
    uint32_t *begun; /* for each leg, where its route begins among them */
    Cell *choices;
    uint32_t *owed;      /* for each leg, the free cells that no later one can take */
    uint32_t *filled;    /* for each compartment, its cells that are taken */
    uint32_t *orbit_use; /* for each orbit, likewise */
    uint32_t overlaps;   /* not 0 once the route meets its own image */
    Cell *spare;
    uint64_t *reached;
    Route *routes;
} Trek;

/* False when memory is out. */
bool trek_init(Arena *arena, const WalkPlan *plan, Trek *trek);
/* The first fork, with its choices. */
Fork trek_begin(Trek *trek);
/* Takes the fork's next choice, and lists the choices that follow. If it returns false, that led
 * nowhere and has been undone. */
bool trek_advance(Trek *trek, Fork *fork, Fork *after);
/* Undoes the choice that led to the fork. */
void trek_retreat(Trek *trek, const Fork *fork);

/* Whether the ways to finish from here depend only on the key. */
bool trek_has_key(const Trek *trek, const Fork *fork);
const uint64_t *trek_key(Trek *trek, const Fork *fork);
/* Whether the last route is cut off from some free cell. It looks at the whole board. */
bool trek_is_cut_off(Trek *trek, const Fork *fork);
/* Once the tour is whole. It lasts until the next call. */
Itinerary trek_itinerary(Trek *trek);

#endif
