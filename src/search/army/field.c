#include "search/army/field.h"

/* The weights end 2, 1, 1, 1..., which no jump can raise either. */
static uint64_t weight_at(uint32_t distance) {
    if (distance == NO_WAY)
        return 0;
    uint64_t weight = 1;
    uint64_t next = 1;
    for (; distance < FARTHEST_WEIGHED; distance++) {
        uint64_t nearer = weight + next;
        next = weight;
        weight = nearer;
    }
    return weight;
}

static uint32_t number_point(Field *field, Point point) {
    uint64_t key = (uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y;
    uint32_t fresh = field->points.count;
    uint32_t number = keyset_add(&field->points, &key);
    if (number == NO_KEY || !budget_reserve(field->budget, &field->site_of_point,
                                            &field->point_capacity, number + 1, sizeof(SiteId)))
        return NO_KEY;
    if (number == fresh)
        field->site_of_point[number] = NO_SITE;
    return number;
}

SiteId field_site(Field *field, Point point) {
    const Plane *plane = field->plane;
    uint32_t number = number_point(field, point);
    if (number == NO_KEY)
        return NO_SITE;
    if (field->site_of_point[number] != NO_SITE)
        return field->site_of_point[number];
    if (field->site_count > UINT16_MAX ||
        !budget_reserve(field->budget, &field->sites, &field->site_capacity, field->site_count + 1,
                        sizeof(Site))) {
        budget_stop(field->budget, LF_LIMIT_MEMORY);
        return NO_SITE;
    }
    field->sites[field->site_count] =
        (Site){.weight = weight_at(compass_distance(field->compass, point, field->target)),
               .at = point,
               .room = plane->is_chosen ? point.y <= plane->front : number < plane->man_count};
    return field->site_of_point[number] = (SiteId)field->site_count++;
}

static SiteId site_behind(Field *field, SiteId site, uint32_t step) {
    SiteId behind = field->sites[site].behind[step];
    if (behind == NO_SITE) {
        behind =
            field_site(field, point_along(field->sites[site].at, field->compass->steps[step], -1));
        field->sites[site].behind[step] = behind;
    }
    return behind;
}

bool field_jump_to(Field *field, SiteId to, uint32_t step, SiteJump *jump) {
    SiteId over = site_behind(field, to, step);
    *jump = (SiteJump){over == NO_SITE ? NO_SITE : site_behind(field, over, step), over, to};
    return jump->from != NO_SITE;
}

static void count_room(Field *field, Point point) {
    uint32_t distance = compass_distance(field->compass, point, field->target);
    if (distance != NO_WAY)
        field->room_at[MIN(distance, (uint32_t)FARTHEST_WEIGHED)]++;
}

/* A step changes each coordinate by at most one, so cells outside this square are far. */
static void count_half_plane(Field *field) {
    for (int32_t y = -FARTHEST_WEIGHED; y <= FARTHEST_WEIGHED; y++)
        for (int32_t x = -FARTHEST_WEIGHED; x <= FARTHEST_WEIGHED; x++)
            if (field->target.y + y <= field->plane->front)
                count_room(field, (Point){field->target.x + x, field->target.y + y});
    field->room_at[FARTHEST_WEIGHED] = UINT32_MAX;
}

void field_allow(Field *field, uint32_t men) {
    field->heaviest = 0;
    for (uint32_t distance = 0; distance <= FARTHEST_WEIGHED && men > 0; distance++) {
        uint32_t taken = MIN(men, field->room_at[distance]);
        field->heaviest += taken * weight_at(distance);
        field->radius = taken > 0 ? distance : field->radius;
        men -= taken;
    }
}

bool field_begin(Field *field, Budget *budget, const Plane *plane, const Compass *compass,
                 Point target, uint32_t men) {
    *field = (Field){.budget = budget,
                     .plane = plane,
                     .compass = compass,
                     .target = target,
                     .points = {.budget = budget, .words = 1},
                     .site_count = TARGET_SITE};
    if (plane->is_chosen)
        count_half_plane(field);
    for (uint32_t i = 0; i < plane->man_count; i++) {
        count_room(field, plane->men[i]);
        if (number_point(field, plane->men[i]) == NO_KEY)
            return false;
    }
    field_allow(field, men);
    if (field_site(field, target) == NO_SITE)
        return false;
    field->sites[TARGET_SITE].men = 1;
    return true;
}

void field_free(Field *field) {
    keyset_free(&field->points);
    budget_free(field->budget, field->site_of_point);
    budget_free(field->budget, field->sites);
}
