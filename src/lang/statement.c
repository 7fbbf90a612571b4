/* Which statements there are, and the order in which they are read. */
#include "lang/statement.h"

#include "base/spelling.h"
#include "lang/arrange.h"
#include "lang/chess_problem.h"
#include "lang/formula.h"
#include "lang/plane.h"
#include "lang/symbols.h"
#include "lang/tour.h"
#include "lang/train.h"

#include <string.h>

/* Statements may come in any order, so they are read in phases, each after those it builds on. */
typedef enum {
    PHASE_PARAMETERS,
    PHASE_BOARD,
    PHASE_CELLS,
    PHASE_TRACKS,
    PHASE_START,
    PHASE_GROUPS,
    PHASE_RULES,
    PHASE_TERMS,
    PHASE_GOALS,
    PHASE_COUNT
} Phase;

/* What a statement makes of the indented lines below it. */
typedef enum {
    BODY_NONE,
    BODY_TEXT,     /* more of the same text */
    BODY_SHAPE,    /* a picture, beside its words */
    BODY_POSITION, /* a picture, in place of its words */
} BodyKind;

typedef struct StatementType {
    const char *keyword;
    StatementReader *read;
    Phase phase;
    BodyKind body;
    bool only_once;
    unsigned suits;    /* the kinds of puzzle that may have it */
    unsigned declares; /* the kind that it makes the puzzle, or 0 */
} StatementType;

enum {
    MOVING_KINDS = KIND_PIECES | KIND_PLANE,
    SETUP_KINDS = KIND_ARRANGE | KIND_PLACE,
    BOARD_KINDS = MOVING_KINDS | SETUP_KINDS | KIND_TRAIN | KIND_TOUR,
    ANY_KIND = BOARD_KINDS | KIND_CHESS
};

static bool read_let(Reader *reader, Syntax *syntax, const Statement *statement) {
    (void)syntax;
    return formula_declare(reader, statement);
}

static bool read_board(Reader *reader, Syntax *syntax, const Statement *statement) {
    syntax->board.is_toured = syntax->kind == KIND_TOUR;
    if (!board_read(reader, &syntax->board, statement))
        return false;
    if (syntax->board.type == &plane_board)
        syntax->kind = KIND_PLANE;
    return true;
}

static bool read_cells(Reader *reader, Syntax *syntax, const Statement *statement) {
    return graph_read_cells(reader, &syntax->board, statement);
}

static bool read_line(Reader *reader, Syntax *syntax, const Statement *statement) {
    return graph_read_track(reader, &syntax->board, statement, false);
}

static bool read_loop(Reader *reader, Syntax *syntax, const Statement *statement) {
    return graph_read_track(reader, &syntax->board, statement, true);
}

static bool is_plane(const Syntax *syntax) {
    return syntax->kind == KIND_PLANE;
}

static bool read_any_start(Reader *reader, Syntax *syntax, const Statement *statement) {
    return (is_plane(syntax) ? read_plane_start : read_start)(reader, syntax, statement);
}

static bool read_any_goal(Reader *reader, Syntax *syntax, const Statement *statement) {
    return (is_plane(syntax) ? read_plane_goal : read_goal)(reader, syntax, statement);
}

static const StatementType statement_types[] = {
    {"let", read_let, PHASE_PARAMETERS, BODY_NONE, false, ANY_KIND, 0},
    {"title", read_title, PHASE_BOARD, BODY_NONE, true, ANY_KIND, 0},
    {"source", read_source, PHASE_BOARD, BODY_NONE, true, ANY_KIND, 0},
    {"note", read_note, PHASE_BOARD, BODY_TEXT, false, ANY_KIND, 0},
    {"board", read_board, PHASE_BOARD, BODY_SHAPE, true, BOARD_KINDS, 0},
    {"blocks", read_blocks, PHASE_CELLS, BODY_NONE, true, KIND_PIECES, 0},
    {"cells", read_cells, PHASE_CELLS, BODY_NONE, false, BOARD_KINDS, 0},
    {"line", read_line, PHASE_TRACKS, BODY_NONE, false, BOARD_KINDS, 0},
    {"loop", read_loop, PHASE_TRACKS, BODY_NONE, false, BOARD_KINDS, 0},
    {"layout", read_layout, PHASE_TRACKS, BODY_POSITION, false, BOARD_KINDS & ~KIND_TRAIN, 0},
    {"army", read_army, PHASE_CELLS, BODY_NONE, true, KIND_PLANE, 0},
    {"top-left", read_corner, PHASE_CELLS, BODY_NONE, true, KIND_PLANE, 0},
    {"start", read_any_start, PHASE_START, BODY_POSITION, true, MOVING_KINDS, 0},
    {"group", read_group, PHASE_GROUPS, BODY_NONE, false, KIND_PIECES | KIND_ARRANGE, 0},
    {"cycle", read_cycle, PHASE_GROUPS, BODY_NONE, false, KIND_PIECES, 0},
    {"turns", read_turns, PHASE_GROUPS, BODY_NONE, true, KIND_PIECES, 0},
    {"wall", read_wall, PHASE_GROUPS, BODY_NONE, false, KIND_PIECES, 0},
    {"rule", read_rule, PHASE_RULES, BODY_SHAPE, false, MOVING_KINDS, 0},
    {"fix", read_fix, PHASE_RULES, BODY_NONE, false, KIND_PIECES, 0},
    {"rest", read_rest, PHASE_RULES, BODY_NONE, true, KIND_PIECES, 0},
    {"goal", read_any_goal, PHASE_GOALS, BODY_POSITION, false, MOVING_KINDS | KIND_ARRANGE, 0},
    {"and", read_and, PHASE_GOALS, BODY_POSITION, false, KIND_PIECES | KIND_ARRANGE, 0},
    {"forbid", read_forbid, PHASE_GOALS, BODY_POSITION, false, KIND_PIECES, 0},
    {"metric", read_metric, PHASE_GOALS, BODY_NONE, true, MOVING_KINDS | KIND_TRAIN, 0},
    {"expect", read_expect, PHASE_GOALS, BODY_NONE, false, ANY_KIND, 0},
    {"claim", read_claim, PHASE_GOALS, BODY_NONE, false, ANY_KIND, 0},
    {"slow", read_slow, PHASE_GOALS, BODY_NONE, false, ANY_KIND, 0},
    {"solution", read_solution, PHASE_GOALS, BODY_TEXT, false, ANY_KIND, 0},
    {"solutions", read_solutions, PHASE_GOALS, BODY_NONE, true, KIND_PIECES, 0},
    {"arrange", read_arrange, PHASE_START, BODY_NONE, true, KIND_ARRANGE, KIND_ARRANGE},
    {"apart", read_apart, PHASE_RULES, BODY_NONE, false, KIND_ARRANGE, 0},
    {"place", read_place, PHASE_START, BODY_SHAPE, false, KIND_PLACE, KIND_PLACE},
    {"cover", read_cover, PHASE_RULES, BODY_NONE, true, KIND_PLACE, 0},
    {"regions", read_regions, PHASE_START, BODY_POSITION, false, KIND_PIECES | KIND_TOUR, 0},
    {"region", read_region, PHASE_GROUPS, BODY_NONE, false, KIND_PIECES | KIND_TOUR, 0},
    {"tour", read_tour, PHASE_RULES, BODY_NONE, false, KIND_TOUR, KIND_TOUR},
    {"route", read_route, PHASE_RULES, BODY_NONE, true, KIND_TOUR, KIND_TOUR},
    {"longest", read_longest, PHASE_TERMS, BODY_NONE, true, KIND_TOUR, 0},
    {"straight", read_straight, PHASE_TERMS, BODY_NONE, true, KIND_TOUR, 0},
    {"uncrossed", read_uncrossed, PHASE_TERMS, BODY_NONE, true, KIND_TOUR, 0},
    {"congruent", read_congruent, PHASE_TERMS, BODY_NONE, true, KIND_TOUR, 0},
    {"symmetric", read_symmetric, PHASE_TERMS, BODY_NONE, false, KIND_TOUR, 0},
    {"finish", read_finish, PHASE_TERMS, BODY_NONE, false, KIND_TOUR, 0},
    {"visit", read_visit, PHASE_GOALS, BODY_NONE, false, KIND_TOUR, 0},
    {"engine", read_train_statement, PHASE_START, BODY_NONE, false, KIND_TRAIN, KIND_TRAIN},
    {"endless", read_train_statement, PHASE_START, BODY_NONE, false, KIND_TRAIN, 0},
    {"admit", read_train_statement, PHASE_START, BODY_NONE, false, KIND_TRAIN, 0},
    {"chess", read_chess, PHASE_START, BODY_SHAPE, true, KIND_CHESS, KIND_CHESS},
};

/* In a chess problem, these take the place of the rows above. */
static const StatementType chess_types[] = {
    {"goal", read_chess_goal, PHASE_GOALS, BODY_SHAPE, false, KIND_CHESS, 0},
    {"and", read_chess_and, PHASE_GOALS, BODY_SHAPE, false, KIND_CHESS, 0},
    {"solution", read_chess_solution, PHASE_GOALS, BODY_TEXT, false, KIND_CHESS, 0},
};

/* And these in a train puzzle. */
static const StatementType train_types[] = {
    {"start", read_train_statement, PHASE_START, BODY_POSITION, true, KIND_TRAIN, 0},
    {"goal", read_train_statement, PHASE_GOALS, BODY_POSITION, false, KIND_TRAIN, 0},
    {"and", read_train_statement, PHASE_GOALS, BODY_POSITION, false, KIND_TRAIN, 0},
};

static const StatementType *find_type(Span keyword) {
    for (size_t i = 0; i < LENGTH_OF(statement_types); i++)
        if (span_is(keyword, statement_types[i].keyword))
            return &statement_types[i];
    return NULL;
}

bool statement_is_keyword(const char *word) {
    Line line = {.text = word, .length = (uint32_t)strlen(word)};
    return find_type(span_of_line(&line)) != NULL;
}

static const StatementType *type_within(PuzzleKind kind, Span keyword) {
    for (size_t i = 0; kind == KIND_CHESS && i < LENGTH_OF(chess_types); i++)
        if (span_is(keyword, chess_types[i].keyword))
            return &chess_types[i];
    for (size_t i = 0; kind == KIND_TRAIN && i < LENGTH_OF(train_types); i++)
        if (span_is(keyword, train_types[i].keyword))
            return &train_types[i];
    return find_type(keyword);
}

static bool refuse_keyword(Reader *reader, const Statement *statement, bool may_be_a_row) {
    Word word;
    if (!word_make(reader, statement->keyword, &word))
        return false;
    Guess guess = {.word = word.text};
    for (size_t i = 0; i < LENGTH_OF(statement_types); i++)
        guess_offer(&guess, statement_types[i].keyword);
    return FAIL(reader, word.span, "unknown statement '%.*s'%s", SPAN_ARGUMENTS(word.span),
                reader_suggest(reader, guess.nearest,
                               may_be_a_row ? "; the rows of a picture must be indented"
                                            : "; a line begins with a keyword such as board, "
                                              "start, goal or rule"));
}

static bool refuse_indented(Reader *reader, const StatementType *type, const Line *line) {
    Span text = span_trim(span_of_line(line));
    Span rest = text;
    Span first = span_take_word(&rest);
    if (line->begins_with_keyword)
        return FAIL(reader, first,
                    "'%.*s' is indented, so it would be a picture for the '%s' above it; begin it "
                    "at the left margin",
                    SPAN_ARGUMENTS(first), type->keyword);
    if (type->body == BODY_POSITION)
        return FAIL(reader, text,
                    "'%s' has both a word list and a picture; keep all its words on its own line, "
                    "or all below it",
                    type->keyword);
    return FAIL(reader, text, "this line is indented, but the '%s' above it takes no picture",
                type->keyword);
}

/* A sentence may well go on with "and", "army" or "tour", and a cell may be called "finish". */
static bool may_go_on_with(const StatementType *type, Span keyword) {
    return find_type(keyword)->suits == KIND_TOUR || find_type(keyword)->suits == KIND_TRAIN ||
           span_is(keyword, "region") || span_is(keyword, "regions") ||
           !(find_type(keyword)->suits & ~(unsigned)SETUP_KINDS) ||
           (type->read == read_note &&
            (span_is(keyword, "and") || span_is(keyword, "army") || span_is(keyword, "chess")));
}

/* These are likelier to be a piece in a picture, or a word of a note, than an indented statement.
 */
static bool is_everyday_word(Span word) {
    return span_is(word, "wall") || span_is(word, "turns") || span_is(word, "cycle") ||
           span_is(word, "forbid") || span_is(word, "layout");
}

/* Leaves a body only where the statement takes one. Elsewhere an indented comment is a comment. */
static bool check_body(Reader *reader, const StatementType *type, Statement *statement) {
    bool has_picture =
        type->body == BODY_SHAPE || (type->body == BODY_POSITION && statement->rest.length == 0);
    bool is_rule = type->read == read_rule;
    for (uint32_t at = 1; is_rule && at < statement->rest.length; at++)
        has_picture = has_picture && strncmp(span_text(statement->rest) + at - 1, "->", 2) != 0;
    bool only_comments = true;
    for (uint32_t i = 0; i < statement->body_count; i++) {
        Line *line = &statement->body[i];
        Span text = span_trim(span_of_line(line));
        Span rest = text;
        Span first = span_take_word(&rest);
        line->begins_with_keyword = find_type(first) != NULL && !is_everyday_word(first);
        bool may_be_cells = type->body == BODY_POSITION || (type->body == BODY_SHAPE && !is_rule);
        if (*span_text(text) == '#' &&
            (text.offset == 0 || !may_be_cells || !comment_looks_like_cells(text)))
            continue;
        only_comments = false;
        bool is_text =
            type->body == BODY_TEXT && (!line->begins_with_keyword || may_go_on_with(type, first));
        if (type->body == BODY_SHAPE && line->begins_with_keyword)
            return refuse_indented(reader, type, line);
        if (!has_picture && !is_text)
            return refuse_indented(reader, type, line);
    }
    if (only_comments && statement->rest.length > 0)
        statement->body_count = 0;
    return true;
}

static bool classify(Reader *reader, PuzzleKind kind, const Statements *statements,
                     const StatementType **types) {
    uint32_t first_line[LENGTH_OF(statement_types)] = {0};
    for (uint32_t i = 0; i < statements->count; i++) {
        Statement *statement = &statements->at[i];
        const StatementType *type = types[i] = type_within(kind, statement->keyword);
        if (!type)
            return refuse_keyword(
                reader, statement,
                i > 0 &&
                    (types[i - 1]->body == BODY_POSITION || types[i - 1]->read == read_chess) &&
                    statement[-1].rest.length == 0);
        if (kind == KIND_CHESS && !(type->suits & kind))
            return FAIL(
                reader, statement->keyword, "'%s' does not suit a chess problem, %s", type->keyword,
                type->read == read_metric ? "which counts half-moves"
                                          : "whose board, start and rules come with 'chess'");
        uint32_t *earlier = &first_line[find_type(statement->keyword) - statement_types];
        if (type->only_once && *earlier > 0)
            return FAIL(reader, statement->keyword,
                        "a puzzle has only one '%s', and it is already given on line %u",
                        type->keyword, *earlier);
        *earlier = statement->keyword.line->number;
        if (!check_body(reader, type, statement))
            return false;
    }
    return true;
}

/* For an error about something that the text lacks: the place where it could be added. */
static Span end_of_text(const Statements *statements) {
    const Statement *last = &statements->at[statements->count - 1];
    return span_end(span_of_line(last->body_count > 0 ? &last->body[last->body_count - 1]
                                                      : last->keyword.line));
}

/* Of two, the later in PuzzleKind wins. */
static PuzzleKind declared_kind(const Statements *statements) {
    unsigned kind = KIND_PIECES;
    for (uint32_t i = 0; i < statements->count; i++) {
        const StatementType *type = find_type(statements->at[i].keyword);
        if (type)
            kind = MAX(kind, type->declares);
    }
    return (PuzzleKind)kind;
}

static bool check_suits(Reader *reader, PuzzleKind kind, const StatementType *type, Span keyword) {
    if (type->suits & kind)
        return true;
    if (kind == KIND_TRAIN)
        return FAIL(reader, keyword, "'%s' does not suit a train puzzle", type->keyword);
    if (type->suits == KIND_TRAIN)
        return FAIL(reader, keyword, "'%s' needs a train, as in 'engine E heading east'",
                    type->keyword);
    if (type->suits == KIND_PLANE)
        return FAIL(reader, keyword, "'%s' needs 'board plane'", type->keyword);
    if (kind & SETUP_KINDS)
        return FAIL(reader, keyword, "'%s' does not go with '%s'", type->keyword,
                    kind == KIND_PLACE ? "place" : "arrange");
    if (!type->declares && !(type->suits & ~(unsigned)SETUP_KINDS))
        return FAIL(reader, keyword, "'%s' needs %s", type->keyword,
                    type->suits == KIND_PLACE ? "shapes, as in 'place any rectangle 1x2'"
                                              : "pieces to arrange, as in 'arrange Q*8'");
    if (type->suits == KIND_TOUR)
        return FAIL(reader, keyword, "'%s' needs a tour or a route, as in 'tour open knight'",
                    type->keyword);
    if (kind == KIND_TOUR)
        return FAIL(reader, keyword,
                    "'%s' is for puzzles of moving pieces, and a tour or a route has none%s",
                    type->keyword,
                    type->body == BODY_POSITION
                        ? "; say where it goes with 'visit a1 first' or 'visit h8 last'"
                        : "");
    return FAIL(reader, keyword,
                "'%s' is not supported on a plane, where men of one kind send one man to a "
                "cell or a row; use a grid of a fixed size",
                type->keyword);
}

static bool finish_tour_phase(Reader *reader, Syntax *syntax, Phase phase, Span end) {
    if (phase == PHASE_TRACKS)
        return regions_begin(reader, syntax, end);
    return phase != PHASE_RULES || tour_make_links(reader, syntax);
}

static bool finish_moving_phase(Reader *reader, Syntax *syntax, Phase phase, Span end) {
    if (phase == PHASE_START && !reader->input->start && syntax->start.count == 0 &&
        !syntax->plane.piece)
        return FAIL(reader, end, "the puzzle has no start; add one, as in '%s'",
                    is_plane(syntax) ? "army o on rows <= 0" : "start A B .");
    if (phase == PHASE_START && reader->input->start) {
        Statement option;
        return source_start_option(reader, &option) && read_any_start(reader, syntax, &option);
    }
    if (phase == PHASE_GOALS && syntax->rules.count == 0)
        return FAIL(reader, end,
                    "the puzzle has no rule; add one, as in 'rule slide: any . -> . any'");
    return true;
}

static bool finish_phase(Reader *reader, Syntax *syntax, Phase phase, Span end) {
    const Board *board = &syntax->board;
    if (phase == PHASE_PARAMETERS)
        return formula_check_settings(reader);
    if (phase == PHASE_CELLS && board->type == &graph_board && board->sites.count == 0)
        return FAIL(reader, board->span, "a graph needs a list of cells, as in 'cells 1..10'");
    if (syntax->kind & SETUP_KINDS)
        return true;
    if (syntax->kind == KIND_CHESS || syntax->kind == KIND_TRAIN)
        return true;
    return (syntax->kind == KIND_TOUR ? finish_tour_phase : finish_moving_phase)(reader, syntax,
                                                                                 phase, end);
}

/* puzzle = statement+ */
bool syntax_read(Reader *reader, Syntax *syntax) {
    Statements statements = {0};
    if (!source_statements(reader, &statements))
        return false;
    if (statements.count == 0)
        return FAIL(reader, NOWHERE, "the puzzle is empty; it needs at least a start and a rule");
    const StatementType **types = ARENA_NEW(reader->arena, const StatementType *, statements.count);
    syntax->board.type = &grid_board;
    syntax->kind = declared_kind(&statements);
    if (!types || !classify(reader, syntax->kind, &statements, types) ||
        !symbols_begin(reader, syntax))
        return false;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        for (uint32_t i = 0; i < statements.count; i++)
            if (types[i]->phase == phase && !types[i]->read(reader, syntax, &statements.at[i]))
                return false;
        /* The board has the last word on what kind of puzzle it is. */
        for (uint32_t i = 0; phase == PHASE_BOARD && i < statements.count; i++)
            if (!check_suits(reader, syntax->kind, types[i], statements.at[i].keyword))
                return false;
        if (!finish_phase(reader, syntax, phase, end_of_text(&statements)))
            return false;
    }
    return symbols_finish(reader, syntax);
}
