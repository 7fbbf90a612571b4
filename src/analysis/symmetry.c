/* The rules and the start are drawn as a diagram, whose automorphisms are the symmetries. Its
 * first vertices, the points, are the cells, then the values, then the joints. */
#include "analysis/symmetry.h"

#include "analysis/automorphisms.h"
#include "analysis/essence.h"
#include "analysis/group.h"
#include "analysis/signature.h"

#include <string.h>

/* Rules with more slots than this would make a diagram that is too large in any case. */
enum { MOST_SLOTS = 1 << 17 };
/* Where all the cells are interchangeable, the work of bliss grows as their number squared times
 * the size of the diagram. This much takes it a fraction of a second. */
enum { MOST_WORK = 1 << 30 };

/* A colour is a role and a number that tells vertices of that role apart. */
typedef enum { PINNED, CELL, VALUE, JOINT, ARRIVAL, SET, SLOT, SOURCE, ACTION, ROLES } Role;

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    Essence essence;
    Signatures signatures;
    Diagram diagram;
    uint32_t first_value, first_joint, points, first_set;
    /* The cells that never change and hold v are still[first_still[v] .. first_still[v + 1]). */
    uint32_t *first_still;
    Cell *still;
} Finder;

static uint32_t colour(Role role, uint32_t number) {
    return number * ROLES + role;
}

static void pin(Finder *finder, uint32_t vertex) {
    finder->diagram.colours[vertex] = colour(PINNED, vertex);
}

static bool is_drawn(const Finder *finder) {
    return !finder->diagram.too_large && !finder->arena->failed;
}

static bool index_still_cells(Finder *finder) {
    const Puzzle *puzzle = finder->puzzle;
    finder->first_still = ARENA_NEW(finder->arena, uint32_t, puzzle->value_count + 1);
    finder->still = ARENA_NEW(finder->arena, Cell, puzzle->cell_count);
    if (finder->arena->failed)
        return false;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        finder->first_still[puzzle->start[cell]] += finder->essence.still[cell];
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        finder->first_still[value + 1] += finder->first_still[value];
    for (Cell cell = puzzle->cell_count; cell-- > 0;)
        if (finder->essence.still[cell])
            finder->still[--finder->first_still[puzzle->start[cell]]] = cell;
    return true;
}

static uint32_t still_count(const Finder *finder, uint32_t value) {
    return finder->first_still[value + 1] - finder->first_still[value];
}

static void draw_points(Finder *finder) {
    const Puzzle *puzzle = finder->puzzle;
    Diagram *diagram = &finder->diagram;
    uint64_t *in_play = ARENA_NEW(finder->arena, uint64_t, puzzle->set_words);
    for (Cell cell = 0; in_play && cell < puzzle->cell_count; cell++) {
        bool still = finder->essence.still[cell];
        diagram_add_vertex(diagram, still ? colour(PINNED, cell) : colour(CELL, 0));
        if (!still)
            diagram_add_edge(diagram, cell, finder->first_value + puzzle->start[cell]);
        for (uint32_t w = 0; !still && w < puzzle->set_words; w++)
            in_play[w] |= facts_of_cell(finder->essence.facts, cell)[w];
    }
    for (uint32_t value = 0; in_play && value < puzzle->value_count; value++)
        diagram_add_vertex(diagram, value != EMPTY && bitset_has(in_play, value)
                                        ? colour(VALUE, still_count(finder, value))
                                        : colour(PINNED, finder->first_value + value));
    for (uint32_t joint = 0; joint < finder->essence.joint_count; joint++)
        diagram_add_vertex(diagram, colour(JOINT, 0));
    for (uint32_t joint = 0; joint < finder->essence.joint_count; joint++)
        diagram_add_edge(diagram, diagram_add_vertex(diagram, colour(ARRIVAL, 0)),
                         finder->first_joint + joint);
}

static void draw_sets(Finder *finder) {
    const KeySet *sets = &finder->signatures.sets;
    finder->first_set = finder->diagram.vertex_count;
    for (uint32_t number = 0; number < sets->count && is_drawn(finder); number++) {
        uint32_t vertex = diagram_add_vertex(&finder->diagram, colour(SET, 0));
        for (uint32_t value = 0; value < finder->puzzle->value_count; value++)
            if (bitset_has(keyset_key(sets, number), value))
                diagram_add_edge(&finder->diagram, vertex, finder->first_value + value);
    }
}

static uint32_t draw_slot(Finder *finder, SignedSlot slot) {
    Diagram *diagram = &finder->diagram;
    uint32_t vertex = diagram_add_vertex(diagram, colour(SLOT, 0));
    diagram_add_edge(diagram, vertex, slot.cell);
    diagram_add_edge(diagram, vertex, finder->first_set + slot.accepts);
    if (slot.source == NO_CELL) {
        diagram_add_edge(diagram, vertex, finder->first_value + slot.result);
    } else {
        uint32_t source = diagram_add_vertex(diagram, colour(SOURCE, 0));
        diagram_add_edge(diagram, vertex, source);
        diagram_add_edge(diagram, source, slot.source);
    }
    return vertex;
}

static void draw_actions(Finder *finder) {
    const KeySet *actions = &finder->signatures.actions;
    Diagram *diagram = &finder->diagram;
    for (uint32_t number = 0; number < actions->count && is_drawn(finder); number++) {
        const uint64_t *signature = keyset_key(actions, number);
        uint32_t vertex =
            diagram_add_vertex(diagram, colour(ACTION, (uint32_t)signature[SIGNATURE_DIRECTION]));
        uint64_t ends = signature[SIGNATURE_ENDS];
        diagram_add_edge(diagram, vertex, finder->first_joint + (uint32_t)(ends >> 32));
        diagram_add_edge(diagram, vertex, finder->points + (uint32_t)ends);
        for (uint32_t i = 0; i < signature[SIGNATURE_LENGTH]; i++)
            diagram_add_edge(diagram, vertex, draw_slot(finder, signature_slot(signature, i)));
    }
}

static void bound_the_work(Finder *finder) {
    uint64_t changing =
        finder->puzzle->cell_count - finder->first_still[finder->puzzle->value_count];
    finder->diagram.too_large |= changing * changing * finder->diagram.vertex_count > MOST_WORK;
}

/* Pieces that only the rules bring in may be interchangeable where they stand. That is no mirror
 * image, so those pieces keep their names. */
static void pin_twin_values(Finder *finder) {
    const Puzzle *puzzle = finder->puzzle;
    uint32_t *colours = finder->diagram.colours;
    bool *at_start = ARENA_NEW(finder->arena, bool, puzzle->value_count);
    uint32_t *saved = arena_copy(finder->arena, colours, puzzle->cell_count, sizeof *colours);
    if (!at_start || !saved)
        return;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        at_start[puzzle->start[cell]] |= !finder->essence.still[cell];
    uint32_t newcomers = 0;
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        newcomers += !at_start[value] && colours[finder->first_value + value] % ROLES == VALUE;
    if (newcomers < 2)
        return;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        pin(finder, cell);
    Generators twins = diagram_generators(&finder->diagram, finder->first_joint);
    memcpy(colours, saved, puzzle->cell_count * sizeof *colours);
    for (uint32_t vertex = finder->first_value; vertex < finder->first_joint; vertex++) {
        bool moves = !twins.complete && !at_start[vertex - finder->first_value];
        for (uint32_t i = 0; i < twins.count; i++)
            moves |= twins.maps[i][vertex] != vertex;
        if (moves)
            pin(finder, vertex);
    }
}

static Value image_of_value(const Finder *finder, const uint32_t *map, size_t value) {
    return (Value)(map[finder->first_value + value] - finder->first_value);
}

/* The nth still cell that holds a value goes to the nth that holds the value's image. */
static void move_still_cells(const Finder *finder, uint32_t *map) {
    for (uint32_t value = 0; value < finder->puzzle->value_count; value++) {
        Value image = image_of_value(finder, map, value);
        for (uint32_t n = 0; n < still_count(finder, value); n++)
            map[finder->still[finder->first_still[value] + n]] =
                finder->still[finder->first_still[image] + n];
    }
}

static bool keeps_start(const Finder *finder, const uint32_t *map) {
    const Value *start = finder->puzzle->start;
    for (Cell cell = 0; cell < finder->puzzle->cell_count; cell++)
        if (start[map[cell]] != image_of_value(finder, map, start[cell]))
            return false;
    return true;
}

static bool keeps_rules(Finder *finder, const uint32_t *map) {
    const Puzzle *rules = &finder->essence.rules;
    size_t words = rules->set_words;
    size_t longest = 0;
    for (uint32_t id = 0; id < rules->action_count; id++)
        longest = MAX(longest, rules->actions[id].rewrite->length);
    Slot *slots = ARENA_NEW(finder->arena, Slot, longest);
    Cell *cells = ARENA_NEW(finder->arena, Cell, longest);
    uint64_t *sets = ARENA_NEW(finder->arena, uint64_t, longest * words);
    bool kept = !finder->arena->failed;
    for (uint32_t id = 0; id < rules->action_count && kept; id++) {
        const Action *action = &rules->actions[id];
        Rewrite rewrite = {.length = action->rewrite->length, .slots = slots};
        memset(sets, 0, rewrite.length * words * sizeof *sets);
        for (uint32_t i = 0; i < rewrite.length; i++) {
            const Slot *slot = &action->rewrite->slots[i];
            for (size_t value = bitset_next(slot->accepts, words, 0); value < rules->value_count;
                 value = bitset_next(slot->accepts, words, value + 1))
                bitset_add(sets + i * words, image_of_value(finder, map, value));
            Value result = slot->source == NO_SOURCE ? slot->result : EMPTY;
            slots[i] = (Slot){sets + i * words, slot->source, image_of_value(finder, map, result)};
            cells[i] = map[action->cells[i]];
        }
        const uint32_t *joints = map + finder->first_joint;
        Action image = {&rewrite, cells, joints[action->from] - finder->first_joint,
                        joints[action->to] - finder->first_joint, action->direction};
        kept = signatures_contain(&finder->signatures, &image);
    }
    return kept;
}

/* The diagram only proposes them: each is checked against the rules. */
static Generators find_generators(Finder *finder) {
    finder->first_joint = finder->first_value + finder->puzzle->value_count;
    finder->points = finder->first_joint + finder->essence.joint_count;
    draw_points(finder);
    draw_sets(finder);
    draw_actions(finder);
    bound_the_work(finder);
    if (is_drawn(finder))
        pin_twin_values(finder);
    Generators proposed = diagram_generators(&finder->diagram, finder->points);
    Generators checked = {.complete = proposed.complete};
    for (uint32_t i = 0; i < proposed.count; i++) {
        uint32_t *map = arena_copy(finder->arena, proposed.maps[i], finder->points, sizeof *map);
        if (map)
            move_still_cells(finder, map);
        if (map && keeps_start(finder, map) && keeps_rules(finder, map))
            checked.maps[checked.count++] = map;
        else
            checked.complete = false;
    }
    return checked;
}

static const Symmetries *symmetries_of_group(Arena *arena, const Puzzle *puzzle, Group group) {
    if (group.count == 0)
        return NULL;
    Symmetries *symmetries = ARENA_NEW(arena, Symmetries, 1);
    const Cell **cell_maps = ARENA_NEW(arena, const Cell *, group.count);
    const Value **value_maps = ARENA_NEW(arena, const Value *, group.count);
    for (uint32_t g = 0; g < group.count && !arena->failed; g++) {
        Value *values = ARENA_NEW(arena, Value, puzzle->value_count);
        for (uint32_t value = 0; values && value < puzzle->value_count; value++)
            values[value] =
                (Value)(group.members[g][puzzle->cell_count + value] - puzzle->cell_count);
        value_maps[g] = values;
        cell_maps[g] = arena_copy(arena, group.members[g], puzzle->cell_count, sizeof(Cell));
    }
    if (arena->failed)
        return NULL;
    *symmetries = (Symmetries){group.count, group.complete, cell_maps, value_maps};
    return symmetries;
}

static bool is_worth_drawing(const Puzzle *puzzle) {
    uint64_t slots = 0;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        slots += puzzle->actions[id].rewrite->length;
    return can_find_automorphisms() && slots <= MOST_SLOTS;
}

const Symmetries *symmetries_of_start(Arena *arena, const Puzzle *puzzle, uint32_t most) {
    Arena scratch = {.budget = arena->budget};
    Finder finder = {.arena = &scratch,
                     .puzzle = puzzle,
                     .signatures.sets.budget = arena->budget,
                     .signatures.actions.budget = arena->budget,
                     .diagram.arena = &scratch,
                     .first_value = puzzle->cell_count};
    Generators generators = {0};
    bool ready = true;
    if (is_worth_drawing(puzzle)) {
        ready = essence_find(&finder.essence, &scratch, puzzle) && index_still_cells(&finder) &&
                signatures_collect(&finder.signatures, arena->budget, &finder.essence.rules);
        if (ready)
            generators = find_generators(&finder);
    }
    Group group = group_generated(&scratch, generators.maps, generators.count,
                                  puzzle->cell_count + puzzle->value_count, most);
    group.complete &= generators.complete;
    const Symmetries *symmetries = ready ? symmetries_of_group(arena, puzzle, group) : NULL;
    signatures_free(&finder.signatures);
    arena_free(&scratch);
    return symmetries;
}

const Symmetries *symmetries_at_most(Arena *arena, const Puzzle *puzzle,
                                     const Symmetries *symmetries, uint32_t most) {
    if (symmetries->count <= most)
        return symmetries;
    Arena scratch = {.budget = arena->budget};
    uint32_t points = puzzle->cell_count + puzzle->value_count;
    const uint32_t **maps = ARENA_NEW(&scratch, const uint32_t *, symmetries->count);
    for (uint32_t g = 0; g < symmetries->count && !scratch.failed; g++) {
        uint32_t *map = ARENA_NEW(&scratch, uint32_t, points);
        for (uint32_t point = 0; map && point < points; point++)
            map[point] =
                point < puzzle->cell_count
                    ? symmetries->cell_maps[g][point]
                    : puzzle->cell_count + symmetries->value_maps[g][point - puzzle->cell_count];
        maps[g] = map;
    }
    const Symmetries *subgroup = symmetries_of_group(
        arena, puzzle, group_generated(&scratch, maps, symmetries->count, points, most));
    arena_free(&scratch);
    return subgroup;
}
