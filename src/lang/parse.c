/* The stages from text to a puzzle, in order. */
#include "lang/parse.h"

#include "lang/arrange.h"
#include "lang/chess_problem.h"
#include "lang/fittings.h"
#include "lang/ground.h"
#include "lang/plane.h"
#include "lang/sketch.h"
#include "lang/slips.h"
#include "lang/tour.h"
#include "lang/train.h"
#include "lang/values.h"

static void begin_puzzle(Syntax *syntax, lf_metric metric) {
    Puzzle *puzzle = &syntax->puzzle;
    puzzle->board = syntax->board.type->kind;
    puzzle->cell_count = syntax->board.cell_count;
    puzzle->columns = syntax->board.columns;
    puzzle->rows = syntax->board.rows;
    puzzle->cells = syntax->board.cells;
    puzzle->assertion_count = syntax->assertions.count;
    puzzle->assertions = syntax->assertions.at;
    if (metric != LF_METRIC_DEFAULT)
        puzzle->metric = metric;
    if (puzzle->metric == LF_METRIC_DEFAULT)
        puzzle->metric = LF_METRIC_MOVES;
}

static bool build_puzzle(Reader *reader, Syntax *syntax) {
    begin_puzzle(syntax, reader->input->metric);
    if (syntax->kind == KIND_TRAIN)
        return train_finish(reader, syntax);
    if (syntax->puzzle.metric == LF_METRIC_REVERSALS)
        return FAIL(reader, NOWHERE, "only a train puzzle, with an 'engine', has reversals");
    if (syntax->kind == KIND_CHESS)
        return chess_problem_finish(reader, syntax);
    if (syntax->kind == KIND_TOUR)
        return tour_finish(reader, syntax);
    if (syntax->setup)
        return setup_finish(reader, syntax);
    if (syntax->kind == KIND_PLANE)
        return plane_finish(reader, syntax);
    return slips_check(reader, syntax) && values_assign(reader, syntax) &&
           fittings_finish(reader, syntax) && ground_rules(reader, syntax) &&
           ground_bans(reader, syntax) && ground_goals(reader, syntax) &&
           ground_goal_tallies(reader, syntax);
}

Parsed parse_puzzle(Arena *arena, const ParseInput *input) {
    bool failed_before = arena->failed;
    arena->failed = false;
    Reader reader = {.arena = arena, .input = input};
    Syntax *syntax = ARENA_NEW(arena, Syntax, 1);
    bool read = syntax && syntax_read(&reader, syntax) && build_puzzle(&reader, syntax) &&
                sketch_finish(&reader, syntax);
    if (arena->failed)
        return (Parsed){.error.message = "there is not enough memory to read the puzzle",
                        .out_of_memory = true};
    arena->failed = failed_before;
    Parsed parsed = {.error = reader.error,
                     .warning_count = reader.warnings.count,
                     .warnings = reader.warnings.at};
    if (read) {
        parsed.puzzle = &syntax->puzzle;
        parsed.syntax = syntax;
        parsed.parameter_count = reader.parameters.count;
        parsed.parameters = reader.parameters.at;
    }
    return parsed;
}
