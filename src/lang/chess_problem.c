/* The start of a chess problem, its games, and the checks that need the whole text. */
#include "lang/chess_problem.h"

/* chess = "chess" (FEN | "start" | [side] picture) */
bool read_chess(Reader *reader, Syntax *syntax, const Statement *statement) {
    ChessSyntax *chess = syntax->chess = ARENA_NEW(reader->arena, ChessSyntax, 1);
    if (!chess || !grid_make_sites(reader, &syntax->board, 8, 8, statement->keyword) ||
        !board_settle(reader, &syntax->board, NULL, statement->keyword))
        return false;
    bool is_bare = statement->rest.length == 0 && statement->body_count == 0;
    if (!(is_bare && reader->input->start) &&
        !diagram_read(reader, statement, statement->rest, &chess->start))
        return false;
    Statement option;
    return !reader->input->start || (source_start_option(reader, &option) &&
                                     diagram_read(reader, &option, option.rest, &chess->start));
}

/* A `#` is a mate's sign where it ends a word, and mere text in the braces of a PGN comment. */
static Span moves_of(Span line, bool *in_braces) {
    line = span_trim(line);
    const char *text = span_text(line);
    uint32_t end = 0;
    for (; end < line.length; end++) {
        if (text[end] == '{' || text[end] == '}')
            *in_braces = text[end] == '{';
        if (text[end] == '#' && (end == 0 || (is_blank(text[end - 1]) && !*in_braces)))
            break;
    }
    return span_trim(span_part(line, 0, end));
}

/* solution = "solution" game
 * Its lines are kept apart, since a comment in PGN may end with one. */
bool read_chess_solution(Reader *reader, Syntax *syntax, const Statement *statement) {
    Span first = span_from(span_of_line(statement->keyword.line), statement->keyword.length);
    Text text = {.arena = reader->arena};
    bool in_braces = false;
    for (uint32_t i = 0; i <= statement->body_count; i++) {
        Span moves = moves_of(i == 0 ? first : span_of_line(&statement->body[i - 1]), &in_braces);
        if (moves.length > 0)
            text_format(&text, "%s%.*s", text.length > 0 ? "\n" : "", (int)moves.length,
                        span_text(moves));
    }
    if (text.length == 0)
        return FAIL(reader, span_end(statement->rest),
                    "expected moves, as in 'solution 1. e4 e5 2. Nf3'");
    Assertion assertion = {.kind = ASSERT_SOLUTION,
                           .text = text_string(&text),
                           .place = span_place(statement->keyword)};
    return assertion.text && LIST_ADD(reader->arena, syntax->assertions, assertion);
}

static bool settle_start(Reader *reader, ChessSyntax *chess) {
    Chess *model = &chess->model;
    /* In a helpmate it is Black who is mated, unless the text says otherwise. */
    bool black_begins =
        model->play == PLAY_HELP && model->plies % 2 == 0 && !chess->start.is_opening;
    if (chess->start.to_move == EITHER_SIDE)
        chess->start.to_move = black_begins ? BLACK : WHITE;
    return diagram_settle(reader, &chess->start, &model->start);
}

static bool has_king(const ChessPosition *position, unsigned side) {
    return position->kinds[KING] & (side == EITHER_SIDE ? UINT64_MAX : position->sides[side]);
}

static bool check_mated_king(Reader *reader, const ChessPosition *start, unsigned side, Span span) {
    if (has_king(start, side))
        return true;
    if (side == EITHER_SIDE)
        return FAIL(reader, span, "neither side has a king, so there can be no mate");
    return FAIL(reader, span, "%s has no king, and so cannot be mated", chess_side_name(side));
}

/* A king is never taken, and no pawn becomes one. */
static bool check_kings_last(Reader *reader, const ChessPosition *start,
                             const ChessGoalSyntax *goal, Side side) {
    Value king = chess_value(side, KING);
    bool has_room = false;
    for (unsigned square = 0; square < SQUARES; square++) {
        has_room = has_room || goal->target.accepts[square] & bit_at(king);
        if (chess_sole_value(&goal->target, square) == king && !has_king(start, side))
            return FAIL(reader, goal->places[square], "%s has a king here, but none at the start",
                        chess_side_name(side));
    }
    return has_room || !has_king(start, side) ||
           FAIL(reader, goal->span, "the goal lacks %s's king, which can never be taken",
                chess_side_name(side));
}

static bool check_goal(Reader *reader, const ChessPosition *start, const ChessGoalSyntax *goal) {
    const ChessTarget *target = &goal->target;
    Diagram diagram = {.span = goal->span, .to_move = target->to_move};
    for (unsigned square = 0; square < SQUARES; square++) {
        diagram.values[square] = chess_sole_value(target, square);
        diagram.places[square] = goal->places[square];
    }
    unsigned mated = target->to_move;
    if (target->mate_in > 0 && mated != EITHER_SIDE)
        mated = !mated;
    return diagram_check(reader, &diagram) && check_kings_last(reader, start, goal, WHITE) &&
           check_kings_last(reader, start, goal, BLACK) &&
           ((target->end != END_MATE && target->mate_in == 0) ||
            check_mated_king(reader, start, mated, goal->mate_span));
}

static bool settle_targets(Reader *reader, ChessSyntax *chess) {
    Chess *model = &chess->model;
    ChessTarget *targets = ARENA_NEW(reader->arena, ChessTarget, chess->goals.count);
    model->plies = chess->goals.at[0].plies;
    for (uint32_t i = 0; targets && i < chess->goals.count; i++) {
        const ChessGoalSyntax *goal = &chess->goals.at[i];
        if (goal->plies != model->plies)
            return FAIL(reader, goal->span,
                        "either every goal has the same 'and half-moves', or none has");
        if (!check_goal(reader, &model->start, goal))
            return false;
        targets[i] = goal->target;
        targets[i].count_count = goal->counts.count;
        targets[i].counts = goal->counts.at;
    }
    model->target_count = chess->goals.count;
    model->targets = targets;
    return targets != NULL;
}

/* What a drawing of the board needs. */
static bool fill_puzzle(Arena *arena, const ChessSyntax *chess, Puzzle *puzzle) {
    ValueInfo *values = ARENA_NEW(arena, ValueInfo, CHESS_VALUES);
    Value *start = ARENA_NEW(arena, Value, SQUARES);
    const char **names = ARENA_NEW(arena, const char *, SQUARES);
    if (!values || !start || !names)
        return false;
    for (unsigned value = 0; value < CHESS_VALUES; value++)
        values[value] = (ValueInfo){arena_string(arena, &FEN_LETTERS[value], 1), (Value)value};
    for (unsigned square = 0; square < SQUARES; square++) {
        Cell cell = cell_of_square((Square)square);
        start[cell] = chess->start.values[square];
        names[cell] = values[start[cell]].name;
    }
    puzzle->chess = &chess->model;
    puzzle->value_count = CHESS_VALUES;
    puzzle->set_words = 1;
    puzzle->values = values;
    puzzle->start = start;
    puzzle->start_names = names;
    return !arena->failed;
}

bool chess_problem_finish(Reader *reader, Syntax *syntax) {
    ChessSyntax *chess = syntax->chess;
    const Chess *model = &chess->model;
    if (reader->input->metric != LF_METRIC_DEFAULT)
        return FAIL(reader, NOWHERE, "a chess problem takes no metric: it counts half-moves");
    if (!settle_start(reader, chess))
        return false;
    if (model->end == END_MATE &&
        !check_mated_king(reader, &model->start, (model->start.to_move + model->plies) % 2,
                          chess->stipulation))
        return false;
    return (model->play != PLAY_GAME || settle_targets(reader, chess)) &&
           fill_puzzle(reader->arena, chess, &syntax->puzzle);
}
