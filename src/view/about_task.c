/* A puzzle's goal in a sentence or two. Long lists are cut short: `show` has them whole. */
#include "view/about.h"

#include "lang/syntax.h"
#include "model/chess.h"
#include "model/train.h"
#include "view/phrases.h"

#include <inttypes.h>

enum { MOST_WORDS = 64, MOST_LISTED = 10, MOST_CLAUSES = 8 };

/* What comes before item `i` in "a, b and c". */
static const char *joint(uint32_t i, uint32_t count, const char *last) {
    return i == 0 ? "" : i + 1 == count ? last : ", ";
}

static void add_cells(Text *text, const Puzzle *puzzle, const Cell *cells, uint32_t count,
                      const char *last) {
    uint32_t shown = count > MOST_LISTED ? MOST_LISTED / 2 : count;
    for (uint32_t i = 0; i < shown; i++)
        text_format(text, "%s%s", joint(i, count, last), puzzle->cells[cells[i]].name);
    if (shown < count)
        text_format(text, "%s%u more cells", last, count - shown);
}

static void add_terms(Text *text, Terms terms) {
    for (uint32_t i = 0; i < MIN(terms.count, MOST_WORDS); i++)
        text_format(text, "%s%s", i > 0 ? " " : "", terms.at[i].symbol->name);
    text_add(text, terms.count > MOST_WORDS ? " and so on" : "");
}

static void add_position(Text *text, const Board *board, Terms position) {
    if (board->sites.count > MOST_WORDS) {
        text_add(text, "the pieces as the goal shows them");
        return;
    }
    text_add(text, "the pieces as in [");
    for (uint32_t site = 0; site < board->sites.count; site++) {
        Cell cell = board->cell_of_site[site];
        bool begins_row = site > 0 && board->sites.at[site].row != board->sites.at[site - 1].row;
        text_add(text, begins_row ? " / " : site > 0 ? " " : "");
        text_add(text, cell == NO_CELL ? "-" : position.at[cell].symbol->name);
    }
    text_add(text, "]");
}

static void add_placing(Text *text, const Puzzle *puzzle, const ConditionSyntax *condition) {
    const Symbol *symbol = condition->terms.at[0].symbol;
    text_format(text, "%s on ",
                symbol->id == ID_EMPTY ? "nothing"
                : symbol->id == ID_ANY ? "a piece"
                                       : symbol->name);
    add_cells(text, puzzle, condition->cells, condition->cell_count,
              condition->form == FORM_ON_ANY ? " or " : " and ");
}

static void add_condition(Text *text, const Syntax *syntax, const ConditionSyntax *condition) {
    switch (condition->form) {
    case FORM_POSITION:
        add_position(text, &syntax->board, condition->terms);
        break;
    case FORM_ON_ALL:
    case FORM_ON_ANY:
        add_placing(text, &syntax->puzzle, condition);
        break;
    case FORM_COUNT:
        text_format(text, "%s %u of ",
                    *condition->relation == '<'   ? "at most"
                    : *condition->relation == '>' ? "at least"
                                                  : "exactly",
                    condition->number);
        add_terms(text, condition->terms);
        text_add(text, " on the board");
        break;
    case FORM_DISTINCT:
        text_add(text, "different pieces on ");
        add_cells(text, &syntax->puzzle, condition->cells, condition->cell_count, " and ");
        break;
    case FORM_AROUND:
        add_terms(text, condition->terms);
        text_add(text, " in order round ");
        add_cells(text, &syntax->puzzle, condition->cells, condition->cell_count, " and ");
        break;
    case FORM_CHAIN:
        add_terms(text, condition->terms);
        text_add(text, " in a chain, each one");
        for (uint32_t i = 0; i < condition->directions.words.count; i++)
            text_format(text, "%s %s", i > 0 ? " or" : "", condition->directions.words.at[i]);
        text_add(text, " step from the last");
        break;
    case FORM_TALLY:
    case FORM_TURN:
        text_format(text, "'%s'", condition->text);
        break;
    }
}

/* What comes before a clause of the goal. */
static const char *clause_joint(uint32_t i, bool begins_goal) {
    return i == 0 ? "Finish with " : begins_goal ? "; or else with " : ", and ";
}

static void add_moving_task(Text *text, const Syntax *syntax) {
    uint32_t count = syntax->conditions.count;
    for (uint32_t i = 0; i < MIN(count, MOST_CLAUSES); i++) {
        text_add(text, clause_joint(i, syntax->conditions.at[i].begins_goal));
        add_condition(text, syntax, &syntax->conditions.at[i]);
    }
    text_add(text, count > MOST_CLAUSES ? ", and so on." : ".");
    if (syntax->puzzle.rest == REST_MOST)
        text_add(text, " Leave as many pieces unmoved as can be.");
    else if (syntax->puzzle.rest > 0)
        text_format(text, " At least %u of the pieces must never move.", syntax->puzzle.rest);
}

static void add_army_task(Text *text, const Plane *plane) {
    if (plane->is_chosen)
        text_format(text, "Place men on row %" PRId32 " or below. ", plane->front);
    text_add(text, "Send a man to ");
    for (uint32_t i = 0; i < plane->target_count; i++) {
        Point cell = plane->targets[i].cell;
        text_add(text, joint(i, plane->target_count, " or "));
        if (plane->targets[i].is_row)
            text_format(text, "row %" PRId32, cell.y);
        else
            text_format(text, "(%" PRId32 ",%" PRId32 ")", cell.x, cell.y);
    }
    text_add(text, ".");
}

static void add_tour_aim(Text *text, const Tour *tour) {
    if (tour->aim != AIM_COVER)
        text_format(text, "Make a route %s, with no cell twice",
                    tour->aim == AIM_MOST_MOVES ? "of as many moves as can be"
                                                : "that goes as far as can be");
    else
        text_add(text, "Visit every cell once");
    if (tour->strand_count > 1)
        text_format(text, ", in %u separate tours", tour->strand_count);
    if (tour->straight_moves > 0)
        text_format(text, ", in %u straight moves", tour->straight_moves);
    if (tour->strand_count == 1 && tour->strands->closed)
        text_add(text, ", and end one move from the start");
    text_add(text, ".");
}

static void add_tour_task(Text *text, const Puzzle *puzzle) {
    const Tour *tour = puzzle->tour;
    add_tour_aim(text, tour);
    for (uint32_t i = 0; i < MIN(tour->visit_count, MOST_LISTED); i++) {
        Visit visit = tour->visits[i];
        const char *name = puzzle->cells[visit.cell].name;
        if (visit.number == 1 || visit.number >= puzzle->cell_count)
            text_format(text, " %s on %s.", visit.number == 1 ? "Begin" : "End", name);
        else
            text_format(text, " Cell number %u is %s.", visit.number, name);
    }
    text_add(text, tour->uncrossed ? " No two steps may cross." : "");
    text_add(text, tour->compartment_count > 0 ? " Finish each region before you leave it." : "");
    text_add(text, tour->congruent ? " The tours must cover parts of one shape." : "");
    for (uint32_t i = 0; i < tour->motion_count; i++)
        text_format(text, " It must have %s symmetry.", tour->motions[i].name);
}

static void add_chess_task(Text *text, const Chess *chess) {
    const char *side = chess->start.to_move == WHITE ? "White" : "Black";
    const char *end = chess->end == END_MATE ? "mate" : "stalemate";
    if (chess->play == PLAY_DIRECT) {
        text_format(text, "%s to play and %s in ", side, end);
        add_quantity(text, (chess->plies + 1) / 2, "moves");
    } else if (chess->play == PLAY_HELP) {
        text_format(text, "%s begins, and both sides help to bring about %s in ", side, end);
        add_quantity(text, chess->plies, "half-moves");
    } else {
        text_format(text, "Play both sides, %s first, and reach the goal", side);
        text_add(text, chess->plies > 0 ? " in exactly " : "");
        if (chess->plies > 0)
            add_quantity(text, chess->plies, "half-moves");
    }
    text_add(text, ".");
}

static void add_train_condition(Text *text, const Puzzle *puzzle, const TrainCondition *condition) {
    if (condition->engine != EMPTY) {
        text_format(text, "%s heading %s", puzzle->values[condition->engine].name,
                    condition->west ? "west" : "east");
        return;
    }
    uint32_t length = condition->pattern_length;
    for (uint32_t i = 0; i < MIN(length, MOST_WORDS); i++) {
        Value value = condition->pattern[i];
        text_format(text, "%s ", value == TRAIN_ANYTHING ? "?" : puzzle->values[value].name);
    }
    text_add(text, length > MOST_WORDS ? "and so on " : "");
    const char *first = puzzle->cells[condition->cells[0]].name;
    if (condition->cell_count == 1)
        text_format(text, "on %s", first);
    else
        text_format(text, "between %s and %s", first,
                    puzzle->cells[condition->cells[condition->cell_count - 1]].name);
}

static void add_train_task(Text *text, const Puzzle *puzzle) {
    uint32_t count = puzzle->train->condition_count;
    for (uint32_t i = 0; i < MIN(count, MOST_CLAUSES); i++) {
        text_add(text, clause_joint(i, puzzle->train->conditions[i].begins_goal));
        add_train_condition(text, puzzle, &puzzle->train->conditions[i]);
    }
    text_add(text, count > MOST_CLAUSES ? ", and so on." : ".");
}

void about_add_task(Text *text, const Parsed *parsed) {
    const Puzzle *puzzle = parsed->puzzle;
    if (puzzle->setup)
        text_add(text, "Count the ways in which it can be done.");
    else if (puzzle->tour)
        add_tour_task(text, puzzle);
    else if (puzzle->chess && puzzle->chess->play != PLAY_NONE)
        add_chess_task(text, puzzle->chess);
    else if (puzzle->train && puzzle->train->condition_count > 0)
        add_train_task(text, puzzle);
    else if (puzzle->plane && puzzle->plane->target_count > 0)
        add_army_task(text, puzzle->plane);
    else if (parsed->syntax->conditions.count > 0)
        add_moving_task(text, parsed->syntax);
    else
        text_add(text, "There is no goal: move as you like.");
}
