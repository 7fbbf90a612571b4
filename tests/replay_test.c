/* Move lists: what is read, what is refused and why, and that what is written reads back. */
#include "lang/movelist.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Dudeney's Nos. 221, 222 and 341. */
static const char ENGINES[] = "start 5 1 2 / . 7 4 / 3 6 8\n"
                              "goal 5 4 3 / 6 . 2 / 7 8 1\n"
                              "rule shunt: any . -> . any\n";
static const char RAILWAY[] = "board graph\ncells 1..10\n"
                              "loop 1 4 7\nloop 2 5 8\nloop 3 6 9\n"
                              "line 1 2 3\nline 4 5 6\nline 7 8 9 10\n"
                              "start A C C A B B B C A .\ngoal B A C A C B C B A .\n"
                              "rule shunt: any . -> . any\n";
static const char FROGS[] = "board graph\ncells 1..8\nloop 1 5 6 2 8 4 3 7\n"
                            "start W . W . . B . B\ngoal B . B . . W . W\n"
                            "rule hop: any . -> . any\nmetric plays\n";

static const char TOADS[] = "board line 5\nstart F F . T T\ngoal T T . F F\n"
                            "rule slide right: F . -> . F\nrule jump right: F T . -> . T F\n"
                            "rule slide left: T . -> . T\nrule jump left: T F . -> . F T\n";
static const char BLOCKS[] = "blocks\nstart\n  AB.\n  AB.\n  cd.\nrule slide: any . -> . any\n";
/* From 1 to 3 there are two ways round, and on each a peg may be taken or spared. */
static const char FORKS[] = "board ring 4\nstart P o . o\ngoal count o = 0\n"
                            "rule hop: P o . -> . . P\nrule hop: P o . -> . o P\n"
                            "rule walk: P . -> . P\n";

static Budget budget;
static Arena arena = {.budget = &budget};

static int free_arena(void **state) {
    (void)state;
    arena_free(&arena);
    return 0;
}

static const Puzzle *parse(const char *text, const char *more) {
    const char *whole = arena_format(&arena, "%s%s", text, more);
    Parsed parsed = parse_puzzle(&arena, &(ParseInput){.text = whole, .length = strlen(whole)});
    if (!parsed.puzzle)
        fail_msg("line %u: %s", parsed.error.place.line, parsed.error.message);
    return parsed.puzzle;
}

static Replay play(const char *puzzle, const char *moves) {
    return replay_text(&arena, parse(puzzle, ""), moves);
}

static void assert_says(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text ? text : "", part);
}

static void assert_refused(const char *puzzle, const char *more, const char *moves,
                           const char *reason) {
    Replay replay = replay_text(&arena, parse(puzzle, more), moves);
    assert_int_equal(replay.status, LF_ILLEGAL);
    assert_says(replay.reason, reason);
}

static void assert_unreadable(const char *puzzle, const char *moves, uint32_t column,
                              const char *message) {
    Replay replay = play(puzzle, moves);
    assert_int_equal(replay.status, LF_ERROR);
    assert_says(replay.error.message, message);
    assert_int_equal(replay.error.place.column, column);
}

static void a_list_is_read_however_it_is_printed(void **state) {
    (void)state;
    static const char *const lists[] = {
        "1-5, 3-7-1, 8-4-3-7, 6-2-8-4-3, 5-6-2-8, 1-5-6, 7-1",
        ("(1--5), (3--7, 7--1), (8--4, 4--3, 3--7), (6--2, 2--8, 8--4, 4--3),\r\n"
         "(5--6, 6--2, 2--8), (1--5, 5--6), (7--1).\n"),
        "1\u20135 3\u20147\u20141 [8 - 4 - 3 - 7]; 6->2\u21928-4-3 5 to 6 to 2 to 8\u00a01-5-6 7-1",
        " 1. W: 1-5   2. W: 3-7-1   3. B: 8-4-3-7\n4. 6-2-8-4-3 5. W: 5-6-2-8 hop:1-5 hop: 5-6 7-1",
    };
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        Replay replay = play(FROGS, lists[i]);
        assert_int_equal(replay.status, LF_SOLVED);
        assert_true(replay.goal);
        assert_int_equal(replay.move_count, 16);
        assert_int_equal(replay.game.length, 7);
    }
}

static void pieces_may_be_named_in_place_of_cells(void **state) {
    (void)state;
    Replay replay = play(ENGINES, "7, 6, 3, 7, 6, 1, 2, 4, 1, 3, 8, 1, 3, 2, 4, 3, 2.\n");
    assert_true(replay.goal);
    assert_int_equal(replay.game.length, 17);
    assert_int_equal(replay.game.resting, 1);
    assert_string_equal(replay.steps[0].text, "b2-a2");
    assert_unreadable(FROGS, "W", 1, "move 1: 'W' is ambiguous here; write 1-");
}

static void the_misprints_of_a_scanned_edition_are_explained(void **state) {
    (void)state;
    assert_true(play(RAILWAY, "9-10 6-9 5-6 2-5 1-2 7-1 8-7 9-8 10-9").goal);
    assert_refused(RAILWAY, "", "9 to 10, 6 to 9, 5 to 6, 3 to 5, 1 to 2",
                   "Move 4, 3-5, is illegal: no rule joins cells 3 and 5. The rules allow 2-5, ");
    assert_unreadable(ENGINES, "7 6 3 7 6 I 2 4", 11,
                      "move 6: there is no piece named 'I'; did you mean '1'?");
}

static void an_illegal_move_is_named_with_its_cause(void **state) {
    (void)state;
    assert_refused(TOADS, "", "3-4", "Move 1, 3-4, is illegal: cell 3 is empty.");
    assert_refused(TOADS, "", "1-2", "cell 2 is occupied by F");
    assert_refused(TOADS, "", "2-3-2", "Move 2, 3-2, is illegal: no rule takes F from cell 3 to");
    assert_refused(TOADS, "", "1-3", "rule jump needs T on cell 2, which holds F");
    assert_refused(TOADS, "", "jump:2-3", "no rule named jump joins cells 2 and 3");
    assert_refused(TOADS, "", "T: 2-3", "it would move F, not T");
    assert_refused(TOADS, "", "F F T", "T has no legal move. No move is possible there.");
    assert_refused(ENGINES, "", "7 8", "Move 2, 8, is illegal: 8 has no legal move");
    assert_refused(ENGINES, "fix 7", "7", "7 is fixed");
    assert_refused(ENGINES, "fix 7", "b2-a2", "7 on cell b2 is fixed");
    assert_refused(ENGINES, "rest 7", "7 6", "it would leave fewer than 7 pieces unmoved");
    assert_refused(ENGINES, "rest 7", "7 b1-b2", "it would leave fewer than 7 pieces unmoved");
    assert_refused("start o . . o\nrule jump: o o . -> . . o\n", "", "a1-c1",
                   "rule jump needs o on cell b1, which is empty");
    assert_refused(FORKS, "", "hop/9:1-2-3", "not by that way");
    assert_refused(BLOCKS, "", "b2-c2", "a move of block B is written from its first cell, b3");
    assert_refused(BLOCKS, "", "a3-b3", "is occupied by B");
}

static void a_legal_list_must_end_in_a_goal_if_there_is_one(void **state) {
    (void)state;
    Replay unfinished = play(TOADS, "2-3 4-2");
    assert_int_equal(unfinished.status, LF_ILLEGAL);
    assert_null(unfinished.illegal_move);
    assert_int_equal(unfinished.game.length, 2);
    Replay aimless = play(BLOCKS, "B");
    assert_int_equal(aimless.status, LF_SOLVED);
    assert_false(aimless.goal);
}

static void bad_notation_is_pointed_at(void **state) {
    (void)state;
    assert_unreadable(TOADS, "2-3 4-99", 7, "move 2: there is no cell named '99'");
    assert_unreadable(TOADS, "2-3 4-", 7, "a cell should follow the dash");
    assert_unreadable(TOADS, "2-3 4", 5, "it is a cell");
    assert_unreadable(TOADS, "jmup:2-3", 1, "did you mean 'jump'?");
    assert_unreadable(TOADS, "2-3 . 4-2", 5, "expected a move");
    assert_unreadable(TOADS, "slide/0:2-3", 6, "a number from 1 up");
    Replay replay = play(TOADS, "2-3\n 4-2 ?\n");
    assert_int_equal(replay.error.place.line, 2);
    assert_string_equal(replay.error.line_text, " 4-2 ?");
}

static void the_longer_form_settles_every_ambiguity(void **state) {
    (void)state;
    assert_unreadable(FORKS, "1-3", 1, "hop/");
    assert_unreadable(FORKS, "hop:1-2-3", 1, "is ambiguous");
    const Puzzle *puzzle = parse(FORKS, "");
    Replay start = replay_text(&arena, puzzle, "");
    Move *moves = ARENA_NEW(&arena, Move, puzzle->action_count);
    assert_int_equal(game_list_moves(&start.game, NO_CELL, moves), 4);
    for (size_t i = 0; i < 4; i++) {
        Replay replay = replay_text(&arena, puzzle, write_move(&arena, &start.game, moves[i]));
        assert_int_equal(replay.move_count, 1);
        assert_true(game_same_result(&start.game, moves[i], replay.moves[0]));
    }
}

static void moves_with_one_result_are_not_ambiguous(void **state) {
    (void)state;
    Replay replay = play("board ring 4\nstart P o . o\nrule hop: P o . -> . o P\n", "1-3");
    assert_int_equal(replay.status, LF_SOLVED);
    assert_string_equal(replay.steps[0].text, "1-3");
}

static void each_metric_counts_its_own_units(void **state) {
    (void)state;
    static const char ROOK[] = "start X . . / . . .\nrule slide: X . -> . X\n";
    static const char MOVES[] = "a2-b2-c2-c1";
    assert_int_equal(replay_text(&arena, parse(ROOK, "metric moves"), MOVES).game.length, 3);
    assert_int_equal(replay_text(&arena, parse(ROOK, "metric runs"), MOVES).game.length, 2);
    assert_int_equal(replay_text(&arena, parse(ROOK, "metric plays"), MOVES).game.length, 1);
    /* Two lines share a-b, and only the second goes on to c. */
    static const char SIDING[] = "board graph\ncells a b c\nline a b\nline a b c\nstart X . .\n"
                                 "rule slide: X . -> . X\nmetric runs\n";
    assert_int_equal(play(SIDING, "a-b-c").game.length, 1);
}

static void interchangeable_blocks_keep_their_names(void **state) {
    (void)state;
    Replay replay = play(BLOCKS, "b3-c3 a3-b3 b1-c1 a1-b1");
    assert_int_equal(replay.move_count, 4);
    static const char *const movers[] = {"B", "A", "d", "c"};
    for (size_t i = 0; i < LENGTH_OF(movers); i++)
        assert_string_equal(replay.steps[i].piece, movers[i]);
}

static void rest_most_binds_no_piece_and_counts_those_that_rest(void **state) {
    (void)state;
    Replay replay = replay_text(&arena, parse(ENGINES, "rest most"), "7 6 b2-b1 a2-b2");
    assert_int_equal(replay.move_count, 4);
    assert_int_equal(replay.game.resting, 6);
}

static void random_games_read_back_from_their_written_form(void **state) {
    (void)state;
    static const char STAR[] = "board ring 8\nstart .*8\nrule place: . . -> . o\n"
                               "rule lift: o -> .\n";
    const char *const puzzles[] = {ENGINES, FROGS, TOADS, BLOCKS, FORKS, STAR};
    static const char *const metrics[] = {"metric moves", "metric runs", "metric plays"};
    uint64_t seed = 1;
    for (size_t round = 0; round < 90; round++) {
        const char *source = puzzles[round % LENGTH_OF(puzzles)];
        const Puzzle *puzzle = parse(source, source == FROGS ? "" : metrics[round / 30]);
        Move *moves = ARENA_NEW(&arena, Move, puzzle->action_count);
        Replay game = replay_text(&arena, puzzle, "");
        for (uint32_t count = 0;
             game.move_count < 30 && (count = game_list_moves(&game.game, NO_CELL, moves)) > 0;)
            assert_true(replay_add(&arena, &game, &moves[random_below(&seed, count)], 1));
        Text text = {.arena = &arena};
        for (uint32_t step = 0; step < game.move_count; text_add(&text, " "))
            step = write_unit(&text, &game, step);
        Replay again = replay_text(&arena, puzzle, text_string(&text));
        assert_int_equal(again.move_count, game.move_count);
        assert_in_range(again.game.length, 1, game.game.length);
        assert_memory_equal(again.game.state, game.game.state, puzzle->cell_count * sizeof(Value));
    }
}

static void an_answer_that_does_not_replay_is_withheld(void **state) {
    (void)state;
    Replay book = play(FROGS, "1-5 3-7-1 8-4-3-7 6-2-8-4-3 5-6-2-8 1-5-6 7-1");
    Answer answer = {.length = 7, .optimal = true, .move_count = 16, .moves = book.moves};
    assert_int_equal(replay_answer(&arena, book.game.puzzle, &answer).status, LF_SOLVED);
    answer.length = 6;
    assert_int_equal(replay_answer(&arena, book.game.puzzle, &answer).status, LF_ERROR);
    answer.move_count = 15;
    assert_int_equal(replay_answer(&arena, book.game.puzzle, &answer).status, LF_ERROR);
}

int main(void) {
    budget_init(&budget, NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_read_however_it_is_printed),
        cmocka_unit_test(pieces_may_be_named_in_place_of_cells),
        cmocka_unit_test(the_misprints_of_a_scanned_edition_are_explained),
        cmocka_unit_test(an_illegal_move_is_named_with_its_cause),
        cmocka_unit_test(a_legal_list_must_end_in_a_goal_if_there_is_one),
        cmocka_unit_test(bad_notation_is_pointed_at),
        cmocka_unit_test(the_longer_form_settles_every_ambiguity),
        cmocka_unit_test(moves_with_one_result_are_not_ambiguous),
        cmocka_unit_test(each_metric_counts_its_own_units),
        cmocka_unit_test(interchangeable_blocks_keep_their_names),
        cmocka_unit_test(rest_most_binds_no_piece_and_counts_those_that_rest),
        cmocka_unit_test(random_games_read_back_from_their_written_form),
        cmocka_unit_test(an_answer_that_does_not_replay_is_withheld),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
