#include "proof/tour.h"

#include "analysis/tour_obstacle_cuts.h"
#include "proof/certificate.h"

/* The most cases is this work divided by the size of the graph. The depth is the checker's limit.
 */
enum { MOST_WORK = 20000000, MOST_CASES = 100000, MOST_DEPTH = 500 };

/* The outside is written as null. */
static void write_node(Text *text, const Puzzle *puzzle, Cell node) {
    json_string(text, NULL, node < puzzle->cell_count ? puzzle->cells[node].name : NULL);
}

static void write_nodes(Text *text, const char *key, const Puzzle *puzzle, const bool *nodes) {
    json_open(text, key, '[');
    for (Cell node = 0; node <= puzzle->cell_count; node++)
        if (nodes[node])
            write_node(text, puzzle, node);
    text_add(text, "]");
}

lf_certificate certify_tour(Arena *results, const Puzzle *puzzle, const char *puzzle_text,
                            Itinerary itinerary) {
    Text text = {.arena = results};
    certificate_begin(&text, "tour", puzzle_text);
    json_open(&text, "routes", '[');
    for (const Route *route = itinerary.routes; route < itinerary.routes + itinerary.count;
         route++) {
        json_open(&text, NULL, '[');
        for (uint32_t i = 0; i < route->count; i++)
            write_node(&text, puzzle, route->cells[i]);
        text_add(&text, "]");
    }
    text_add(&text, "]");
    return certificate_end(&text, "tour", "the tour itself");
}

/* A case that needs no split: `cut` is NULL where the forced steps clash. */
static void write_leaf(Text *text, const char *key, const Puzzle *puzzle, const bool *cut) {
    json_open(text, key, '{');
    if (cut)
        write_nodes(text, "cut", puzzle, cut);
    else
        json_string(text, "fails", "forced");
    text_add(text, "}");
}

lf_certificate certify_obstacle(Arena *results, const Puzzle *puzzle, const char *puzzle_text,
                                const Obstacle *obstacle) {
    static const struct {
        const char *kind, *argument;
    } WORDS[] = {[OBSTACLE_ROOM] = {"tour-room", "a count of the cells"},
                 [OBSTACLE_SYMMETRY] = {"tour-symmetry", "what the symmetry would do to a tour"},
                 [OBSTACLE_COLOURS] = {"tour-colours", "a colouring of the board"},
                 [OBSTACLE_FORCED] = {"tour-cases", "the steps that are forced"},
                 [OBSTACLE_CUT] = {"tour-cases", "a cut that leaves too many pieces"}};
    Text text = {.arena = results};
    certificate_begin(&text, WORDS[obstacle->kind].kind, puzzle_text);
    bool is_bare = obstacle->kind == OBSTACLE_ROOM || obstacle->kind == OBSTACLE_SYMMETRY;
    if (!is_bare)
        json_number(&text, "tour", obstacle->strand + 1);
    if (obstacle->kind == OBSTACLE_COLOURS)
        write_nodes(&text, "cells", puzzle, obstacle->nodes);
    else if (!is_bare)
        write_leaf(&text, "case", puzzle, obstacle->nodes);
    return certificate_end(&text, WORDS[obstacle->kind].kind, WORDS[obstacle->kind].argument);
}

typedef struct {
    Budget *budget;
    const Puzzle *puzzle;
    Text text;
    uint32_t cases, most_cases;
} Splitter;

/* The open step whose ends have the least choice. NO_LINK if the circuit is complete. */
static uint32_t choose_step(const Circuit *circuit, Cell *from) {
    const Links *links = &circuit->links;
    uint32_t best = NO_LINK;
    uint64_t least = UINT64_MAX;
    for (Cell node = 0; node < links->cell_count; node++) {
        for (uint32_t link = links->first[node]; link < links->first[node + 1]; link++) {
            const CircuitNode *near = &circuit->nodes[node];
            const CircuitNode *far = &circuit->nodes[links->to[link]];
            uint64_t choice = 8 * (uint64_t)(near->live - near->taken) + (far->taken ? 0 : 4) +
                              MIN(far->live, 8U);
            if (circuit->states[link] == STEP_OPEN && choice < least) {
                least = choice;
                best = link;
                *from = node;
            }
        }
    }
    return best;
}

/* Writes the case if it needs no split. */
static bool close_case(Splitter *splitter, const char *key, Circuit *circuit) {
    Arena arena = {.budget = splitter->budget};
    bool clashes = !circuit_settle(circuit);
    const bool *cut = clashes ? NULL : find_cut(&arena, circuit, 1).in_cut;
    if (clashes || cut)
        write_leaf(&splitter->text, key, splitter->puzzle, cut);
    arena_free(&arena);
    return clashes || cut;
}

static bool write_case(Splitter *splitter, const char *key, Circuit *circuit, unsigned depth) {
    if (close_case(splitter, key, circuit))
        return ++splitter->cases <= splitter->most_cases;
    Cell from = 0;
    uint32_t link = choose_step(circuit, &from);
    if (link == NO_LINK || depth == MOST_DEPTH || budget_spent(splitter->budget))
        return false;
    Text *text = &splitter->text;
    json_open(text, key, '{');
    json_open(text, "step", '[');
    write_node(text, splitter->puzzle, from);
    write_node(text, splitter->puzzle, circuit->links.to[link]);
    text_add(text, "]");
    Arena arena = {.budget = splitter->budget};
    Circuit taken;
    bool holds = circuit_copy(&taken, &arena, circuit);
    if (holds)
        circuit_decide(&taken, from, link, STEP_TAKEN);
    holds = holds && write_case(splitter, "taken", &taken, depth + 1);
    arena_free(&arena);
    circuit_decide(circuit, from, link, STEP_BARRED);
    holds = holds && write_case(splitter, "barred", circuit, depth + 1);
    text_add(text, "}");
    return holds;
}

static lf_certificate split_strand(Arena *results, const Puzzle *puzzle, const char *puzzle_text,
                                   uint32_t strand, Circuit *circuit) {
    uint32_t size = circuit->links.first[circuit->links.cell_count] + circuit->links.cell_count;
    Splitter splitter = {
        results->budget, puzzle, {.arena = results}, 0, MIN(MOST_CASES, MOST_WORK / size)};
    certificate_begin(&splitter.text, "tour-cases", puzzle_text);
    json_number(&splitter.text, "tour", strand + 1);
    if (!write_case(&splitter, "case", circuit, 0))
        return (lf_certificate){0};
    return certificate_end(&splitter.text, "tour-cases",
                           arena_format(results, "%u cases, each settled by forced steps or a cut",
                                        (unsigned)splitter.cases));
}

lf_certificate certify_tour_cases(Arena *results, const Puzzle *puzzle, const char *puzzle_text) {
    lf_certificate certificate = {0};
    for (uint32_t i = 0; i < puzzle->tour->strand_count && !certificate.bytes; i++) {
        Arena arena = {.budget = results->budget};
        Circuit circuit;
        if (circuit_of_strand(&circuit, &arena, puzzle->tour, i))
            certificate = split_strand(results, puzzle, puzzle_text, i, &circuit);
        arena_free(&arena);
    }
    return certificate;
}
