#include "analysis/group.h"

#include "base/keyset.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_USEFUL = 32 }; /* each generator that is taken at least doubles the group */

typedef struct {
    uint32_t points, most;
    const uint32_t *taken[MOST_USEFUL + 1];
    uint32_t *map;
    uint64_t *key;
} Closure;

typedef struct {
    const uint32_t *map;
    uint32_t points;
} Member;

static const uint64_t *key_of(const Closure *closure, const uint32_t *map) {
    return memcpy(closure->key, map, closure->points * sizeof *map);
}

/* Lists the products of the first `count` generators taken. False if there are too many. */
static bool close_under(const Closure *closure, uint32_t count, KeySet *members) {
    keyset_clear(members);
    for (uint32_t point = 0; point < closure->points; point++)
        closure->map[point] = point;
    if (keyset_add(members, key_of(closure, closure->map)) == NO_KEY)
        return false;
    for (uint32_t member = 0; member < members->count; member++) {
        for (uint32_t i = 0; i < count; i++) {
            memcpy(closure->map, keyset_key(members, member), closure->points * sizeof(uint32_t));
            for (uint32_t point = 0; point < closure->points; point++)
                closure->map[point] = closure->taken[i][closure->map[point]];
            if (keyset_add(members, key_of(closure, closure->map)) == NO_KEY ||
                members->count > closure->most)
                return false;
        }
    }
    return true;
}

static int in_dictionary_order(const void *a, const void *b) {
    const Member *first = a;
    const Member *second = b;
    for (uint32_t point = 0; point < first->points; point++)
        if (first->map[point] != second->map[point])
            return first->map[point] < second->map[point] ? -1 : 1;
    return 0;
}

static const uint32_t *const *write_out(Arena *arena, const KeySet *members, uint32_t points) {
    Member *sorted = ARENA_NEW(arena, Member, members->count);
    const uint32_t **maps = ARENA_NEW(arena, const uint32_t *, members->count);
    for (uint32_t i = 0; i < members->count && !arena->failed; i++)
        sorted[i] =
            (Member){arena_copy(arena, keyset_key(members, i), points, sizeof(uint32_t)), points};
    if (arena->failed)
        return NULL;
    qsort(sorted, members->count, sizeof *sorted, in_dictionary_order);
    for (uint32_t i = 0; i < members->count; i++)
        maps[i] = sorted[i].map;
    return maps;
}

Group group_generated(Arena *arena, const uint32_t *const *generators, uint32_t generator_count,
                      uint32_t points, uint32_t most) {
    KeySet members = {.budget = arena->budget, .words = points / 2 + 1};
    KeySet trial = members;
    Closure closure = {.points = points,
                       .most = most,
                       .map = ARENA_NEW(arena, uint32_t, points),
                       .key = ARENA_NEW(arena, uint64_t, members.words)};
    Group group = {.complete = true};
    if (!arena->failed && close_under(&closure, 0, &members)) {
        for (uint32_t i = 0, taken = 0; i < generator_count; i++) {
            if (keyset_find(&members, key_of(&closure, generators[i])) != NO_KEY)
                continue;
            closure.taken[taken] = generators[i];
            if (members.count > most / 2 || !close_under(&closure, taken + 1, &trial)) {
                group.complete = false;
                continue;
            }
            KeySet outgrown = members;
            members = trial;
            trial = outgrown;
            taken++;
        }
        group.members = write_out(arena, &members, points);
        group.count = group.members ? members.count : 0;
    }
    keyset_free(&members);
    keyset_free(&trial);
    return group;
}
