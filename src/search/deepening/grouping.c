#include "search/deepening/grouping.h"

#include <string.h>

enum { RESTARTS_PER_MEMBER = 12 };

bool grouping_sketch(Grouping *grouping, const Target *target, uint32_t size) {
    *grouping = (Grouping){0};
    uint64_t everywhere = bits_below(target->graph.site_count);
    uint32_t members = 0;
    for (uint32_t token = 0; token < target->token_count; token++) {
        /* One is always kept, so that there is a table to lead the hole home, and all are kept in a
         * table that is to be exact. */
        bool matters =
            target->homes[token] != everywhere || members == 0 || size == target->token_count;
        grouping->group_of[token] = (uint8_t)(matters ? members++ / size : NO_GROUP);
    }
    grouping->group_count = (members + size - 1) / size;
    return size <= members;
}

typedef struct {
    uint32_t tokens;
    uint16_t between[MAX_SITES][MAX_SITES];
} Affinities;

/* Tokens interfere the more, the nearer their homes. The last moves of any solution go through the
 * homes next to the hole's, and a table sees that only if it has them all. */
static void weigh_pairs(Affinities *affinities, const Target *target) {
    static const uint16_t BY_DISTANCE[] = {24, 12, 3, 1};
    enum { BESIDE_THE_HOLE = 12 };
    SiteGraph graph = graph_undirected(&target->graph);
    uint64_t by_hole = graph_exits_of(&graph, target->hole_home);
    affinities->tokens = (uint32_t)target->token_count;
    for (uint32_t a = 0; a < affinities->tokens; a++) {
        uint64_t near[LENGTH_OF(BY_DISTANCE)] = {target->homes[a]};
        for (uint32_t distance = 1; distance < LENGTH_OF(near); distance++)
            near[distance] = near[distance - 1] | graph_exits_of(&graph, near[distance - 1]);
        for (uint32_t b = 0; b < affinities->tokens; b++) {
            uint16_t weight = 0;
            for (uint32_t distance = LENGTH_OF(near); distance-- > 0;)
                weight = near[distance] & target->homes[b] ? BY_DISTANCE[distance] : weight;
            if (graph.hole_count == 1 && (target->homes[a] & by_hole) &&
                (target->homes[b] & by_hole))
                weight += BESIDE_THE_HOLE;
            affinities->between[a][b] = a == b ? 0 : weight;
        }
    }
}

static int pull_of(const Affinities *affinities, const uint8_t *group_of, uint32_t token,
                   uint8_t group) {
    int pull = 0;
    for (uint32_t other = 0; other < affinities->tokens; other++)
        pull += group_of[other] == group ? affinities->between[token][other] : 0;
    return pull;
}

static bool exchange(uint8_t *group_of, uint32_t a, uint32_t b) {
    uint8_t group = group_of[a];
    if (group == NO_GROUP || group_of[b] == NO_GROUP)
        return false;
    group_of[a] = group_of[b];
    group_of[b] = group;
    return true;
}

/* Makes exchanges while they help, and returns the total affinity within groups. */
static int climb(const Affinities *affinities, uint8_t *group_of) {
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t a = 0; a < affinities->tokens; a++) {
            for (uint32_t b = 0; b < a; b++) {
                if (group_of[a] == group_of[b])
                    continue;
                int gain = pull_of(affinities, group_of, a, group_of[b]) +
                           pull_of(affinities, group_of, b, group_of[a]) -
                           pull_of(affinities, group_of, a, group_of[a]) -
                           pull_of(affinities, group_of, b, group_of[b]) -
                           2 * affinities->between[a][b];
                improved |= gain > 0 && exchange(group_of, a, b);
            }
        }
    }
    int total = 0;
    for (uint32_t token = 0; token < affinities->tokens; token++)
        total += pull_of(affinities, group_of, token, group_of[token]);
    return total;
}

void grouping_improve(Grouping *grouping, const Target *target) {
    uint32_t tokens = (uint32_t)target->token_count;
    if (grouping->group_count < 2)
        return;
    Affinities affinities;
    weigh_pairs(&affinities, target);
    int best = climb(&affinities, grouping->group_of);
    uint64_t seed = 0;
    /* Bigger tables cost far more to build, so they deserve more thought. */
    uint32_t size = (tokens + grouping->group_count - 1) / grouping->group_count;
    for (uint32_t restarts = size > 3 ? (size - 3) * RESTARTS_PER_MEMBER : 0; restarts > 0;
         restarts--) {
        uint8_t group_of[MAX_SITES];
        memcpy(group_of, grouping->group_of, sizeof group_of);
        for (uint32_t i = 0; i < tokens / 2; i++) {
            uint32_t a = random_below(&seed, tokens);
            exchange(group_of, a, random_below(&seed, tokens));
        }
        int total = climb(&affinities, group_of);
        if (total > best) {
            best = total;
            memcpy(grouping->group_of, group_of, sizeof group_of);
        }
    }
}
