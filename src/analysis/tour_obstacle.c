/* The arguments against a tour, plainest first, and their words. */
#include "analysis/tour_obstacle.h"

#include "analysis/tour_obstacle_cuts.h"
#include "base/text.h"

enum { CUT_EFFORT = 2000000 };

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    Circuit circuit;
    bool closed;
    Text text;
    Obstacle obstacle;
} Critic;

static const char *name_of(const Critic *critic, Cell cell) {
    return critic->puzzle->cells[cell].name;
}

static bool is_member(const Critic *critic, Cell node) {
    return critic->circuit.nodes[node].is_member;
}

static const char *plural(unsigned count) {
    return count == 1 ? "" : "s";
}

/* Every cell is blank at first. NULL when memory is out. */
static const char **begin_obstacle(Critic *critic, ObstacleKind kind) {
    const char **marks = ARENA_NEW(critic->arena, const char *, critic->puzzle->cell_count);
    for (Cell cell = 0; marks && cell < critic->puzzle->cell_count; cell++)
        marks[cell] = ".";
    critic->obstacle.kind = kind;
    critic->obstacle.marks = marks;
    return marks;
}

static bool find_dead_end(Critic *critic) {
    for (Cell cell = 0; cell < critic->puzzle->cell_count; cell++) {
        uint32_t live = critic->circuit.nodes[cell].live;
        if (!is_member(critic, cell) || live >= 2)
            continue;
        const char **marks = begin_obstacle(critic, OBSTACLE_FORCED);
        if (marks)
            marks[cell] = "x";
        text_format(&critic->text,
                    critic->closed && live == 1
                        ? "A closed tour must enter %s (marked x) from one cell and leave it for "
                          "another, but only one cell is a step away."
                        : "No step leads to or from %s (marked x).",
                    name_of(critic, cell));
        return true;
    }
    return false;
}

/* The steps between cells, without the outside. */
static Links inner_links(Critic *critic) {
    const Links *links = &critic->circuit.links;
    uint32_t count = critic->circuit.outside;
    if (critic->closed)
        return (Links){count, links->first, links->to, NULL, true};
    uint32_t *first = ARENA_NEW(critic->arena, uint32_t, (size_t)count + 1);
    Cell *to = ARENA_NEW(critic->arena, Cell, links->first[count]);
    if (!first || !to)
        return (Links){0};
    for (uint32_t cell = 0, size = 0; cell < count; first[++cell] = size)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            if (links->to[link] != count)
                to[size++] = links->to[link];
    return (Links){count, first, to, NULL, true};
}

static const char *const COLOURS[] = {"A", "B"};

/* Says what is wrong with the numbers, if anything is. */
static bool miscounts(Critic *critic, const uint8_t *colours) {
    unsigned counts[2] = {0, 0};
    for (Cell cell = 0; cell < critic->puzzle->cell_count; cell++)
        counts[colours[cell]] += is_member(critic, cell);
    unsigned larger = counts[1] > counts[0];
    unsigned excess = counts[larger] - counts[!larger];
    Text *text = &critic->text;
    text_add(text, "With the cells coloured A and B, every step changes colour");
    if (excess > (critic->closed ? 0U : 1U)) {
        text_format(text, ", so %s. But there are %u of A and %u of B.",
                    critic->closed ? "a closed tour has equally many of each"
                                   : "a tour has at most one more of one than of the other",
                    counts[0], counts[1]);
        return true;
    }
    const Tour *tour = critic->puzzle->tour;
    for (uint32_t i = 0; i < tour->visit_count; i++) {
        Visit visit = tour->visits[i];
        Visit first = tour->visits[0];
        unsigned colour = colours[visit.cell];
        if (excess && (colour == larger) != (visit.number % 2 == 1)) {
            text_format(text,
                        ". There is one more of %s, so the odd numbers fall on %s and the even on "
                        "%s; but %s, number %u, is %s.",
                        COLOURS[larger], COLOURS[larger], COLOURS[!larger],
                        name_of(critic, visit.cell), (unsigned)visit.number, COLOURS[colour]);
            return true;
        }
        bool differ = colour != colours[first.cell];
        if (differ != ((visit.number - first.number) % 2 == 1)) {
            text_format(text, ", so numbers %u and %u fall on %s. But %s is %s and %s is %s.",
                        (unsigned)first.number, (unsigned)visit.number,
                        differ ? "the same colour" : "different colours",
                        name_of(critic, first.cell), COLOURS[colours[first.cell]],
                        name_of(critic, visit.cell), COLOURS[colour]);
            return true;
        }
    }
    return false;
}

static bool find_colour_fault(Critic *critic) {
    Links links = inner_links(critic);
    const uint8_t *colours = links.first ? colour_in_two(critic->arena, &links) : NULL;
    Text before = critic->text;
    critic->text = (Text){.arena = critic->arena};
    if (before.bytes)
        text_add_bytes(&critic->text, before.bytes, before.length);
    if (!colours || !miscounts(critic, colours)) {
        critic->text = before;
        return false;
    }
    const char **marks = begin_obstacle(critic, OBSTACLE_COLOURS);
    bool *nodes = ARENA_NEW(critic->arena, bool, (size_t)links.cell_count + 1);
    for (Cell cell = 0; marks && nodes && cell < links.cell_count; cell++) {
        nodes[cell] = is_member(critic, cell) && colours[cell] == 0;
        marks[cell] = is_member(critic, cell) ? COLOURS[colours[cell]] : ".";
    }
    critic->obstacle.nodes = nodes;
    return true;
}

static void describe_cut(Critic *critic, const Cut *cut) {
    Cell outside = critic->circuit.outside;
    unsigned size = cut->count.size - cut->in_cut[outside];
    unsigned pieces = cut->count.pieces;
    if (size == 0) {
        text_add(&critic->text, "No steps lead from the cells marked o to the rest.");
        return;
    }
    text_format(&critic->text, "Without the %u cell%s marked x, the rest fall into %u pieces with ",
                size, plural(size), pieces);
    text_add(&critic->text,
             critic->closed || cut->in_cut[outside]
                 ? "no step between them. "
                 : "no step between them, if the tour's ends are counted as joined. ");
    unsigned most = cut->count.size - MIN(cut->count.inner, cut->count.size);
    text_format(&critic->text, "But taking %u cell%s out of %s tour leaves at most %u piece%s%s.",
                size, plural(size), critic->closed ? "a closed" : "a", most, plural(most),
                cut->count.inner == 0 ? ""
                : critic->closed      ? ", given the steps that it must take"
                                      : ", given where it must begin, end or go");
}

static bool find_broken_board(Critic *critic, uint64_t effort, const char *preface) {
    Cut cut = find_cut(critic->arena, &critic->circuit, effort);
    if (!cut.in_cut)
        return false;
    const char **marks = begin_obstacle(critic, OBSTACLE_CUT);
    bool is_empty = cut.count.size == cut.in_cut[critic->circuit.outside];
    for (Cell cell = 0; marks && cell < critic->puzzle->cell_count; cell++)
        if (is_member(critic, cell))
            marks[cell] = cut.in_cut[cell] ? "x" : is_empty && cut.pieces[cell] == 1 ? "o" : ".";
    critic->obstacle.nodes = cut.in_cut;
    text_add(&critic->text, preface);
    describe_cut(critic, &cut);
    return true;
}

static bool find_clash(Critic *critic) {
    Circuit *circuit = &critic->circuit;
    if (circuit_settle(circuit))
        return false;
    const char **marks = begin_obstacle(critic, OBSTACLE_FORCED);
    for (Cell cell = 0; marks && cell < circuit->outside; cell++)
        marks[cell] = cell == circuit->clash_at ? "x" : circuit->nodes[cell].taken ? "o" : ".";
    Text *text = &critic->text;
    text_add(text, critic->closed
                       ? "A cell with only two steps left must use both. "
                       : "A cell with only one step left must be an end of the tour, and once the "
                         "ends are known a cell with only two must use both. ");
    text_add(text, "Following that through, on the cells marked o, ");
    if (circuit->clash_at == circuit->outside) {
        text_add(text, circuit->clash == CLASH_STARVED ? "leaves the tour nowhere to end."
                                                       : "gives the tour more than two ends.");
        return true;
    }
    const char *name = name_of(critic, circuit->clash_at);
    if (circuit->clash == CLASH_SHORT)
        text_format(text, "completes a route through %s (marked x) that leaves out other cells.",
                    name);
    else if (circuit->clash == CLASH_STARVED)
        text_format(text, "leaves %s (marked x) with too few steps.", name);
    else
        text_format(text, "forces too many steps on %s (marked x).", name);
    return true;
}

static bool criticise(Critic *critic, bool thorough) {
    if (find_dead_end(critic) || find_broken_board(critic, 0, "") || find_colour_fault(critic))
        return true;
    if (thorough && find_broken_board(critic, CUT_EFFORT, ""))
        return true;
    return find_clash(critic) ||
           (thorough && find_broken_board(critic, CUT_EFFORT,
                                          "Use both steps of each cell that has only two, and "
                                          "strike out the steps which that rules out. "));
}

Obstacle find_obstacle(Arena *arena, const Puzzle *puzzle, bool thorough) {
    const Tour *tour = puzzle->tour;
    const char *reason = tour_lacks_room(arena, puzzle);
    if (reason)
        return (Obstacle){.kind = OBSTACLE_ROOM, .reason = reason};
    for (uint32_t i = 0; i < tour->strand_count && !budget_spent(arena->budget); i++) {
        const Strand *strand = &tour->strands[i];
        Critic critic = {.arena = arena,
                         .puzzle = puzzle,
                         .closed = strand->closed,
                         .text = {.arena = arena},
                         .obstacle = {.strand = i}};
        if (!circuit_of_strand(&critic.circuit, arena, tour, i))
            continue;
        if (tour->strand_count > 1)
            text_format(&critic.text, "Tour %u must take in all of its region. ", (unsigned)i + 1);
        if (criticise(&critic, thorough)) {
            critic.obstacle.reason = text_string(&critic.text);
            return arena->failed ? (Obstacle){0} : critic.obstacle;
        }
    }
    reason = tour_lacks_symmetry(arena, puzzle);
    return (Obstacle){.kind = reason ? OBSTACLE_SYMMETRY : OBSTACLE_NONE, .reason = reason};
}

Answer obstacle_answer(Arena *results, const Puzzle *puzzle, const Obstacle *obstacle) {
    Answer answer = {.status = LF_IMPOSSIBLE,
                     .reason = arena_format(results, "%s", obstacle->reason)};
    /* The marks themselves are constants. */
    if (obstacle->marks)
        answer.marks = arena_copy(results, obstacle->marks, puzzle->cell_count, sizeof(char *));
    return answer;
}

Answer refute_tour(Budget *budget, Arena *results, const Puzzle *puzzle, bool thorough) {
    Arena scratch = {.budget = budget};
    Obstacle obstacle = find_obstacle(&scratch, puzzle, thorough);
    Answer answer = obstacle.kind ? obstacle_answer(results, puzzle, &obstacle)
                                  : (Answer){.limit = budget_limit(budget)};
    arena_free(&scratch);
    return answer;
}
