#include "analysis/slides.h"

#include <string.h>

enum { NO_SITE = 0xff };

typedef struct {
    const Puzzle *puzzle;
    const Facts *facts;
    Arena *arena;
    Slides slides;
    uint8_t *site_of;
    Jump *jumps;
    size_t jump_capacity;
} Reader;

/* Whether `accepts` has every piece that can come to the cell. */
static bool accepts_any_piece(const Reader *reader, Cell cell, ValueSet accepts) {
    ValueSet possible = facts_of_cell(reader->facts, cell);
    for (uint32_t w = 0; w < reader->puzzle->set_words; w++)
        if (possible[w] & ~accepts[w] & (w == 0 ? ~bit_at(EMPTY) : UINT64_MAX))
            return false;
    return true;
}

/* Whether the action takes the piece in slot `from` to a hole in slot `to`. */
static bool is_step(const Puzzle *puzzle, const Rewrite *rewrite, uint32_t from, uint32_t to) {
    const Slot *origin = &rewrite->slots[from];
    const Slot *target = &rewrite->slots[to];
    Value only = EMPTY;
    if (!set_is_single(puzzle, target->accepts, &only) || only != EMPTY ||
        bitset_has(origin->accepts, EMPTY))
        return false;
    bool vacated = origin->source == NO_SOURCE ? origin->result == EMPTY : origin->source == to;
    if (target->source != NO_SOURCE)
        return vacated && target->source == from;
    return vacated && set_is_single(puzzle, origin->accepts, &only) && only == target->result;
}

bool action_as_step(const Puzzle *puzzle, const Action *action, uint32_t *from, uint32_t *to) {
    uint32_t ends[2] = {0, 0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        if (action_disturbs(action, i))
            ends[count++ % 2] = i;
    bool forwards = count == 2 && is_step(puzzle, action->rewrite, ends[0], ends[1]);
    *from = ends[!forwards];
    *to = ends[forwards];
    return count == 2 && is_step(puzzle, action->rewrite, *from, *to);
}

static bool read_action(Reader *reader, const Action *action) {
    Slides *slides = &reader->slides;
    uint32_t from = 0;
    uint32_t to = 0;
    if (!action_as_step(reader->puzzle, action, &from, &to))
        return false;
    Jump jump = {reader->site_of[action->cells[from]], reader->site_of[action->cells[to]], 0};
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        ValueSet accepts = action->rewrite->slots[i].accepts;
        uint8_t site = reader->site_of[action->cells[i]];
        if (i == to || site == NO_SITE)
            continue;
        slides->exact &= accepts_any_piece(reader, action->cells[i], accepts);
        if (i != from && !bitset_has(accepts, EMPTY) && slides->graph.hole_count > 1)
            jump.over |= bit_at(site);
    }
    slides->steps_are_units &=
        reader->puzzle->metric == LF_METRIC_MOVES ||
        (slides->graph.hole_count == 1 && action->from == action->cells[from] &&
         action->to == action->cells[to]);
    slides->graph.exits[jump.from] |= bit_at(jump.to);
    if (jump.over == 0) {
        slides->free_exits[jump.from] |= bit_at(jump.to);
        return true;
    }
    if (!arena_reserve(reader->arena, &reader->jumps, &reader->jump_capacity,
                       slides->jump_count + 1, sizeof jump))
        return false;
    reader->jumps[slides->jump_count++] = jump;
    return true;
}

const Slides *slides_find(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    Reader reader = {.puzzle = puzzle,
                     .facts = facts,
                     .arena = arena,
                     .slides = {.exact = true, .steps_are_units = true},
                     .site_of = ARENA_NEW(arena, uint8_t, puzzle->cell_count)};
    SiteGraph *graph = &reader.slides.graph;
    if (!reader.site_of)
        return NULL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        reader.site_of[cell] = NO_SITE;
        if (facts_cell_is_still(facts, cell))
            continue;
        if (graph->site_count == MAX_SITES)
            return NULL;
        reader.site_of[cell] = (uint8_t)graph->site_count;
        reader.slides.cell_of[graph->site_count++] = cell;
        graph->hole_count += puzzle->start[cell] == EMPTY;
    }
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]) &&
            !read_action(&reader, &puzzle->actions[id]))
            return NULL;
    reader.slides.jumps = reader.jumps;
    return graph->site_count > 0 ? arena_copy(arena, &reader.slides, 1, sizeof(Slides)) : NULL;
}

uint64_t sites_mapped(uint64_t sites, const uint8_t *map) {
    uint64_t mapped = 0;
    for (; sites; sites &= sites - 1)
        mapped |= bit_at(map[lowest_bit(sites)]);
    return mapped;
}

static void invert(const uint8_t *order, uint32_t count, uint8_t *place) {
    for (uint32_t i = 0; i < count; i++)
        place[order[i]] = (uint8_t)i;
}

SiteGraph graph_reverse(const SiteGraph *graph) {
    SiteGraph reversed = {graph->site_count, graph->hole_count, {0}};
    for (uint32_t from = 0; from < graph->site_count; from++)
        for (uint64_t left = graph->exits[from]; left; left &= left - 1)
            reversed.exits[lowest_bit(left)] |= bit_at(from);
    return reversed;
}

SiteGraph graph_renumber(const SiteGraph *graph, const uint8_t *order, bool reverse) {
    uint8_t place[MAX_SITES] = {0};
    invert(order, graph->site_count, place);
    SiteGraph renumbered = {graph->site_count, graph->hole_count, {0}};
    for (uint32_t site = 0; site < graph->site_count; site++)
        renumbered.exits[site] = sites_mapped(graph->exits[order[site]], place);
    return reverse ? graph_reverse(&renumbered) : renumbered;
}

const Slides *slides_renumber(Arena *arena, const Slides *slides, const uint8_t *order,
                              bool reverse) {
    Slides *copy = arena_copy(arena, slides, 1, sizeof *slides);
    Jump *jumps = ARENA_NEW(arena, Jump, slides->jump_count);
    if (!copy || !jumps)
        return NULL;
    SiteGraph free_moves = slides->graph;
    memcpy(free_moves.exits, slides->free_exits, sizeof free_moves.exits);
    free_moves = graph_renumber(&free_moves, order, reverse);
    memcpy(copy->free_exits, free_moves.exits, sizeof free_moves.exits);
    copy->graph = graph_renumber(&slides->graph, order, reverse);
    for (uint32_t site = 0; site < slides->graph.site_count; site++)
        copy->cell_of[site] = slides->cell_of[order[site]];
    uint8_t place[MAX_SITES] = {0};
    invert(order, slides->graph.site_count, place);
    for (uint32_t i = 0; i < slides->jump_count; i++) {
        Jump jump = slides->jumps[i];
        jumps[i] = (Jump){place[reverse ? jump.to : jump.from],
                          place[reverse ? jump.from : jump.to], sites_mapped(jump.over, place)};
    }
    copy->jumps = jumps;
    return copy;
}

SiteGraph graph_undirected(const SiteGraph *graph) {
    SiteGraph both = graph_reverse(graph);
    for (uint32_t site = 0; site < graph->site_count; site++)
        both.exits[site] |= graph->exits[site];
    return both;
}

bool graph_is_undirected(const SiteGraph *graph) {
    SiteGraph reversed = graph_reverse(graph);
    return memcmp(reversed.exits, graph->exits, sizeof reversed.exits) == 0;
}

uint64_t graph_exits_of(const SiteGraph *graph, uint64_t sites) {
    uint64_t exits = 0;
    for (; sites; sites &= sites - 1)
        exits |= graph->exits[lowest_bit(sites)];
    return exits;
}

uint64_t graph_spread(const SiteGraph *graph, uint64_t sites, uint64_t within) {
    for (uint64_t fresh = sites; fresh; sites |= fresh)
        fresh = graph_exits_of(graph, fresh) & within & ~sites;
    return sites;
}

bool graph_is_bipartite(const SiteGraph *graph, uint64_t *dark) {
    SiteGraph both = graph_undirected(graph);
    uint64_t colours[2] = {0, 0};
    for (uint64_t left = bits_below(graph->site_count); left;) {
        uint64_t layer = bit_at(lowest_bit(left));
        for (unsigned colour = 0; layer; colour ^= 1) {
            colours[colour] |= layer;
            left &= ~layer;
            layer = graph_exits_of(&both, layer) & left;
        }
    }
    *dark = colours[1];
    return !(graph_exits_of(&both, colours[0]) & colours[0]) &&
           !(graph_exits_of(&both, colours[1]) & colours[1]);
}
