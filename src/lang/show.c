/* Writing a puzzle back as .leap text. */
#include "lang/parse.h"

#include "base/utf8.h"
#include "lang/arrange.h"
#include "lang/chess_problem.h"
#include "lang/fittings.h"
#include "lang/plane.h"
#include "lang/statement.h"
#include "lang/tour.h"
#include "lang/train.h"

#include <string.h>

static void show_remark(Text *text, const char *keyword, const char *remark) {
    if (remark)
        text_format(text, "%s %s\n", keyword, remark);
}

static void show_terms(Text *text, Terms terms) {
    for (uint32_t i = 0; i < terms.count; i++)
        text_format(text, " %s", terms.at[i].symbol->name);
}

static void show_directions(Text *text, const Directions *directions) {
    for (uint32_t i = 0; i < directions->words.count; i++)
        text_format(text, " %s", directions->words.at[i]);
    text_add(text, ":");
}

static void show_graph(Text *text, const Board *board) {
    text_add(text, "\ncells");
    for (uint32_t site = 0; site < board->sites.count; site++)
        text_format(text, " %s", board->sites.at[site].name);
    for (uint32_t i = 0; i < board->tracks.count; i++) {
        const Track *track = &board->tracks.at[i];
        text_add(text, track->closed ? "\nloop" : "\nline");
        for (uint32_t stop = track->first; stop < track->first + track->length; stop++)
            text_format(text, " %s", board->sites.at[board->stops.at[stop].site].name);
    }
    if (board->layout.length > 0)
        text_add_bytes(text, board->layout.bytes, board->layout.length);
}

static void show_board(Text *text, const Board *board) {
    text_format(text, "board %s", board->type->name);
    if (board->type == &graph_board)
        show_graph(text, board);
    else if (board->type == &grid_board)
        text_format(text, " %ux%u", board->columns, board->rows);
    else
        text_format(text, " %u", board->type == &cube_board ? board->columns / 4 : board->columns);
    text_add(text, "\n");
}

static const char *word_at(const Board *board, Terms position, uint32_t site) {
    Cell cell = board->cell_of_site[site];
    return cell == NO_CELL ? "-" : position.at[cell].symbol->name;
}

static size_t width_of(const char *word) {
    return utf8_width(word, strlen(word));
}

static void show_picture(Text *text, const Board *board, Terms position) {
    size_t width = 1;
    for (Cell cell = 0; cell < position.count; cell++)
        width = MAX(width, width_of(position.at[cell].symbol->name));
    for (uint32_t site = 0; site < board->sites.count; site++) {
        const CellInfo *place = &board->sites.at[site];
        const char *word = word_at(board, position, site);
        size_t padding = 1 + width - width_of(word);
        if (place->column == 0 && board->type == &triangle_board)
            padding += (board->rows - 1 - place->row) * (width + 1) / 2;
        text_format(text, "%s%*s%s", place->column == 0 ? "\n " : "", (int)padding, "", word);
    }
}

/* Such a row of a picture might be taken for a statement that has been indented by mistake. */
static bool has_row_like_a_statement(const Board *board, Terms position) {
    for (uint32_t site = 0; site < board->sites.count; site++)
        if (board->sites.at[site].column == 0 &&
            statement_is_keyword(word_at(board, position, site)))
            return true;
    return false;
}

static void show_position(Text *text, const Board *board, Terms position) {
    /* A picture of one column has no spaces, so its words would be split into characters. */
    if (board->rows > 1 && board->columns > 1 && !has_row_like_a_statement(board, position)) {
        show_picture(text, board, position);
        return;
    }
    for (uint32_t site = 0; site < board->sites.count; site++) {
        const CellInfo *place = &board->sites.at[site];
        text_format(text, "%s %s", place->row > 0 && place->column == 0 ? " /" : "",
                    word_at(board, position, site));
    }
}

static void show_start(Text *text, const Syntax *syntax) {
    show_board(text, &syntax->board);
    text_add(text, syntax->puzzle.blocks ? "blocks\nstart" : "start");
    show_position(text, &syntax->board, syntax->start);
    text_add(text, "\n");
}

static void show_groups(Text *text, const Syntax *syntax) {
    for (uint32_t i = 0; i < syntax->groups.count; i++) {
        text_add(text, "group");
        show_terms(text, syntax->groups.at[i].names);
        text_add(text, " =");
        show_terms(text, syntax->groups.at[i].members);
        text_add(text, "\n");
    }
}

/* A start given in place of the file's may leave rules that would now be refused as slips. */
static void show_rules(Text *text, const Syntax *syntax) {
    bool any_live = false;
    for (uint32_t i = 0; i < syntax->rules.count; i++) {
        const RuleSyntax *rule = &syntax->rules.at[i];
        any_live = any_live || rule->is_live;
        text_format(text, "%srule %s", rule->is_live ? "" : "# never applies: ",
                    rule->text ? rule->text : rule->name.text);
        if (rule->text) {
            text_add(text, "\n");
            continue;
        }
        show_directions(text, &rule->directions);
        show_terms(text, rule->before);
        text_add(text, " ->");
        show_terms(text, rule->after);
        text_add(text, "\n");
    }
    if (!any_live)
        text_add(text, "rule wait: ? -> ?\n");
}

static void show_restrictions(Text *text, const Syntax *syntax) {
    uint32_t shown = 0;
    for (uint32_t i = 0; i < syntax->fixed.count; i++)
        if (syntax->fixed.at[i].symbol->appears)
            text_format(text, "%s %s", shown++ == 0 ? "fix" : "", syntax->fixed.at[i].symbol->name);
    if (shown > 0)
        text_add(text, "\n");
    if (syntax->puzzle.rest == REST_MOST)
        text_add(text, "rest most\n");
    else if (syntax->puzzle.rest > 0)
        text_format(text, "rest %u\n", syntax->puzzle.rest);
}

static void show_cells(Text *text, const Board *board, const ConditionSyntax *condition) {
    for (uint32_t i = 0; i < condition->cell_count; i++)
        text_format(text, " %s", board->cells[condition->cells[i]].name);
}

static void show_condition(Text *text, const Board *board, const ConditionSyntax *condition,
                           const char *keyword) {
    text_add(text, condition->begins_goal ? keyword : "and");
    switch (condition->form) {
    case FORM_TALLY:
    case FORM_TURN:
        text_format(text, " %s", condition->text);
        break;
    case FORM_POSITION:
        show_position(text, board, condition->terms);
        break;
    case FORM_ON_ALL:
    case FORM_ON_ANY:
        show_terms(text, condition->terms);
        text_add(text, condition->form == FORM_ON_ANY ? " on any" : " on");
        if (condition->form == FORM_ON_ALL && condition->cell_count > 1)
            text_add(text, " all");
        show_cells(text, board, condition);
        break;
    case FORM_COUNT:
        text_add(text, " count");
        show_terms(text, condition->terms);
        text_format(text, " %s %u", condition->relation, condition->number);
        break;
    case FORM_DISTINCT:
        text_add(text, " distinct");
        show_cells(text, board, condition);
        break;
    case FORM_AROUND:
        text_add(text, " around");
        show_cells(text, board, condition);
        text_add(text, ":");
        show_terms(text, condition->terms);
        break;
    case FORM_CHAIN:
        text_add(text, " chain");
        show_directions(text, &condition->directions);
        show_terms(text, condition->terms);
        break;
    }
    text_add(text, "\n");
}

static void show_assertion(Text *text, const Assertion *assertion) {
    if (assertion->kind == ASSERT_SOLUTION)
        text_add(text, "solution");
    else
        text_format(text, "%s%s %s", assertion->is_slow ? "slow " : "",
                    assertion->is_claim ? "claim" : "expect", assertion_word(assertion->kind));
    /* Only a game of chess has several lines. */
    for (const char *rest = assertion->text; *rest != '\0';) {
        size_t length = strcspn(rest, "\n");
        text_add(text, rest == assertion->text ? " " : "\n  ");
        text_add_bytes(text, rest, length);
        rest += length + (rest[length] != '\0');
    }
    text_add(text, "\n");
}

static void show_pieces(Text *text, const Syntax *syntax) {
    (syntax->puzzle.plane ? plane_show : show_start)(text, syntax);
    show_groups(text, syntax);
    fittings_show(text, syntax);
    for (uint32_t i = 0; i < syntax->conditions.count; i++)
        show_condition(text, &syntax->board, &syntax->conditions.at[i], "goal");
    for (uint32_t i = 0; i < syntax->forbidden.count; i++)
        show_condition(text, &syntax->board, &syntax->forbidden.at[i], "forbid");
    show_rules(text, syntax);
    show_restrictions(text, syntax);
    text_format(text, "metric %s\n", metric_name(syntax->puzzle.metric));
    if (syntax->puzzle.all_solutions)
        text_add(text, "solutions all\n");
}

static void show_board_with_gaps(Text *text, const Board *board) {
    show_board(text, board);
    for (uint32_t site = 0; board->cell_count < board->sites.count && site < board->sites.count;
         site++) {
        uint32_t column = board->sites.at[site].column;
        text_add(text, column == 0 ? "  " : " ");
        text_add(text, board->cell_of_site[site] == NO_CELL ? "-" : ".");
        text_add(text, column + 1 == board->columns ? "\n" : "");
    }
}

static void show_tour(Text *text, const Syntax *syntax) {
    show_board_with_gaps(text, &syntax->board);
    tour_show(text, syntax);
}

static void show_setup(Text *text, const Syntax *syntax) {
    show_board_with_gaps(text, &syntax->board);
    setup_show(text, syntax);
    show_groups(text, syntax);
    setup_show_aparts(text, syntax);
    for (uint32_t i = 0; i < syntax->conditions.count; i++)
        show_condition(text, &syntax->board, &syntax->conditions.at[i], "goal");
}

static void show_train(Text *text, const Syntax *syntax) {
    show_board(text, &syntax->board);
    train_show(text, syntax);
}

static void show_body(Text *text, const Parsed *parsed) {
    const Syntax *syntax = parsed->syntax;
    const Puzzle *puzzle = parsed->puzzle;
    if (puzzle->chess)
        chess_problem_show(text, syntax);
    else if (puzzle->setup)
        show_setup(text, syntax);
    else if (puzzle->train)
        show_train(text, syntax);
    else
        (puzzle->tour ? show_tour : show_pieces)(text, syntax);
}

const char *show_bare_puzzle(Arena *arena, const Parsed *parsed) {
    Text text = {.arena = arena};
    show_body(&text, parsed);
    return text_string(&text);
}

const char *show_puzzle(Arena *arena, const Parsed *parsed) {
    const Puzzle *puzzle = parsed->puzzle;
    Text text = {.arena = arena};
    show_remark(&text, "title", puzzle->title);
    show_remark(&text, "source", puzzle->source);
    show_remark(&text, "note", puzzle->note);
    show_body(&text, parsed);
    /* Only a formula may give a negative figure, so such a line would not be read back. */
    for (uint32_t i = 0; i < puzzle->assertion_count; i++)
        if (!puzzle->assertions[i].text || puzzle->assertions[i].text[0] != '-')
            show_assertion(&text, &puzzle->assertions[i]);
    return text_string(&text);
}
