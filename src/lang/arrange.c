/* The `arrange` and `apart` statements. */
#include "lang/arrange.h"

#include "base/spelling.h"
#include "lang/ground.h"
#include "lang/slips.h"
#include "lang/symbols.h"
#include "lang/values.h"

bool setup_begin(Reader *reader, Syntax *syntax, const Statement *statement) {
    if (syntax->setup)
        return true;
    Board *board = &syntax->board;
    if (board->sites.count == 0)
        return FAIL(reader, statement->keyword,
                    "'%.*s' needs a board of a known size, as in 'board grid 8x8'",
                    SPAN_ARGUMENTS(statement->keyword));
    syntax->setup = ARENA_NEW(reader->arena, SetupSyntax, 1);
    if (!syntax->setup)
        return false;
    syntax->setup->span = statement->keyword;
    return board->cells || board_settle(reader, board, NULL, board->span);
}

/* arrange = "arrange" list
 * The pieces stand in for a start, in the first cells. */
bool read_arrange(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!setup_begin(reader, syntax, statement) || !words_split(reader, statement->rest, &words) ||
        !words_expand(reader, words, &words))
        return false;
    uint32_t cells = syntax->board.cell_count;
    if (statement->rest.length == 0)
        return FAIL(reader, words.span, "expected the pieces, as in 'arrange K Q*2'");
    if (words.count > cells)
        return FAIL(reader, words.span, "there are %u pieces, but the board has only %u cell%s",
                    words.count, cells, plural_s(cells));
    Terms *pieces = &syntax->setup->pieces;
    Term *start = ARENA_NEW(reader->arena, Term, cells);
    if (!start || !symbols_resolve(reader, syntax, words, pieces))
        return false;
    for (Cell cell = 0; cell < cells; cell++) {
        bool is_piece = cell < pieces->count;
        start[cell] = is_piece ? pieces->at[cell] : (Term){syntax->symbols.at[ID_EMPTY], NOWHERE};
        if (is_piece && start[cell].symbol->kind != SYMBOL_PIECE)
            return FAIL(reader, start[cell].span,
                        "'arrange' lists pieces, and '%s' is not one; the other cells stay empty",
                        start[cell].symbol->name);
        start[cell].symbol->in_a_start = true;
    }
    syntax->start = syntax->file_start = (Terms){start, cells};
    return true;
}

/* apart = "apart" ["along"] [directions ":"] subject [subject] */
bool read_apart(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    ApartSyntax apart = {.along = words.count > 0 && word_is(words.at, "along"),
                         .span = statement->keyword};
    uint32_t colon = words_find(words, ":");
    bool has_colon = colon < words.count;
    Words ways = words_part(words, apart.along, has_colon ? colon : apart.along);
    Words subjects = words_from(words, has_colon ? colon + 1 : apart.along);
    if (subjects.count == 0 || subjects.count > 2 || (!has_colon && is_direction_word(subjects.at)))
        return FAIL(reader, words.span,
                    "expected directions, ':' and one or two pieces or groups, as in 'apart "
                    "knight: N' or 'apart along diagonal: white black'");
    if (apart.along && syntax->board.type == &cube_board)
        return FAIL(reader, words.at[0].span, "a cube has single steps, and no lines to go along");
    return directions_read(reader, &syntax->board, ways, &apart.directions) &&
           symbols_resolve(reader, syntax, subjects, &apart.terms) &&
           LIST_ADD(reader->arena, syntax->setup->aparts, apart);
}

static ValueSet subject_values(Reader *reader, const Syntax *syntax, const Term *term) {
    if (term->symbol->id < ID_ANY || term->symbol->appears)
        return values_of(reader, syntax, term->symbol, ALL_VALUES);
    Guess guess = {.word = term->symbol->name};
    for (uint32_t id = ID_ANY; id < syntax->symbols.count; id++)
        if (syntax->symbols.at[id]->appears)
            guess_offer(&guess, syntax->symbols.at[id]->name);
    reader_error(reader, term->span, "'%s' is not among the pieces to arrange%s", guess.word,
                 reader_suggest(reader, guess.nearest, ""));
    return NULL;
}

/* `run` has room for one cell more than the board has. */
static bool lay_pairs(Reader *reader, const Board *board, const ApartSyntax *apart, Cell *run,
                      Separation *separation) {
    LIST_OF(Cell) pairs = {0};
    uint32_t longest = apart->along ? board->cell_count : 2;
    for (uint32_t number = 0; number < board->type->run_count(board); number++) {
        for (uint32_t i = 0; i < apart->directions.steps.count; i++) {
            Step step = apart->directions.steps.at[i];
            uint32_t direction = 0;
            for (uint32_t length = 2; length <= longest; length++) {
                if (!reader_charge(reader, apart->span, length))
                    return false;
                if (!board->type->run(board, number, step, length, run, &direction))
                    break;
                if (!LIST_ADD(reader->arena, pairs, run[0]) ||
                    !LIST_ADD(reader->arena, pairs, run[length - 1]))
                    return false;
            }
        }
    }
    separation->pairs = pairs.at;
    separation->pair_count = pairs.count / 2;
    return true;
}

static bool ground_aparts(Reader *reader, Syntax *syntax) {
    SetupSyntax *setup = syntax->setup;
    Separation *separations = ARENA_NEW(reader->arena, Separation, setup->aparts.count);
    Cell *run = ARENA_NEW(reader->arena, Cell, syntax->board.cell_count + 1);
    if (!separations || !run)
        return false;
    for (uint32_t i = 0; i < setup->aparts.count; i++) {
        const ApartSyntax *apart = &setup->aparts.at[i];
        for (uint32_t side = 0; side < 2; side++) {
            const Term *term = &apart->terms.at[MIN(side, apart->terms.count - 1)];
            separations[i].sets[side] = subject_values(reader, syntax, term);
            if (!separations[i].sets[side])
                return false;
        }
        if (!lay_pairs(reader, &syntax->board, apart, run, &separations[i]))
            return false;
    }
    setup->model.separations = separations;
    setup->model.separation_count = setup->aparts.count;
    return true;
}

bool setup_finish(Reader *reader, Syntax *syntax) {
    Span span = syntax->setup->span;
    if (reader->input->start || syntax->puzzle.metric != LF_METRIC_MOVES)
        return FAIL(reader, span, "nothing moves under '%.*s', so it takes no %s",
                    SPAN_ARGUMENTS(span), reader->input->start ? "start" : "metric");
    syntax->puzzle.setup = &syntax->setup->model;
    if (syntax->kind == KIND_PLACE)
        return setup_finish_shapes(reader, syntax);
    return slips_check(reader, syntax) && values_assign(reader, syntax) &&
           ground_goals(reader, syntax) && ground_goal_tallies(reader, syntax) &&
           ground_aparts(reader, syntax);
}
