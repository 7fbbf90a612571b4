/* Reading tours and routes, showing them, and the referee's verdicts on them. */
#include "lang/itinerary.h"
#include "support/parsing.h"

#include <string.h>

#define GRID "board grid 4x4\n"
#define TOUR GRID "tour open\n"
#define SQUARE "board grid 2x2\n"
#define SNAKE "a1 b1 c1 d1 d2 c2 b2 a2 a3 b3 c3 d3 d4 c4 b4 a4"
#define COMB "a1 b1 c1 d1 d2 c2 b2 b3 c3 d3 d4 c4 b4 a4 a3 a2"
#define QUEEN GRID "route open orthogonal diagonal\nstraight 3\nuncrossed\nlongest distance\n"

static void assert_says(const char *text, const char *said, const char *words) {
    if (words ? !said || !strstr(said, words) : said != NULL)
        fail_msg("%s\nwanted: %s\n   got: %s", text, words ? words : "nothing",
                 said ? said : "nothing");
}

static void a_cube_has_the_flat_steps(void **state) {
    static const struct {
        const char *text;
        uint32_t edges;
    } cubes[] = {
        {"board cube 2\ntour closed knight", 48},  {"board cube 3\ntour closed knight", 168},
        {"board cube 4\ntour closed knight", 336}, {"board cube 8\ntour closed knight", 1488},
        {"board cube 1\ntour closed", 12},         {"board cube 5\ntour closed", 300},
    };
    for (size_t i = 0; i < LENGTH_OF(cubes); i++) {
        const Links *links = &accept_text(*state, cubes[i].text)->tour->links;
        assert_int_equal(links->first[links->cell_count], 2 * cubes[i].edges);
        assert_true(links->is_two_way);
        for (Cell cell = 0; cell < links->cell_count; cell++)
            for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
                assert_int_not_equal(link_between(links, links->to[link], cell), NO_LINK);
    }
}

static void a_tour_may_have_more_cells_than_pieces_may(void **state) {
    const Puzzle *puzzle = accept_text(*state, "board grid 300x300\ntour closed knight");
    assert_int_equal(puzzle->tour->links.first[puzzle->cell_count], 8 * 299 * 298);
    Route route = read_itinerary(*state, puzzle, "a300 kn1").itinerary.routes[0];
    assert_int_equal(route.cells[0], 0);
    assert_int_equal(route.cells[1], 89999);
}

static void slips_are_refused(void **state) {
    static const char *const cases[][2] = {
        {"tour open knight", "has no board"},
        {"board plane\ntour open", "a board with edges"},
        {"board cube 2\nstart A", "only for tours"},
        {GRID "tour clsed", "'closed'"},
        {GRID "tour open knight thruogh a1", "'through'"},
        {GRID "visit a1 first", "needs a tour"},
        {TOUR "start A", "moving pieces"},
        {TOUR "rule s: A . -> . A", "moving pieces"},
        {TOUR "metric plays", "moving pieces"},
        {TOUR "route open", "either tours"},
        {TOUR "tour open knight", "must have the directions"},
        {TOUR "visit a1 first\nvisit a1 last", "visited twice"},
        {TOUR "visit a1 last\nvisit a2 at 16", "already gives that place"},
        {TOUR "visit a1 at 17", "16"},
        {TOUR "visit e1 first", "no cell 'e1'"},
        {TOUR "region lower = a1:d2\nfinish lowr", "'lower'"},
        {TOUR "region a1 = a1:d2", "name of a cell"},
        {TOUR "finish faces", "only a cube"},
        {TOUR "congruent", "several tours"},
        {TOUR "straight 3", "needs a 'route'"},
        {TOUR "expect positions 3", "no positions"},
        {TOUR "expect distance 3", "longest distance"},
        {GRID "tour 2 open\nvisit a1 first", "single tour"},
        {GRID "tour 3 open\ncongruent", "shared equally"},
        {GRID "tour 2 open of 7", "come to 14"},
        {GRID "tour open in a1:d3", "none may enter"},
        {GRID "region P = a1\nroute open\nfinish P", "single tour"},
        {"board ring 5\nroute open\nuncrossed", "needs a grid"},
        {"board ring 5\nroute open\nlongest distance", "grid or a line"},
        {"board grid 4x3\ntour open\nsymmetric quarter-turn", "no quarter-turn symmetry"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        Parsed parsed = try_input(*state, (ParseInput){.text = cases[i][0]});
        assert_says(cases[i][0], parsed.error.message, cases[i][1]);
    }
    assert_says(TOUR, try_input(*state, (ParseInput){.text = TOUR, .start = "A"}).error.message,
                "no start position");
}

/* A puzzle, an itinerary, and some of the referee's words, or NULL if it is sound. */
static const char *const verdicts[][3] = {
    {TOUR, SNAKE, NULL},
    {SQUARE "tour open", "1 2 4 3", NULL},
    {SQUARE "tour closed", "a1-b1-b2-a2-a1", NULL},
    {TOUR, "a1 b2", "Move 1, a1-b2, is not a step"},
    {TOUR, "a1 b1 a1", "a1 for a second time"},
    {SQUARE "tour open", "a1 b1 b2", "a2 still to visit"},
    {GRID "tour closed", SNAKE, "back to the start, a4-a1"},
    {"board line 3\ntour open right", "3 2 1", "not a step"},
    {TOUR "visit a1 first\nvisit d2 at 5\nvisit a4 last", SNAKE, NULL},
    {TOUR "visit d2 at 6", SNAKE, "number 6 is c2, but must be d2"},
    {GRID "route open\nvisit d4 last", "a1 b1", "must end on d4"},
    {GRID "route open\nvisit d4 at 3", "a1 b1", "ends before"},
    {GRID "route open in a1:b2", "a1 b1 c1", "outside region a1:b2"},
    {GRID "route open through d4", "a1 b1", "not go through d4"},
    {GRID "route closed", "a1 b1", "at least three"},
    {GRID "region P = a1:d2\ntour closed\nfinish P", COMB, NULL},
    {TOUR "region P = a1:d2\nfinish P", COMB, "with a2 still to visit"},
    {GRID "region P = a1:b4\ntour closed\nfinish P", COMB, "for a second time"},
    {TOUR "symmetric up-down", SNAKE, NULL},
    {TOUR "symmetric half-turn", SNAKE, "lacks half-turn symmetry"},
    {SQUARE "tour open through a1\ntour open of 2", "a2 b2 / a1 b1", NULL},
    {SQUARE "tour 2 open", "a1 b1 / b1 b2", "tour 1 has already used"},
    {SQUARE "tour 2 open", "a1 b1 b2 a2", "asks for 2 tours"},
    {"board grid 3x2\ntour 2 open\ncongruent", "a1 a2 b2 / b1 c1 c2", NULL},
    {SQUARE "tour 2 open diagonal\ncongruent", "a1 b2 / a2 b1", "edge to edge"},
    {"board grid 3x3\ntour 3 open\ncongruent", "a3 b3 c3 / a1 a2 b2 / b1 c1 c2", "same shape"},
    {QUEEN, "a1 d1 d4 a4", NULL},
    {QUEEN, "a1 d4 d1 a4", "crosses the step b2-c3"},
    {QUEEN, "a1 c3 c1 a3", "b2 for a second time"},
    {QUEEN, "a1 b3", "not a straight move"},
    {QUEEN, "a1 d1", "must make 3"},
    {"board cube 1\ntour closed\nfinish faces", "Ua1 La1 Fa1 Da1 Ra1 Ba1", NULL},
};

static void check_verdict(Arena *arena, const char *text, const char *cells, const char *words) {
    const Puzzle *puzzle = accept_text(arena, text);
    ItineraryRead read = read_itinerary(arena, puzzle, cells);
    assert_true(read.is_read);
    assert_says(text, judge_itinerary(arena, puzzle, read.itinerary).reason, words);
}

static void the_referee_names_the_first_fault(void **state) {
    for (size_t i = 0; i < LENGTH_OF(verdicts); i++)
        check_verdict(*state, verdicts[i][0], verdicts[i][1], verdicts[i][2]);
}

static void check_round_trip(Arena *arena, const char *text) {
    Parsed parsed = accept_input(arena, (ParseInput){.text = text});
    assert_string_equal(describe_puzzle(arena, accept_text(arena, show_puzzle(arena, &parsed))),
                        describe_puzzle(arena, parsed.puzzle));
}

static void tours_show_as_themselves(void **state) {
    static const char *const awkward[] = {
        "board grid\n  #..\n  .#.\n  ...\nregions\n  -PP\n  Q-P\n  Q.P\ntour open\nfinish P Q",
        "board grid\n  ###\n  .#.\n  ...\nregion P = a2:c3\nroute open leap(0,2) through P",
        "let n = 4\nboard line 6\ntour open in 1..{n}\ntour open through 5 6",
        "board graph\ncells in out 3\nloop in out 3\nregion P = in 3\ntour open forward\nfinish P",
        "board triangle 4\nroute closed\nstraight 3\nsymmetric third-turn\nvisit 1 last",
        "board ring 6\ntour closed clockwise\nsymmetric half-turn",
        "board cube 2\nregion P = U Fa1:Fb1\nroute open knight in P\nvisit Ua1 last",
    };
    for (size_t i = 0; i < LENGTH_OF(verdicts); i++)
        check_round_trip(*state, verdicts[i][0]);
    for (size_t i = 0; i < LENGTH_OF(awkward); i++)
        check_round_trip(*state, awkward[i]);
}

static void distances_have_one_form(void **state) {
    const Puzzle *puzzle = accept_text(*state, QUEEN "expect distance sqrt 18 + 6");
    Route route = read_itinerary(*state, puzzle, "a1 d1 a4 d4").itinerary.routes[0];
    assert_string_equal(route_distance(*state, puzzle, route, false, NULL), "6 + 3 sqrt 2");
    assert_string_equal(puzzle->assertions[0].text, "6 + 3 sqrt 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_cube_has_the_flat_steps),
        ARENA_TEST(a_tour_may_have_more_cells_than_pieces_may),
        ARENA_TEST(slips_are_refused),
        ARENA_TEST(the_referee_names_the_first_fault),
        ARENA_TEST(tours_show_as_themselves),
        ARENA_TEST(distances_have_one_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
