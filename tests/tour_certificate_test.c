/* Certificates for tours: the genuine are accepted, and none proves what is false. */
#include "base/text.h"
#include "proof/tour.h"
#include "support/parsing.h"
#include "verify/verify.h"

#include <jansson.h>
#include <string.h>

enum { TRIALS = 600, MOST_CELLS = 12, MUTANTS = 4 };

typedef struct {
    const char *text;
    const Puzzle *puzzle;
    Answer truth;
} Subject;

static bool can_complete(Arena *arena, const Puzzle *puzzle, Cell *order, uint32_t done,
                         unsigned used) {
    if (done == puzzle->cell_count) {
        Arena scratch = {.budget = arena->budget};
        bool valid =
            !judge_itinerary(&scratch, puzzle, (Itinerary){1, &(Route){done, order}}).reason;
        arena_free(&scratch);
        return valid;
    }
    const Tour *tour = puzzle->tour;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        bool may_follow = done > 0
                              ? link_between(&tour->links, order[done - 1], cell) != NO_LINK
                              : cell == 0 || (tour->visit_count == 0 && !tour->strands[0].closed);
        order[done] = cell;
        if (may_follow && !(used >> cell & 1) &&
            can_complete(arena, puzzle, order, done + 1, used | 1U << cell))
            return true;
    }
    return false;
}

/* By brute force. Any visits of the random puzzles begin on the first cell. */
static Subject subject_of(Arena *arena, const char *text) {
    const Puzzle *puzzle = accept_text(arena, text);
    Cell *order = ARENA_NEW(arena, Cell, puzzle->cell_count);
    const Route *route = arena_copy(arena, &(Route){puzzle->cell_count, order}, 1, sizeof *route);
    lf_status status = can_complete(arena, puzzle, order, 0, 0) ? LF_SOLVED : LF_IMPOSSIBLE;
    return (Subject){text, puzzle, {.status = status, .itinerary = {1, route}}};
}

static const char *certify(Arena *arena, const Subject *subject, bool by_cases) {
    const Puzzle *puzzle = subject->puzzle;
    if (subject->truth.status == LF_SOLVED)
        return certify_tour(arena, puzzle, subject->text, subject->truth.itinerary).bytes;
    Obstacle obstacle = find_obstacle(arena, puzzle, true);
    return obstacle.kind && !by_cases
               ? certify_obstacle(arena, puzzle, subject->text, &obstacle).bytes
               : certify_tour_cases(arena, puzzle, subject->text).bytes;
}

static Proved check(Arena *arena, const Subject *subject, const char *bytes) {
    return verify_certificate(arena, subject->puzzle, bytes, strlen(bytes)).proved;
}

static Proved truth_of(const Subject *subject) {
    return subject->truth.status == LF_SOLVED ? PROVED_TOUR : PROVED_IMPOSSIBLE;
}

/* The same proof, under the name of another puzzle. */
static const char *transplant(Arena *arena, const char *bytes, const Subject *host) {
    json_t *root = json_loads(bytes, 0, NULL);
    json_object_set_new(root, "puzzle", json_stringn(host->text, strlen(host->text)));
    size_t size = json_dumpb(root, NULL, 0, 0);
    char *copy = ARENA_NEW(arena, char, size + 1);
    json_dumpb(root, copy, size, 0);
    json_decref(root);
    return copy;
}

/* One graph for each seed, with `extra` more edges. */
static const char *random_text(Arena *arena, uint64_t seed, uint32_t extra) {
    seed = hash_step(1, seed);
    uint32_t count = 4 + random_below(&seed, MOST_CELLS - 3);
    Text text = {.arena = arena};
    text_format(&text, "board graph\ncells 1..%u\n", count);
    const char *terms =
        arena_format(arena, "tour %s\n%s", random_below(&seed, 2) ? "open" : "closed",
                     random_below(&seed, 3) ? "" : "visit 1 first\nvisit 2 last\n");
    bool joined[MOST_CELLS][MOST_CELLS] = {{false}};
    bool has_colours = random_below(&seed, 2);
    text_add(&text, "line 1 2\n");
    joined[0][1] = true;
    for (uint32_t i = count * (4 + random_below(&seed, 6)) + extra; i > 0; i--) {
        uint32_t a = random_below(&seed, count);
        uint32_t b = random_below(&seed, count);
        if (a >= b || joined[a][b] || (has_colours && (a + b) % 2 == 0 && i > extra))
            continue;
        text_format(&text, "line %u %u\n", a + 1, b + 1);
        joined[a][b] = true;
    }
    text_add(&text, terms);
    return text_string(&text);
}

static void assert_no_falsehood(Arena *arena, const Subject *subject, const char *bytes) {
    Proved proved = check(arena, subject, bytes);
    if (proved != PROVED_NOTHING && proved != truth_of(subject))
        fail_msg("%s", bytes);
}

static void random_graphs_get_true_certificates(void **state) {
    unsigned crossings = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        Arena arena = {.budget = ((Arena *)*state)->budget};
        Subject pair[] = {subject_of(&arena, random_text(&arena, seed, 0)),
                          subject_of(&arena, random_text(&arena, seed, 8))};
        crossings += truth_of(&pair[0]) != truth_of(&pair[1]);
        for (unsigned i = 0; i < 2; i++) {
            if (truth_of(&pair[i]) == PROVED_TOUR)
                assert_null(certify_tour_cases(&arena, pair[i].puzzle, pair[i].text).bytes);
            const char *bytes = certify(&arena, &pair[i], seed % 2);
            if (!bytes) {
                /* The cases do not heed the numbers of a closed tour. */
                assert_true(pair[i].puzzle->tour->strands[0].closed &&
                            pair[i].puzzle->tour->visit_count > 0);
                continue;
            }
            assert_int_equal(check(&arena, &pair[i], bytes), truth_of(&pair[i]));
            if (strcmp(pair[0].text, pair[1].text) != 0)
                assert_int_equal(check(&arena, &pair[!i], bytes), PROVED_NOTHING);
            const char *moved = transplant(&arena, bytes, &pair[!i]);
            assert_no_falsehood(&arena, &pair[!i], moved);
            for (uint64_t m = 0, random = seed; m < MUTANTS; m++) {
                char *mutant = arena_format(&arena, "%s", moved);
                char *proof = strstr(mutant, "\"proof\"");
                char *digit =
                    strpbrk(proof + random_below(&random, (uint32_t)strlen(proof)), "123456789");
                if (digit)
                    *digit = (char)('1' + random_below(&random, 9));
                assert_no_falsehood(&arena, &pair[!i], mutant);
            }
        }
        arena_free(&arena);
    }
    assert_true(crossings > TRIALS / 20);
}

static Proved check_proof(Arena *arena, const char *text, const char *kind, const char *proof) {
    Subject subject = {text, accept_text(arena, text), {0}};
    const char *bytes = arena_format(arena,
                                     "{\"format\": \"leapfrog-certificate\", \"version\": 1, "
                                     "\"kind\": \"%s\", \"puzzle\": \"\", \"proof\": {%s}}",
                                     kind, proof);
    return check(arena, &subject, transplant(arena, bytes, &subject));
}

static void false_and_damaged_proofs_are_rejected(void **state) {
    static const char square[] = "board grid 2x2\ntour closed\n";
    static const char *const proofs[][2] = {
        {"tour", "\"routes\": []"},
        {"tour", "\"routes\": [[]]"},
        {"tour", "\"routes\": [[\"a1\", \"a2\", \"b2\"]]"},
        {"tour", "\"routes\": [[\"a1\", \"b2\", \"a2\", \"b1\"]]"},
        {"tour-room", ""},
        {"tour-symmetry", ""},
        {"tour-colours", "\"tour\": 1, \"cells\": [\"a1\", \"b2\"]"},
        {"tour-colours", "\"tour\": 1, \"cells\": [\"a1\"]"},
        {"tour-cases", "\"tour\": 1, \"case\": {\"fails\": \"forced\"}"},
        {"tour-cases", "\"tour\": 1, \"case\": {\"cut\": []}"},
        {"tour-cases", "\"tour\": 1, \"case\": {\"cut\": [null]}"},
        {"tour-cases", "\"tour\": 1, \"case\": {\"cut\": [\"a1\", \"a1\", \"b2\"]}"},
        {"tour-cases", "\"tour\": 1, \"case\": {\"cut\": [\"a1\", \"a2\", \"b1\", \"b2\"]}"},
        {"tour-cases", "\"tour\": 2, \"case\": {\"cut\": []}"},
        {"tour-cases", "\"tour\": 1, \"case\": {\"step\": [\"a1\", \"a2\"], \"taken\": {\"fails\": "
                       "\"forced\"}, \"barred\": {\"fails\": \"forced\"}}"},
        /* A tour has no moves and no goals, which must not pass for its being impossible. */
        {"invariants", "\"domains\": {}, \"invariants\": [], \"goals\": []"},
        {"closed-set", "\"cells\": [\"a1\", \"a2\", \"b1\", \"b2\"], \"pieces\": [\".\"], "
                       "\"positions\": \"A\""}};
    for (size_t i = 0; i < LENGTH_OF(proofs); i++)
        assert_int_equal(check_proof(*state, square, proofs[i][0], proofs[i][1]), PROVED_NOTHING);
    assert_int_equal(
        check_proof(*state, square, "tour", "\"routes\": [[\"a1\", \"a2\", \"b2\", \"b1\"]]"),
        PROVED_TOUR);
}

static void knights_boards_are_certified(void **state) {
    static const char *const texts[] = {"board grid 4x4\ntour closed\nsymmetric diagonal\n",
                                        "board grid 3x8\ntour closed knight\n",
                                        "board grid 4x6\ntour closed knight\n",
                                        "board grid 5x5\ntour closed knight\n",
                                        "board grid 3x6\ntour open knight\n",
                                        "board grid 2x1\ntour closed\n",
                                        "board grid 5x5\ntour open knight\nvisit c3 at 2\n",
                                        "board grid 4x5\ntour open knight\nvisit b2 first\n"};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        Subject subject = {texts[i], accept_text(*state, texts[i]), {.status = LF_IMPOSSIBLE}};
        assert_int_equal(check(*state, &subject, certify(*state, &subject, false)),
                         PROVED_IMPOSSIBLE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(random_graphs_get_true_certificates),
                                       ARENA_TEST(false_and_damaged_proofs_are_rejected),
                                       ARENA_TEST(knights_boards_are_certified)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
