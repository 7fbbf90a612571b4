/* The cells that a search from one target has met, numbered as it meets them, so that it needs no
 * window. */
#ifndef LF_SEARCH_ARMY_FIELD_H
#define LF_SEARCH_ARMY_FIELD_H

#include "analysis/army_weights.h"
#include "base/keyset.h"

/* Numbers begin at 1, which is the target, so that 0 can pad a key. */
typedef uint16_t SiteId;
enum { NO_SITE = 0, TARGET_SITE = 1 };

typedef struct Site {
    /* A Fibonacci number, which falls by one place with each step from the target. These add up as
     * the powers of w do, and are whole numbers. */
    uint64_t weight;
    Point at;
    uint16_t men;        /* that stand here now */
    uint16_t room;       /* 1 if a man may start here, and otherwise 0 */
    SiteId behind[RAYS]; /* one step back in each of the compass's steps; NO_SITE until known */
} Site;

typedef struct SiteJump {
    SiteId from, over, to;
} SiteJump;

typedef struct Field {
    Budget *budget;
    const Plane *plane;
    const Compass *compass;
    Point target;
    KeySet points; /* the given men first, and then the sites */
    SiteId *site_of_point;
    Site *sites;
    uint32_t site_count;
    size_t site_capacity, point_capacity;
    /* How many men may start at each distance. The last counts all that are as far or farther. */
    uint32_t room_at[FARTHEST_WEIGHED + 1];
    uint64_t heaviest; /* that the men allowed can be at the start */
    uint32_t radius;   /* the distance of the last of them then */
} Field;

/* Puts one man on the target, for a search that may end with as many as `men`. False when memory is
 * out. The field is to be freed either way. */
bool field_begin(Field *field, Budget *budget, const Plane *plane, const Compass *compass,
                 Point target, uint32_t men);
/* Changes how many men the search may end with. */
void field_allow(Field *field, uint32_t men);
void field_free(Field *field);

/* The site at a point, which is added if it is new. That moves the sites. NO_SITE when memory is
 * out. */
SiteId field_site(Field *field, Point point);

/* The jump that lands on a site by that step of the compass. It may add sites, and is false when
 * memory is out. */
bool field_jump_to(Field *field, SiteId to, uint32_t step, SiteJump *jump);

/* Takes a jump back or, with `times` as -1, makes it again. */
static inline void field_take_back(Field *field, SiteJump jump, int times) {
    Site *sites = field->sites;
    sites[jump.to].men = (uint16_t)(sites[jump.to].men - times);
    sites[jump.over].men = (uint16_t)(sites[jump.over].men + times);
    sites[jump.from].men = (uint16_t)(sites[jump.from].men + times);
}

#endif
