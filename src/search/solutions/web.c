#include "search/solutions/web.h"

#include "search/solutions/whole_units.h"

#include <stdlib.h>
#include <string.h>

enum { NODES_PER_CHECK = 64 };

static uint32_t first_state(const Web *web, uint32_t bundle) {
    return (uint32_t)(*keyset_key(&web->links, bundle) >> 32);
}

uint32_t web_take_state(Web *web, uint32_t bundle) {
    key_to_state(web->space, keyset_key(&web->states, first_state(web, bundle)), web->state);
    return (uint32_t)*keyset_key(&web->links, bundle);
}

/* The first state of the bundle that is a goal, or NO_KEY. */
static uint32_t goal_among(Web *web, uint32_t bundle) {
    while (bundle != NO_KEY) {
        uint32_t state = first_state(web, bundle);
        bundle = web_take_state(web, bundle);
        if (web->space->is_goal(web->space, web->state))
            return state;
    }
    return NO_KEY;
}

static bool reach(Web *web, const uint64_t *key) {
    memcpy(web->key, key, web->space->puzzle->cell_count * sizeof(Value));
    uint32_t state = keyset_add(&web->states, key);
    uint32_t position = keyset_add(&web->positions, web->key);
    if (state == NO_KEY || position == NO_KEY ||
        !budget_reserve(web->arena.budget, &web->reached, &web->reached_capacity,
                        web->reached_count + 1, sizeof *web->reached))
        return false;
    web->reached[web->reached_count++] = (uint64_t)position << 32 | state;
    return true;
}

static bool add_edge(Web *web, uint32_t node, uint32_t depth) {
    Budget *budget = web->arena.budget;
    if (web->edge_count == UINT32_MAX)
        budget_stop(budget, LF_LIMIT_MEMORY);
    if (web->edge_count == UINT32_MAX ||
        !budget_reserve(budget, &web->nodes, &web->node_capacity, web->links.count,
                        sizeof *web->nodes) ||
        !budget_reserve(budget, &web->edges, &web->edge_capacity, web->edge_count + 1,
                        sizeof node) ||
        !budget_reserve(budget, &web->queue, &web->queue_capacity, web->queue_count + 1,
                        sizeof node))
        return false;
    web->edges[web->edge_count++] = node;
    if (!web->nodes[node].is_met) {
        web->nodes[node] =
            (WebNode){.depth = depth, .is_met = true, .is_goal = goal_among(web, node) != NO_KEY};
        web->queue[web->queue_count++] = node;
    }
    return true;
}

static int compare_reached(const void *a, const void *b) {
    const uint64_t *left = a;
    const uint64_t *right = b;
    return *left < *right ? -1 : *left > *right;
}

/* Adds an edge to a bundle of the states reached at each position, and forgets them. */
static bool add_edges(Web *web, uint32_t depth) {
    const uint64_t *reached = web->reached;
    size_t count = web->reached_count;
    if (count > web->positions.count)
        qsort(web->reached, count, sizeof *reached, compare_reached);
    web->reached_count = 0;
    keyset_clear(&web->positions);
    uint32_t bundle = NO_KEY;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && reached[i + 1] == reached[i])
            continue;
        uint64_t link = reached[i] << 32 | bundle;
        bundle = keyset_add(&web->links, &link);
        if (bundle == NO_KEY)
            return false;
        if (i + 1 < count && reached[i + 1] >> 32 == reached[i] >> 32)
            continue;
        if (!add_edge(web, bundle, depth))
            return false;
        bundle = NO_KEY;
    }
    return true;
}

bool web_init(Web *web, Budget *budget, const Space *space, bool any_length) {
    *web = (Web){.arena = {.budget = budget}, .any_length = any_length};
    web->space = any_length ? space_of_whole_units(&web->arena, space) : space;
    if (!web->space || !units_init(&web->units, &web->arena, web->space))
        return false;
    size_t words = state_words(web->space);
    web->states = web->positions = (KeySet){.budget = budget, .words = words};
    web->links = (KeySet){.budget = budget, .words = 1};
    web->state = ARENA_NEW(&web->arena, Value, web->space->width);
    web->key = ARENA_NEW(&web->arena, uint64_t, words);
    state_to_key(web->space, web->space->start, web->units.key);
    return !web->arena.failed && reach(web, web->units.key) && add_edges(web, 0);
}

bool web_expand(Web *web, uint32_t node) {
    if (web->nodes[node].is_expanded || web->nodes[node].is_goal)
        return true;
    for (uint32_t bundle = node; bundle != NO_KEY;) {
        bundle = web_take_state(web, bundle);
        if (!units_expand(&web->units, web->state))
            return false;
        for (uint32_t end = 0; end < web->units.ends.count; end++)
            if (!reach(web, keyset_key(&web->units.ends, end)))
                return false;
    }
    size_t first = web->edge_count;
    if (!add_edges(web, web->nodes[node].depth + 1))
        return false;
    web->nodes[node].first_edge = (uint32_t)first;
    web->nodes[node].edge_count = (uint32_t)(web->edge_count - first);
    web->nodes[node].is_expanded = true;
    return true;
}

bool web_flood(Web *web, uint32_t depth, size_t most_states, WebFilter filter) {
    Budget *budget = web->arena.budget;
    for (; !web_is_flooded(web) && web->states.count < most_states; web->flooded++) {
        uint32_t node = web->queue[web->flooded];
        if (web->flooded % NODES_PER_CHECK == 0) {
            budget_report(budget, "mapping solutions", web->nodes[node].depth, web->states.count);
            if (budget_spent(budget))
                return false;
        }
        if (web->nodes[node].depth < depth &&
            (!filter.admits || filter.admits(filter.context, node)) && !web_expand(web, node))
            return false;
    }
    return budget_limit(budget) == LF_LIMIT_NONE;
}

/* Expands the bundle's first state, and returns the number of the unit that leads to `state`. */
static uint32_t unit_between(Web *web, uint32_t bundle, uint32_t state) {
    web_take_state(web, bundle);
    if (!units_expand(&web->units, web->state))
        return NO_KEY;
    return keyset_find(&web->units.ends, keyset_key(&web->states, state));
}

bool web_trace(Web *web, const uint32_t *path, uint32_t length, Arena *arena, Move **moves,
               uint32_t *move_count) {
    /* Not every state of a bundle leads on, so they are chosen from the goal backwards. */
    uint32_t *links = ARENA_NEW(arena, uint32_t, length);
    uint32_t *ends = ARENA_NEW(arena, uint32_t, length);
    if (arena->failed)
        return false;
    uint32_t state = goal_among(web, path[length]);
    for (uint32_t i = length; i-- > 0;) {
        uint32_t link = path[i];
        for (uint32_t rest = web_take_state(web, link);
             rest != NO_KEY && unit_between(web, link, state) == NO_KEY;
             rest = web_take_state(web, link))
            link = rest;
        links[i] = link;
        ends[i] = state;
        state = first_state(web, link);
    }
    size_t capacity = 0;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t unit = unit_between(web, links[i], ends[i]);
        if (unit == NO_KEY ||
            !units_append_moves(&web->units, unit, arena, moves, move_count, &capacity))
            return false;
    }
    return true;
}

void web_free(Web *web) {
    Budget *budget = web->arena.budget;
    if (web->units.space)
        units_free(&web->units);
    if (web->states.budget) {
        keyset_free(&web->states);
        keyset_free(&web->links);
        keyset_free(&web->positions);
    }
    budget_free(budget, web->nodes);
    budget_free(budget, web->edges);
    budget_free(budget, web->queue);
    budget_free(budget, web->reached);
    arena_free(&web->arena);
}
