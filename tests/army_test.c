/* Unbounded boards: the weights against plain sums, the search against the referee on a large grid,
 * and the checker against damaged certificates. */
#include "analysis/army_weights.h"
#include "base/text.h"
#include "lang/movelist.h"
#include "study/prove.h"
#include "support/parsing.h"
#include "verify/verify.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const DIRECTIONS[RAYS] = {"right", "up-right",  "up",   "up-left",
                                             "left",  "down-left", "down", "down-right"};
enum { ORTHOGONAL = 0x55, HEXAGONAL = 0x77, ALL_EIGHT = 0xff };

static uint32_t draw(uint64_t *seed, uint32_t bound) {
    *seed = hash_step(*seed, 1);
    return (uint32_t)(*seed >> 32) % bound;
}

static const char *jump_rule(Arena *arena, unsigned rays) {
    Text text = {.arena = arena};
    text_add(&text, "rule jump");
    for (unsigned ray = 0; ray < RAYS; ray++)
        if (rays >> ray & 1)
            text_format(&text, " %s", DIRECTIONS[ray]);
    text_add(&text, ": o o . -> . . o\n");
    return text_string(&text);
}

static const char *chosen_army(Arena *arena, unsigned rays, uint32_t level) {
    return arena_format(arena, "board plane\narmy o on rows <= 0\ngoal o on row %u\n%s", level,
                        jump_rule(arena, rays));
}

static Answer solve(Arena *arena, const char *text, lf_engine engine) {
    Budget budget;
    budget_init(&budget, NULL, &(lf_options){.engine = engine, .threads = 1});
    Study *study = study_new(&budget);
    Answer answer = study_ask(study, accept_text(arena, text), QUESTION_SOLVE, arena);
    study_free(study);
    return answer;
}

static Proof prove(Arena *arena, const char *text) {
    Budget budget;
    budget_init(&budget, NULL, NULL);
    Study *study = study_new(&budget);
    Parsed parsed = accept_input(arena, (ParseInput){.text = text});
    Proof proof = study_prove(study, &budget, parsed.puzzle, show_puzzle(arena, &parsed),
                              LF_PROOF_CERTIFICATE, arena);
    study_free(study);
    if (!proof.certificate.bytes) {
        fail_msg("no certificate for:\n%s", text);
        abort();
    }
    return proof;
}

static Verdict verify(Arena *arena, const char *text, const char *certificate) {
    return verify_certificate(arena, accept_text(arena, text), certificate, strlen(certificate));
}

static Proof prove_and_verify(Arena *arena, const char *text) {
    Proof proof = prove(arena, text);
    Verdict verdict = verify(arena, text, proof.certificate.bytes);
    if (verdict.proved != (proof.answer.has_moves ? PROVED_SHORTEST : PROVED_IMPOSSIBLE))
        fail_msg("%s\n%s", text, verdict.text);
    assert_int_equal(verdict.length, proof.answer.length);
    return proof;
}

static Compass compass_of(Arena *arena, unsigned rays) {
    Compass compass;
    const char *refusal = NULL;
    assert_true(compass_derive(arena, accept_text(arena, chosen_army(arena, rays, 1))->plane,
                               &compass, &refusal));
    return compass;
}

static double rough_half_plane(const Compass *compass, int32_t level) {
    enum { FAR = 60 };
    double total = 0;
    for (int32_t y = -FAR; y <= -level; y++)
        for (int32_t x = -FAR; x <= FAR; x++) {
            uint32_t distance = compass_distance(compass, (Point){x, y}, (Point){0});
            total += distance == NO_WAY ? 0 : pow((sqrt(5) - 1) / 2, distance);
        }
    return total;
}

static void every_set_of_directions_is_summed_and_refuted(void **state) {
    for (unsigned rays = 1; rays <= ALL_EIGHT; rays++) {
        Arena arena = {.budget = ((Arena *)*state)->budget};
        Compass compass = compass_of(&arena, rays);
        uint32_t first = first_level_ruled_out(&compass);
        for (uint32_t level = MAX(first, 2U) - 1; level <= first; level++) {
            Golden twice = half_plane_weight(&compass, level);
            double exact = ((double)twice.a + (double)twice.b * (sqrt(5) - 1) / 2) / 2;
            assert_true(fabs(exact - rough_half_plane(&compass, (int32_t)level)) < 1e-6);
        }
        assert_int_equal(prove_and_verify(&arena, chosen_army(&arena, rays, first)).answer.status,
                         LF_IMPOSSIBLE);
        arena_free(&arena);
    }
}

/* OEIS A014225, A125730 and A014227. The last army has only diagonal jumps. */
static void the_published_armies_are_found_and_proved_least(void **state) {
    static const struct {
        unsigned rays;
        uint32_t ruled_out, men[6];
    } armies[] = {{ORTHOGONAL, 5, {2, 4, 8, 20}},
                  {ALL_EIGHT, 9, {2, 3, 5, 8, 13, 23}},
                  {HEXAGONAL, 8, {2, 3, 5, 9, 17}},
                  {ALL_EIGHT ^ ORTHOGONAL, 7, {2, 3, 5, 9}}};
    Arena *arena = *state;
    for (size_t i = 0; i < LENGTH_OF(armies); i++) {
        Compass compass = compass_of(arena, armies[i].rays);
        assert_int_equal(first_level_ruled_out(&compass), armies[i].ruled_out);
        for (uint32_t level = 1; level <= 6 && armies[i].men[level - 1] > 0; level++) {
            Answer answer =
                prove_and_verify(arena, chosen_army(arena, armies[i].rays, level)).answer;
            assert_true(answer.optimal);
            assert_int_equal(answer.length + 1, armies[i].men[level - 1]);
        }
    }
}

/* Twelve men cannot get more than six cells from their block, so the grid has no edge for them. */
enum { BLOCK_COLUMNS = 4, BLOCK_ROWS = 3, MARGIN = 7 };

static const char *block_on_grid(Arena *arena, uint32_t men, int32_t margin) {
    Text text = {.arena = arena};
    text_add(&text, "start");
    for (int32_t row = -margin; row < BLOCK_ROWS + margin; row++) {
        text_add(&text, "\n ");
        for (int32_t column = -margin; column < BLOCK_COLUMNS + margin; column++) {
            bool inside = row >= 0 && row < BLOCK_ROWS && column >= 0 && column < BLOCK_COLUMNS;
            text_add(&text, inside && (men >> (row * BLOCK_COLUMNS + column) & 1) ? " o" : " .");
        }
    }
    return text_string(&text);
}

static void given_armies_agree_with_the_referee(void **state) {
    uint64_t seed = 1;
    uint32_t solved = 0;
    uint32_t searched_in_vain = 0;
    for (uint32_t round = 0; round < 250; round++) {
        Arena arena = {.budget = ((Arena *)*state)->budget};
        uint32_t men = 1;
        for (uint32_t cell = 0; cell < BLOCK_COLUMNS * BLOCK_ROWS; cell++)
            men |= (uint32_t)(draw(&seed, 8) < 5) << cell;
        const char *rule = jump_rule(&arena, round % 2 ? ORTHOGONAL : 1 + draw(&seed, ALL_EIGHT));
        int32_t x = (int32_t)draw(&seed, BLOCK_COLUMNS + 2) - 1;
        int32_t y = (int32_t)draw(&seed, 5) - 1;
        bool is_row = round % 3 == 0;
        Text cells = {.arena = &arena};
        for (int32_t column = 0; column < BLOCK_COLUMNS + 2 * MARGIN; column++)
            if (is_row || column == x + MARGIN)
                text_format(&cells, " %c%d", 'a' + column, y + BLOCK_ROWS + MARGIN);
        const char *goal =
            is_row ? arena_format(&arena, "row %d", y) : arena_format(&arena, "(%d,%d)", x, y);
        Proof proof =
            prove_and_verify(&arena, arena_format(&arena, "board plane\n%s\ngoal o on %s\n%s",
                                                  block_on_grid(&arena, men, 0), goal, rule));
        Answer found = proof.answer;
        Answer expected = solve(&arena,
                                arena_format(&arena, "%s\ngoal o on any%s\n%s",
                                             block_on_grid(&arena, men, MARGIN), cells.bytes, rule),
                                LF_ENGINE_PLAIN);
        assert_int_equal(found.status, expected.status);
        assert_int_equal(found.length, expected.length);
        solved += found.length > 1;
        searched_in_vain += !found.has_moves && strcmp(proof.certificate.kind, "army-cases") == 0;
        arena_free(&arena);
    }
    assert_true(solved > 20 && searched_in_vain > 5);
}

/* The certificate's proof, under another one's copy of the puzzle. */
static const char *transplant(Arena *arena, const char *certificate, const char *host) {
    const char *kind_end = strstr(certificate, "\"puzzle\"");
    const char *puzzle = strstr(host, "\"puzzle\"");
    return arena_format(arena, "%.*s%.*s%s", (int)(kind_end - certificate), certificate,
                        (int)(strstr(host, "\"proof\"") - puzzle), puzzle,
                        strstr(certificate, "\"proof\""));
}

/* One to three digits of the proof are changed. */
static const char *damage(Arena *arena, const char *certificate, uint64_t *seed) {
    char *copy = arena_format(arena, "%s", certificate);
    char *proof = strstr(copy, "\"proof\"");
    size_t length = strlen(proof);
    for (uint32_t left = 1 + draw(seed, 3); left > 0;) {
        char *at = proof + draw(seed, (uint32_t)length);
        if (*at >= '0' && *at <= '9') {
            *at = (char)('0' + draw(seed, 10));
            left--;
        }
    }
    return copy;
}

/* Whatever is done to a proof about `other`, it proves nothing false about `text`. */
static void refuses_neighbour(Arena *arena, const char *text, const char *other) {
    Proof own = prove(arena, text);
    const char *foreign = prove(arena, other).certificate.bytes;
    assert_non_null(strstr(verify(arena, text, foreign).text, "it was made for a puzzle with"));
    foreign = transplant(arena, foreign, own.certificate.bytes);
    assert_int_equal(verify(arena, text, foreign).proved, PROVED_NOTHING);
    uint64_t seed = 7;
    for (uint32_t round = 0; round < 60; round++) {
        Arena scratch = {.budget = arena->budget};
        Verdict verdict = verify(
            &scratch, text, damage(&scratch, round % 3 ? foreign : own.certificate.bytes, &seed));
        assert_true(verdict.proved == PROVED_NOTHING ||
                    (verdict.proved == PROVED_SHORTEST && verdict.length == own.answer.length));
        arena_free(&scratch);
    }
}

static void no_certificate_proves_something_false(void **state) {
    Arena *arena = *state;
    const char *eight = "board plane\nstart o o o o o / %s . .\ngoal o on row 3\n"
                        "rule jump: o o . -> . . o\n";
    refuses_neighbour(arena, chosen_army(arena, ORTHOGONAL, 4), chosen_army(arena, ORTHOGONAL, 5));
    refuses_neighbour(arena, chosen_army(arena, ALL_EIGHT, 5), chosen_army(arena, ORTHOGONAL, 5));
    refuses_neighbour(arena, chosen_army(arena, HEXAGONAL, 3), chosen_army(arena, ORTHOGONAL, 3));
    refuses_neighbour(arena, chosen_army(arena, ALL_EIGHT, 4), chosen_army(arena, HEXAGONAL, 4));
    refuses_neighbour(arena, arena_format(arena, eight, "o o o"),
                      arena_format(arena, eight, ". o o"));
}

static void show_gives_back_the_same_plane(void **state) {
    Arena *arena = *state;
    const char *texts[] = {
        "let n = 2\nboard plane\narmy man on rows <= {-n}\ngoal man on any ({-n},1) (0, 3)\n"
        "goal man on row -1\nrule jump diagonal: . man man -> man . .\n",
        "board plane\ntop-left (-7,3)\nstart . / man / man\ngoal man on (-7,3)\n"
        "rule step knight: man . -> . man\n"};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        Parsed first = accept_input(arena, (ParseInput){.text = texts[i]});
        Parsed again = accept_input(arena, (ParseInput){.text = show_puzzle(arena, &first)});
        assert_string_equal(show_puzzle(arena, &first), show_puzzle(arena, &again));
        assert_string_equal(describe_puzzle(arena, first.puzzle),
                            describe_puzzle(arena, again.puzzle));
    }
    assert_int_equal(solve(arena, texts[0], LF_ENGINE_AUTO).length, 1);
    assert_int_equal(
        replay_text(arena, accept_text(arena, texts[1]), "(-7,1)-(-5,2)-(-7,3)").status, LF_SOLVED);
}

static void slips_are_explained(void **state) {
    static const char *const slips[][2] = {
        {"start o o .\narmy o on rows <= 0", "'army' needs 'board plane'"},
        {"board plane", "as in 'army o on rows <= 0'"},
        {"board plane 9x9\narmy o on rows <= 0", "the form is 'board plane'"},
        {"board plane\narmy o below 0", "the rows where it may start"},
        {"board plane\narmy x on rows <= 0", "one kind of piece"},
        {"board plane\nstart o - o", "no missing cells"},
        {"board plane\nstart . .", "no men"},
        {"board plane\nstart o*65", "too large"},
        {"board plane\narmy o on rows <= 0\ntop-left (0,1)\nstart o", "keeps to rows <= 0"},
        {"board plane\nstart o\ngoal o on a4", "write (x,y)"},
        {"board plane\nstart o\ngoal o on (0,99999999999)", "write (x,y)"},
        {"board plane\nstart o\ngoal count o = 1", "one man on a cell or a row"},
        {"board plane\nstart o\ngoal o on row 1\nand o on row 2", "'and' is not supported"},
        {"board plane\nstart o\nmetric plays", "only moves are counted"},
        {"board plane\nstart o\nrule grow: . -> o", "needs a man on its left"},
        {"board plane\nstart o\nrule fly: o ? . -> . ? o", "only 'o' and '.'"},
    };
    Arena *arena = *state;
    for (size_t i = 0; i < LENGTH_OF(slips); i++) {
        const char *text = arena_format(arena, "%s\nrule jump: o o . -> . . o\n", slips[i][0]);
        Parsed parsed = try_input(arena, (ParseInput){.text = text});
        if (parsed.puzzle || !strstr(parsed.error.message, slips[i][1]))
            fail_msg("%s\n%s", text, parsed.puzzle ? "was accepted" : parsed.error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_set_of_directions_is_summed_and_refuted),
        ARENA_TEST(the_published_armies_are_found_and_proved_least),
        ARENA_TEST(given_armies_agree_with_the_referee),
        ARENA_TEST(no_certificate_proves_something_false),
        ARENA_TEST(show_gives_back_the_same_plane),
        ARENA_TEST(slips_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
