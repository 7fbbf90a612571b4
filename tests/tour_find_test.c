/* Finding one tour and refuting all, against brute force on seeded random graphs and terms. */
#include "analysis/tour_obstacle.h"
#include "support/parsing.h"
#include "tour/find/find.h"

enum { TRIALS = 2000, MOST_CELLS = 8, LARGEST_SIDE = 12 };

typedef struct {
    Arena *arena;
    uint64_t seed;
    Puzzle puzzle;
    Tour tour;
    Cell order[MOST_CELLS];
    unsigned used;
} Trial;

static uint32_t pick(Trial *trial, uint32_t bound) {
    return random_below(&trial->seed, bound);
}

static Links random_links(Trial *trial, uint32_t count) {
    bool joined[MOST_CELLS][MOST_CELLS] = {{false}};
    bool is_two_way = pick(trial, 5) > 0;
    bool has_colours = pick(trial, 3) == 0;
    uint32_t density = 3 + pick(trial, 6);
    uint32_t *first = ARENA_NEW(trial->arena, uint32_t, count + 1);
    Cell *to = ARENA_NEW(trial->arena, Cell, (size_t)count * count);
    for (uint32_t a = 0, size = 0; a < count; first[++a] = size) {
        for (Cell b = 0; b < count; b++) {
            joined[a][b] = is_two_way && b < a ? joined[b][a]
                                               : a != b && pick(trial, 10) < density &&
                                                     (!has_colours || (a + b) % 2 == 1);
            if (joined[a][b])
                to[size++] = b;
        }
    }
    return (Links){count, first, to, NULL, is_two_way};
}

static const Region *random_region(Trial *trial, uint32_t eighths) {
    Cell *cells = ARENA_NEW(trial->arena, Cell, MOST_CELLS);
    uint64_t *members = ARENA_NEW(trial->arena, uint64_t, 1);
    Region region = {"some", 0, cells, members};
    for (Cell cell = 0; cell < trial->puzzle.cell_count; cell++) {
        if (pick(trial, 8) < eighths) {
            cells[region.size++] = cell;
            bitset_add(members, cell);
        }
    }
    return arena_copy(trial->arena, &region, 1, sizeof region);
}

static void add_single_terms(Trial *trial) {
    Tour *tour = &trial->tour;
    uint32_t count = trial->puzzle.cell_count;
    Visit *visits = ARENA_NEW(trial->arena, Visit, count);
    uint32_t shift = pick(trial, count);
    for (uint32_t number = 1; number <= count; number++)
        if (pick(trial, number == 1 || number == count ? 3 : 12) == 0)
            visits[tour->visit_count++] = (Visit){(number + shift) % count, number};
    tour->visits = visits;
    Region *compartments = ARENA_NEW(trial->arena, Region, 2);
    while (tour->compartment_count < 2 && pick(trial, 4) == 0)
        compartments[tour->compartment_count++] = *random_region(trial, 3);
    tour->compartments = compartments;
}

static void draw_puzzle(Trial *trial) {
    uint32_t count = 1 + pick(trial, MOST_CELLS);
    CellInfo *cells = ARENA_NEW(trial->arena, CellInfo, count);
    uint32_t shift = pick(trial, 2) ? pick(trial, count) : 0;
    Cell *image = ARENA_NEW(trial->arena, Cell, count);
    for (Cell cell = 0; cell < count; cell++) {
        cells[cell] = (CellInfo){arena_format(trial->arena, "%u", cell), cell % 3, cell / 3};
        image[cell] = shift ? (cell + shift) % count : count - 1 - cell;
    }
    trial->puzzle = (Puzzle){.cell_count = count, .cells = cells, .tour = &trial->tour};
    Strand *strands = ARENA_NEW(trial->arena, Strand, 2);
    trial->tour = (Tour){.links = random_links(trial, count), .strands = strands};
    trial->tour.strand_count = pick(trial, 4) ? 1 : 2;
    trial->tour.uncrossed = pick(trial, 8) == 0;
    trial->tour.motion_count = pick(trial, 5) == 0;
    trial->tour.motions = arena_copy(trial->arena, &(Motion){"half", image}, 1, sizeof(Motion));
    for (uint32_t i = 0; i < trial->tour.strand_count; i++) {
        bool shares = trial->tour.strand_count > 1;
        strands[i].closed = pick(trial, shares ? 4 : 2) == 0;
        strands[i].size = shares && pick(trial, 3) == 0 ? 1 + pick(trial, count) : 0;
        strands[i].within = shares && pick(trial, 2) ? random_region(trial, 6) : NULL;
        strands[i].through = shares && pick(trial, 2) ? random_region(trial, 1) : NULL;
    }
    if (trial->tour.strand_count == 1)
        add_single_terms(trial);
}

static bool is_valid(const Puzzle *puzzle, Budget *budget, Itinerary itinerary) {
    Arena arena = {.budget = budget};
    bool valid = !judge_itinerary(&arena, puzzle, itinerary).reason;
    arena_free(&arena);
    return valid;
}

/* Tries each order of the cells, of which the first `split` are the first strand's. */
static bool can_complete(Trial *trial, uint32_t done, uint32_t split) {
    uint32_t count = trial->puzzle.cell_count;
    Route routes[] = {{split, trial->order}, {count - split, trial->order + split}};
    if (done == count)
        return is_valid(&trial->puzzle, trial->arena->budget,
                        (Itinerary){trial->tour.strand_count, routes});
    bool found = false;
    for (Cell cell = 0; cell < count && !found; cell++) {
        if (trial->used >> cell & 1 ||
            (done > 0 && done != split &&
             link_between(&trial->tour.links, trial->order[done - 1], cell) == NO_LINK))
            continue;
        trial->order[done] = cell;
        trial->used ^= 1U << cell;
        found = can_complete(trial, done + 1, split);
        trial->used ^= 1U << cell;
    }
    return found;
}

static bool has_tour(Trial *trial) {
    uint32_t count = trial->puzzle.cell_count;
    for (uint32_t split = 1; trial->tour.strand_count > 1 && split < count; split++)
        if (can_complete(trial, 0, split))
            return true;
    return trial->tour.strand_count == 1 && can_complete(trial, 0, count);
}

static void random_terms_agree_with_brute_force(void **state) {
    Budget *budget = ((Arena *)*state)->budget;
    unsigned solvable = 0;
    unsigned refuted = 0;
    unsigned repaired = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        Arena arena = {.budget = budget};
        Trial trial = {.arena = &arena, .seed = hash_step(1, seed)};
        draw_puzzle(&trial);
        bool exists = has_tour(&trial);
        TourTask task = {budget, &arena, &trial.puzzle, &trial.tour, 2000};
        bool is_refuted = refute_tour(budget, &arena, &trial.puzzle, true).status == LF_IMPOSSIBLE;
        bool is_repaired = repair_suits(&trial.tour) && repair_find(&task).status == LF_SOLVED;
        if (exists ? is_refuted : is_repaired)
            fail_msg("seed %u is misjudged", (unsigned)seed);
        task.effort = 0;
        if (clauses_suit(&trial.tour) &&
            clauses_find(&task).status != (exists ? LF_SOLVED : LF_IMPOSSIBLE))
            fail_msg("the clauses for seed %u are wrong", (unsigned)seed);
        solvable += exists;
        refuted += is_refuted;
        repaired += is_repaired;
        arena_free(&arena);
    }
    assert_true(solvable > TRIALS / 5 && refuted > TRIALS / 3 && repaired > TRIALS / 25);
}

/* By a short argument or the heuristic alone. */
static lf_status settle(Budget *budget, const char *text) {
    Arena arena = {.budget = budget};
    const Puzzle *puzzle = accept_text(&arena, text);
    Answer answer = refute_tour(budget, &arena, puzzle, puzzle->cell_count < 500);
    if (answer.status == LF_UNKNOWN && repair_suits(puzzle->tour))
        answer = repair_find(&(TourTask){budget, &arena, puzzle, puzzle->tour, 0});
    if (answer.status == LF_SOLVED)
        assert_true(is_valid(puzzle, budget, answer.itinerary));
    arena_free(&arena);
    return answer.status;
}

static void check_rectangle(Arena *arena, unsigned m, unsigned n) {
    bool has_circuit = m * n % 2 == 0 && m > 2 && m != 4 && (m != 3 || n >= 10);
    bool has_path = m > 2 && !(m == 3 && (n == 3 || n == 5 || n == 6)) && !(m == 4 && n == 4);
    for (unsigned closed = 0; closed < 2; closed++) {
        const char *text = arena_format(arena, "board grid %ux%u\ntour %s knight\n", m, n,
                                        closed ? "closed" : "open");
        if (settle(arena->budget, text) !=
            ((closed ? has_circuit : has_path) ? LF_SOLVED : LF_IMPOSSIBLE))
            fail_msg("%s", text);
    }
}

static void rectangles_follow_schwenks_rule(void **state) {
    for (unsigned m = 2; m <= LARGEST_SIDE; m++)
        for (unsigned n = MAX(m, 3U); n <= LARGEST_SIDE; n++)
            check_rectangle(*state, m, n);
    check_rectangle(*state, 4, 100);
    check_rectangle(*state, 3, 101);
    check_rectangle(*state, 3, 1000);
}

static void the_heuristic_takes_other_leapers_and_terms(void **state) {
    static const char *const texts[] = {
        "board grid 60x60\ntour closed leap(1,4)\n",
        "board grid 40x40\ntour closed leap(2,3)\n",
        "board cube 8\ntour closed knight\nfinish faces\n",
        "board cube 5\ntour open knight\nfinish faces\n",
        "board grid 18x18\ntour closed knight\nsymmetric quarter-turn\n",
        "board grid 15x15\ntour open knight\nsymmetric half-turn\n",
        "board grid 15x15\ntour open knight\nvisit a1 at 57\nvisit h8 at 113\n",
        "board grid 41x41\ntour open\n",
        "board grid 4x500\ntour open knight\n",
        "board grid 25x25\ntour open knight\nvisit m13 first\nvisit a1 last\n",
        "board grid 24x24\ntour closed knight\nvisit m13 at 77\n"};
    for (size_t i = 0; i < LENGTH_OF(texts); i++)
        assert_int_equal(settle(((Arena *)*state)->budget, texts[i]), LF_SOLVED);
}

static void clauses_keep_within_the_memory(void **state) {
    const Puzzle *puzzle = accept_text(*state, "board grid 60x60\ntour closed knight\n");
    Budget budget;
    budget_init(&budget, NULL, &(lf_options){.memory = 8 << 20});
    Arena arena = {.budget = &budget};
    if (clauses_suit(puzzle->tour)) {
        Answer answer = clauses_find(&(TourTask){&budget, &arena, puzzle, puzzle->tour, 0});
        assert_int_equal(answer.status, LF_UNKNOWN);
        assert_int_equal(answer.limit, LF_LIMIT_MEMORY);
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(random_terms_agree_with_brute_force),
                                       ARENA_TEST(rectangles_follow_schwenks_rule),
                                       ARENA_TEST(the_heuristic_takes_other_leapers_and_terms),
                                       ARENA_TEST(clauses_keep_within_the_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
