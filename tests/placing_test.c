/* Laying out graphs, the `layout` statement, and the graph of moves. */
#include "draw/dot.h"
#include "draw/string_graph.h"
#include "draw/string_view.h"
#include "support/parsing.h"

#include <math.h>
#include <string.h>

#define PIECE "start A .*%u\nrule slide: any . -> . any\n"

static const Puzzle *graph_of(Arena *arena, uint32_t cells, const char *lines) {
    return accept_text(arena, arena_format(arena, "board graph\ncells 1..%u\n%s\n" PIECE, cells,
                                           lines, cells - 1));
}

static double apart(Spot a, Spot b) {
    return hypot(a.x - b.x, a.y - b.y);
}

/* The layout, which must keep to the contract of place_graph. */
static const Spot *placed(Arena *arena, const Puzzle *puzzle) {
    const Spot *spots = place_graph(arena, puzzle);
    assert_non_null(spots);
    double least = INFINITY;
    Spot corner = spots[0];
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        assert_true(isfinite(spots[cell].x) && isfinite(spots[cell].y));
        corner = (Spot){fmin(corner.x, spots[cell].x), fmin(corner.y, spots[cell].y)};
        for (Cell other = 0; other < cell; other++)
            least = fmin(least, apart(spots[cell], spots[other]));
    }
    assert_true(corner.x == 0 && corner.y == 0);
    assert_true(least > 0.999 && (least < 1.001 || puzzle->line_count == 0));
    return spots;
}

static uint32_t crossings_of(Arena *arena, const Puzzle *puzzle) {
    uint32_t count = 0;
    const Tie *ties = ties_of_lines(arena, puzzle->lines, puzzle->line_count, &count);
    return untangle_crossings(ties, count, placed(arena, puzzle));
}

static void planar_graphs_come_out_uncrossed(void **state) {
    const char *cube = "loop 1..4\nloop 5..8\nline 1 5\nline 2 6\nline 3 7\nline 4 8";
    assert_int_equal(crossings_of(*state, graph_of(*state, 8, cube)), 0);
    assert_int_equal(crossings_of(*state, graph_of(*state, 4, "loop 1..4\nline 1 3\nline 2 4")), 0);
    assert_true(crossings_of(*state, graph_of(*state, 5, "loop 1..5\nloop 1 3 5 2 4")) > 0);
}

static void a_shuffled_grid_is_a_grid(void **state) {
    const Puzzle *puzzle = graph_of(*state, 9,
                                    "line 7 2 9\nline 4 8 1\nline 6 3 5\n"
                                    "line 7 4 6\nline 2 8 3\nline 9 1 5");
    const Spot *spots = placed(*state, puzzle);
    for (Cell cell = 0; cell < 9; cell++)
        assert_true(spots[cell].x == round(spots[cell].x) && spots[cell].x <= 2 &&
                    spots[cell].y == round(spots[cell].y) && spots[cell].y <= 2);
}

static void the_lines_of_a_pentagram_are_straight(void **state) {
    const Puzzle *puzzle = graph_of(
        *state, 10, "line 1 6 7 3\nline 2 7 8 4\nline 3 8 9 5\nline 4 9 10 1\nline 5 10 6 2");
    const Spot *spots = placed(*state, puzzle);
    for (const GraphLine *line = puzzle->lines; line < puzzle->lines + 5; line++)
        for (int i = 1; i <= 2; i++)
            assert_true(untangle_clearance(spots[line->cells[i]], spots[line->cells[0]],
                                           spots[line->cells[3]]) < 0.02);
}

static void any_graph_keeps_the_contract_and_its_picture(void **state) {
    uint64_t seed = 7;
    for (uint32_t round = 0; round < 30; round++) {
        uint32_t cells = round < 28 ? 2 + round / 2 : round * 9;
        Text lines = {.arena = *state};
        text_add(&lines,
                 round % 3 == 0 ? "layout 1 at 0 0\nlayout 2 at 3 1\nline 1 2" : "line 1 2");
        for (uint32_t i = 0; i < cells + round % 4; i++) {
            seed = hash_step(seed, i);
            uint32_t a = (uint32_t)(seed >> 40) % cells;
            uint32_t b = (a + 1 + (uint32_t)(seed >> 8) % (cells - 1)) % cells;
            text_format(&lines, "\nline %u %u", a + 1, b + 1);
        }
        const Puzzle *puzzle = graph_of(*state, cells, text_string(&lines));
        assert_memory_equal(placed(*state, puzzle), place_graph(*state, puzzle),
                            cells * sizeof(Spot));
    }
}

static void pins_are_kept_and_the_rest_follow(void **state) {
    const Spot *spots = placed(*state, graph_of(*state, 4,
                                                "line 1..4\nlayout\n  . . 1\n  . 2 .\n"
                                                "layout 3 at 0 2"));
    for (Cell cell = 0; cell < 3; cell++)
        assert_true(fabs(spots[cell].x - spots[cell + 1].x - sqrt(0.5)) < 0.05 &&
                    fabs(spots[cell + 1].y - spots[cell].y - sqrt(0.5)) < 0.05);
}

static void show_keeps_the_layout(void **state) {
    const char *text = "board graph\ncells a b c d e\nloop a b c d e\nlayout circle a . b\n"
                       "layout c at -1.25 3\nlayout\n  . d\n  e -\nstart A . . - .\n"
                       "rule slide: any . -> . any\n";
    Parsed first = accept_input(*state, (ParseInput){.text = text});
    const Puzzle *again = accept_text(*state, show_puzzle(*state, &first));
    assert_int_equal(again->pin_count, 4);
    for (uint32_t i = 0; i < 4; i++)
        assert_true(again->pins[i].cell == first.puzzle->pins[i].cell &&
                    again->pins[i].x == first.puzzle->pins[i].x &&
                    again->pins[i].y == first.puzzle->pins[i].y);
    assert_true(again->pins[2].x == -1.25);
    /* Without d, the loop is the line e a b c. */
    assert_int_equal(again->line_count, 1);
    assert_false(again->lines[0].closed);
    assert_memory_equal(again->lines[0].cells, ((Cell[]){3, 0, 1, 2}), 4 * sizeof(Cell));
}

static void bad_layouts_are_refused(void **state) {
    static const char *const CASES[][2] = {
        {"layout", "expected a picture"},
        {"layout hal at 0 0", "did you mean 'hall'"},
        {"layout hall at 0 x", "expected a number"},
        {"layout hall at 0 1.2345", "expected a number"},
        {"layout hall at 99999999999 0", "expected a number"},
        {"layout circle hall", "at least two"},
        {"layout circle hall hall", "laid out twice"},
        {"layout hall at 1 0\nlayout attic at 1.0 -0", "on top of 'hall'"},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const char *text = arena_format(
            *state, "board graph\ncells hall attic\nline hall attic\n%s\n" PIECE, CASES[i][0], 1U);
        Parsed parsed = try_input(*state, (ParseInput){.text = text});
        assert_null(parsed.puzzle);
        assert_non_null(strstr(parsed.error.message, CASES[i][1]));
    }
}

static void the_knights_moves_make_one_circle(void **state) {
    const Puzzle *puzzle =
        accept_text(*state, "start W . W / . - . / B . B\nrule hop knight: any . -> . any\n");
    MoveGraph moves;
    assert_null(move_graph_make(*state, puzzle, &moves));
    assert_int_equal(moves.tie_count, 8);
    const Spot *spots =
        untangle(*state, &(Tangle){.cell_count = 8, .tie_count = 8, .ties = moves.ties});
    for (uint32_t i = 0; i < 8; i++)
        assert_true(fabs(apart(spots[moves.ties[i].from], spots[moves.ties[i].to]) - 1) < 1e-9);
    Sheet sheet = {.body = {.arena = *state}};
    assert_null(string_draw(&sheet, puzzle));
    assert_non_null(strstr(sheet.caption, "one circle"));
}

static void some_puzzles_have_no_string(void **state) {
    static const char *const CASES[][2] = {
        {"board grid 4x4\narrange Q*4\n", "nothing moves"},
        {"board grid 8x8\ntour open knight\n", "too tangled"},
        {"board grid 20x20\ntour open knight\n", "too large"},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        Sheet sheet = {.body = {.arena = *state}};
        const char *refusal = string_draw(&sheet, accept_text(*state, CASES[i][0]));
        assert_true(refusal && strstr(refusal, CASES[i][1]));
    }
}

/* Nothing can stand on cell 1, so no move leaves it. */
static void dot_has_arrows_and_keeps_a_title_as_text(void **state) {
    const Puzzle *puzzle = accept_text(*state, "title \"]; \\N &lt;\\\nboard line 3\nstart . A .\n"
                                               "rule step right: A . -> . A\n");
    Text text = {.arena = *state};
    assert_null(dot_write(&text, puzzle, false));
    const char *dot = text_string(&text);
    assert_non_null(strstr(dot, "digraph moves {"));
    assert_non_null(strstr(dot, "label=\"\\\"]; \\\\N &amp;lt;\\\\\";\n"));
    assert_non_null(strstr(dot, "\"2\" -> \"3\";"));
    assert_null(strstr(dot, "\"1\" ->"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(planar_graphs_come_out_uncrossed),
        ARENA_TEST(a_shuffled_grid_is_a_grid),
        ARENA_TEST(the_lines_of_a_pentagram_are_straight),
        ARENA_TEST(any_graph_keeps_the_contract_and_its_picture),
        ARENA_TEST(pins_are_kept_and_the_rest_follow),
        ARENA_TEST(show_keeps_the_layout),
        ARENA_TEST(bad_layouts_are_refused),
        ARENA_TEST(the_knights_moves_make_one_circle),
        ARENA_TEST(some_puzzles_have_no_string),
        ARENA_TEST(dot_has_arrows_and_keeps_a_title_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
