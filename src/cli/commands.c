/* Every command, declared once. */
#include "session.h"

#include <stdlib.h>
#include <string.h>

static lf_status answer(Session *session, lf_result *result) {
    Console *console = &session->console;
    lf_status status = console->has_estimated ? LF_SOLVED : console_result(console, result);
    lf_result_free(result);
    return status;
}

lf_status run_question(Session *session, Ask *ask) {
    if (session->request.batch)
        return run_batch(session, ask);
    lf_puzzle *puzzle = NULL;
    lf_status status = session_load(session, session->request.operands[0], &puzzle);
    console_await_estimate(&session->console);
    if (status == LF_SOLVED)
        status = answer(session, ask(session->solver, puzzle));
    if (status == LF_UNKNOWN && session->request.estimate)
        console_note(&session->console,
                     "There is no estimate for this search, and it is not short.");
    lf_puzzle_free(puzzle);
    return status;
}

static lf_status run_count(Session *session) {
    return run_question(session, lf_count);
}

static lf_status run_census(Session *session) {
    return run_question(session, lf_census);
}

static lf_status run_goals(Session *session) {
    return run_question(session, lf_goals);
}

static lf_status run_perft(Session *session) {
    const char *digits = session->request.operands[1];
    char *end = NULL;
    unsigned long half_moves = strtoul(digits, &end, 10);
    if (end == digits || end != digits + strspn(digits, "0123456789") || *end != '\0')
        return console_fail(&session->console, "perft takes a number of half-moves, not '%s'",
                            digits);
    lf_puzzle *puzzle = NULL;
    lf_status status = session_load(session, session->request.operands[0], &puzzle);
    if (status == LF_SOLVED)
        status =
            answer(session, lf_perft(session->solver, puzzle,
                                     half_moves < UINT32_MAX ? (uint32_t)half_moves : UINT32_MAX));
    lf_puzzle_free(puzzle);
    return status;
}

lf_status gather_moves(Session *session, Buffer *moves) {
    const Request *request = &session->request;
    if (request->operand_count == 2 && strcmp(request->operands[1], "-") == 0) {
        lf_status status =
            input_lines(&session->console, &(TextStream){.path = "-", .file = stdin}, moves);
        if (status == LF_SOLVED && strlen(moves->bytes) < moves->length)
            return console_fail(&session->console,
                                "the move list holds a zero byte; save it as UTF-8 text");
        return status;
    }
    for (size_t i = 1; i < request->operand_count; i++) {
        buffer_add(moves, " ", i > 1);
        buffer_add(moves, request->operands[i], strlen(request->operands[i]));
    }
    return console_written(&session->console, !moves->failed);
}

typedef lf_result *AskOfMoves(lf_solver *solver, const lf_puzzle *puzzle, const char *moves);

static lf_status run_on_moves(Session *session, AskOfMoves *ask) {
    lf_puzzle *puzzle = NULL;
    Buffer moves = {0};
    lf_status status = session_load(session, session->request.operands[0], &puzzle);
    if (status == LF_SOLVED)
        status = gather_moves(session, &moves);
    if (status == LF_SOLVED)
        status = answer(session, ask(session->solver, puzzle, moves.bytes));
    free(moves.bytes);
    lf_puzzle_free(puzzle);
    return status;
}

static lf_result *replay(lf_solver *solver, const lf_puzzle *puzzle, const char *moves) {
    (void)solver;
    return lf_replay(puzzle, moves);
}

static lf_status run_replay(Session *session) {
    return run_on_moves(session, replay);
}

static lf_status run_hardest(Session *session) {
    return run_question(session, lf_hardest);
}

static lf_status run_dead_ends(Session *session) {
    return run_question(session, lf_dead_ends);
}

static lf_status run_scramble(Session *session) {
    if (!session->request.has_distance)
        return console_fail(&session->console, "scramble needs a distance, as in --distance 20");
    lf_puzzle *puzzle = NULL;
    lf_status status = session_load(session, session->request.operands[0], &puzzle);
    if (status == LF_SOLVED)
        status =
            answer(session, lf_scramble(session->solver, puzzle, &session->request.scrambling));
    lf_puzzle_free(puzzle);
    return status;
}

static lf_status run_hint(Session *session) {
    return run_on_moves(session, lf_advise);
}

static lf_status run_list(Session *session) {
    return console_written(&session->console, lf_write_library(&session->console.results));
}

static lf_status run_show(Session *session) {
    Console *console = &session->console;
    lf_puzzle *puzzle = NULL;
    lf_status status = session_load(session, session->request.operands[0], &puzzle);
    if (lf_puzzle_error(puzzle))
        status = console_error(console, lf_puzzle_error(puzzle));
    else if (status == LF_SOLVED)
        status = console_written(console, lf_write_puzzle(&console->results, puzzle));
    lf_puzzle_free(puzzle);
    return status;
}

const Command COMMANDS[] = {
    {"solve", "PUZZLE", "a shortest solution or a tour, or why there is none",
     "Finds a shortest solution and proves it shortest, or says why there is none.\n"
     "The numbered moves can be pasted into 'leapfrog replay'. At a limit or on\n"
     "Ctrl-C it gives the lower bound reached so far.\n",
     "  leapfrog solve four-frogs --boards\n"
     "  leapfrog solve toads-and-frogs --set n=5 --set m=4\n"
     "  leapfrog solve eight-puzzle --start \"8 6 7 / 2 5 4 / 3 . 1\"\n"
     "  leapfrog solve greyhound --all\n"
     "  leapfrog solve fifteen-puzzle --batch starts.txt --time 30\n",
     1, 1,
     READS_PUZZLE | SEARCHES | SHOWS_BOARDS | TAKES_BATCH | SOLVES | WRITES_GAMES | TAKES_LENGTHS |
         RUNS_LONG,
     run_solve},
    {"count", "PUZZLE", "the exact number of shortest solutions, or of tours",
     "Counts the shortest solutions exactly. Two ways of passing through the same\n"
     "positions are one solution, and mirror images are counted apart unless you\n"
     "give --symmetry. A count of tours says which convention it follows.\n",
     "  leapfrog count four-frogs --metric moves\n"
     "  leapfrog count toads-and-frogs --set n=1 --set m=6 --json\n",
     1, 1, READS_PUZZLE | SEARCHES | TAKES_BATCH | COUNTS | TAKES_LENGTHS | RUNS_LONG, run_count},
    {"census", "PUZZLE", "every reachable position by depth, and the farthest",
     "Counts the positions at each distance from the start, without stopping at a\n"
     "goal, and draws the farthest ones.\n",
     "  leapfrog census eight-puzzle\n"
     "  leapfrog census klotski --metric moves --memory 512M\n"
     "  leapfrog census fifteen-puzzle --estimate\n",
     1, 1, READS_PUZZLE | SEARCHES | SHOWS_BOARDS | TAKES_BATCH | COUNTS | RUNS_LONG, run_census},
    {"goals", "PUZZLE", "the positions that meet the goal, and which are in reach",
     "Lists the arrangements of the pieces that meet the goal. Each is either reached\n"
     "by some solution, or proved to be out of reach.\n",
     "  leapfrog goals prisoners\n", 1, 1, READS_PUZZLE | SEARCHES, run_goals},
    {"play", "PUZZLE", "play in the terminal, or with -o write a page that plays",
     "Shows the board and takes moves, a line at a time, in any form that 'replay'\n"
     "reads. It also takes undo, redo, hint, moves, restart, solution, help and quit.\n"
     "No search takes more than two seconds, unless you give --time. With -o it\n"
     "writes one web page that plays the puzzle offline.\n",
     "  leapfrog play toads-and-frogs\n"
     "  leapfrog play klotski -o klotski.html\n"
     "  leapfrog play --gallery -o index.html\n",
     0, 1, READS_PUZZLE | SEARCHES | WRITES_FILE | PLAYS, run_play},
    {"hint", "PUZZLE [MOVES...]", "the distance to the goal, and what each move would do",
     "Plays the moves, says how far the goal is then, and marks every legal move as\n"
     "keeping the minimum, wasting time or losing. The best comes first. For a tour,\n"
     "MOVES is the cells so far.\n",
     "  leapfrog hint toads-and-frogs 3-4\n"
     "  leapfrog hint eight-puzzle --start \"8 6 7 / 2 5 4 / 3 . 1\"\n",
     1, SIZE_MAX, READS_PUZZLE | SEARCHES, run_hint},
    {"hardest", "PUZZLE", "the starts that lie farthest from the goal",
     "Tries every arrangement of the puzzle's pieces on its board, and shows those\n"
     "that take longest to solve, with the number at each distance.\n",
     "  leapfrog hardest eight-puzzle\n"
     "  leapfrog hardest klotski\n",
     1, 1, READS_PUZZLE | SEARCHES | SHOWS_BOARDS, run_hardest},
    {"scramble", "PUZZLE", "random starts at a given --distance from the goal",
     "Draws different starts whose shortest solutions have exactly the length given.\n"
     "The same seed gives the same starts. The output is a file for --batch.\n",
     "  leapfrog scramble eight-puzzle --distance 20 --starts 5 --unique\n"
     "  leapfrog scramble fifteen-puzzle --distance 40 --seed 7\n",
     1, 1, READS_PUZZLE | SEARCHES | SCRAMBLES, run_scramble},
    {"dead-ends", "PUZZLE", "how many positions can no longer be won",
     "Counts the positions that play can reach, those from which no goal can be\n"
     "reached, and those of them that have no move.\n",
     "  leapfrog dead-ends toads-and-frogs\n", 1, 1, READS_PUZZLE | SEARCHES, run_dead_ends},
    {"perft", "PUZZLE N", "the number of chess games of each length up to N half-moves",
     "Counts the sequences of legal moves from a chess problem's position, whatever\n"
     "its goal.\n",
     "  echo 'chess start' | leapfrog perft - 6\n"
     "  leapfrog perft forsaken-king 7\n",
     2, 2, READS_PUZZLE | SEARCHES, run_perft},
    {"prove", "PUZZLE -o FILE", "a certificate of impossibility or of optimality",
     "Writes a certificate that the puzzle has no solution, or that a solution is a\n"
     "shortest one. The separate program leapfrog-verify checks it against the rules.\n"
     "The exit status is 0 when either was written. Where none of a sensible size\n"
     "exists, it says so, writes nothing, and exits with 3.\n",
     "  leapfrog prove prisoners-question -o question.json\n"
     "  leapfrog prove toads-and-frogs --set n=5 -o - |\n"
     "    leapfrog-verify toads-and-frogs - --set n=5\n"
     "  leapfrog prove four-frogs --coq -o Frogs.v\n",
     1, 1, READS_PUZZLE | SEARCHES | WRITES_FILE | PROVES, run_prove},
    {"replay", "PUZZLE MOVES...", "check a move list, and name the first illegal move",
     "Plays a move list, and says whether it is legal and ends in a goal. A move is\n"
     "from-to, a chain such as 3-7-1, or the name of the piece moved. Where that fits\n"
     "two moves, write rule:from-via-to. Commas and brackets are ignored. With - for\n"
     "MOVES, the list is read from standard input. A tour is its cells in order; a\n"
     "game of chess is in algebraic or descriptive notation, or PGN.\n",
     "  leapfrog replay toads-and-frogs --set n=1 --set m=1 1-2 3-1 2-3\n"
     "  leapfrog replay four-frogs \"a3-c2, c3-a2-c1\" --boards\n"
     "  leapfrog replay crusader-mate \"P-Q4 K-R4; Q-Q3 K-Kt5; Q-KR3 mate\" --pgn\n",
     2, SIZE_MAX, READS_PUZZLE | SHOWS_BOARDS | WRITES_GAMES, run_replay},
    {"draw", "PUZZLE [MOVES...]", "a picture in SVG: a position, a solution or a proof",
     "Draws a solution if one is found within two seconds and is short, or the reason\n"
     "why there is none, or else the start. MOVES take the place of the solver's. The\n"
     "views are start, goal, end, strip, animation, string (the graph of moves\n"
     "untangled), dot (that graph for Graphviz), census and proof.\n",
     "  leapfrog draw four-frogs -o frogs.svg\n"
     "  leapfrog draw klotski --view start -o klotski.svg\n"
     "  leapfrog draw french-solitaire --view proof -o colours.svg\n",
     1, SIZE_MAX, READS_PUZZLE | SEARCHES | WRITES_FILE | DRAWS, run_draw},
    {"test", "[PUZZLE...]", "check the expect, solution and claim lines",
     "Checks each file's expect and solution lines, and reports each claim as\n"
     "confirmed, beaten, refuted or undecided. A claim never fails the test. With no\n"
     "puzzle named, it tests the whole library.\n",
     "  leapfrog test rookery\n"
     "  leapfrog test my-puzzles/*.leap --time 60\n",
     0, SIZE_MAX, READS_PUZZLE | SEARCHES | TESTS, run_test},
    {"sweep", "PUZZLE n=1..8", "a table over parameters, and formulas that fit it",
     "Tabulates the length, solutions and positions over one or two ranges, such as\n"
     "n=1..8, n=8..1 or n=2..20:2. A polynomial or recurrence that fits, and holds for\n"
     "terms that it was not fitted to, is offered as a conjecture. Formulas in claim\n"
     "and expect lines are checked on each row. Large censuses are left out unless\n"
     "--columns asks for them. --time is for each question; Ctrl-C keeps the rows.\n",
     "  leapfrog sweep toads-and-frogs n=1..6 m=1..6\n"
     "  leapfrog sweep six-frogs n=2..9 --columns length\n"
     "  leapfrog sweep toads-and-frogs m=1..20 --set n=1 --columns solutions --bfile\n",
     2, 3, READS_PUZZLE | SEARCHES | COUNTS | TAKES_LENGTHS | SWEEPS, run_sweep},
    {"export", "PUZZLE", "a puzzle of moving pieces as PDDL, for planners",
     "Writes a PDDL domain and problem whose optimal plans are shortest solutions in\n"
     "the puzzle's metric. With -o NAME they go to NAME-domain.pddl and\n"
     "NAME-problem.pddl, and otherwise both to standard output.\n",
     "  leapfrog export eight-puzzle --to pddl -o eight\n"
     "  leapfrog export four-frogs --metric moves\n",
     1, 1, READS_PUZZLE | WRITES_FILE | EXPORTS, run_export},
    {"list", "", "the built-in puzzles",
     "Lists the built-in puzzles, each with its number in the book that it comes from.\n",
     "  leapfrog list\n", 0, 0, 0, run_list},
    {"show", "PUZZLE", "a puzzle as it was understood, as .leap text",
     "Prints a puzzle as it was understood, with its parameters worked out. The text\n"
     "is a puzzle file, and so a good start for one of your own.\n",
     "  leapfrog show klotski > mine.leap\n"
     "  leapfrog show toads-and-frogs --set n=5\n",
     1, 1, READS_PUZZLE, run_show},
    {0},
};
