#include "lang/plane.h"

#include "lang/movelist_scan.h"
#include "lang/position.h"
#include "lang/slips.h"
#include "lang/symbols.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How far the empty cells of a rule may lie from its men, which keeps windows small. */
enum { MAX_RULE_REACH = 32 };

static const char ARMY_FORM[] = "army o on rows <= 0";

static bool read_row(Reader *reader, Words words, uint32_t index, int32_t *row) {
    uint32_t size = 0;
    if (index >= words.count)
        return FAIL(reader, span_end(words.span), "expected the number of a row");
    const Word *word = &words.at[index];
    bool negative = word->text[0] == '-' && is_digit(word->text[1]);
    const char *digits = word->text + negative;
    if (!word_part_number(reader, word, digits, strlen(digits), "the number of a row", 0,
                          MAX_COORDINATE, &size))
        return false;
    *row = negative ? -(int32_t)size : (int32_t)size;
    return true;
}

static bool read_point(Reader *reader, const Word *word, Point *point) {
    size_t length = scan_point(word->text, point);
    if (length == 0 || word->text[length] != '\0')
        return FAIL(reader, word->span,
                    "'%s' is not a cell of the plane: write (x,y), as in (-2,5), with whole "
                    "numbers or {formulas} of size at most %d",
                    word->text, MAX_COORDINATE);
    return true;
}

/* The first piece that is met is the only one. */
static bool check_piece(Reader *reader, Plane *plane, const char *name, Span span) {
    if (!plane->piece)
        plane->piece = name;
    return strcmp(plane->piece, name) == 0 ||
           FAIL(reader, span, "a plane has one kind of piece, which here is '%s', not '%s'",
                plane->piece, name);
}

static bool read_piece(Reader *reader, Syntax *syntax, const Word *word) {
    if (word_is(word, "any"))
        return FAIL(reader, word->span, "a plane has one kind of piece; write its name");
    return word_check_name(reader, word, "a piece") &&
           check_piece(reader, &syntax->plane, word->text, word->span);
}

/* army = "army" piece "on" "rows" "<=" row */
bool read_army(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (words.count < 4 || !word_is(&words.at[1], "on") || !word_is(&words.at[2], "rows") ||
        !word_is(&words.at[3], "<="))
        return FAIL(reader, words.span,
                    "expected a piece and the rows where it may start, as in '%s'", ARMY_FORM);
    syntax->plane.is_chosen = syntax->has_army = true;
    return read_piece(reader, syntax, &words.at[0]) &&
           read_row(reader, words, 4, &syntax->plane.front) &&
           words_end_at(reader, words, 5, ARMY_FORM);
}

/* top left = "top-left" point */
bool read_corner(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (words.count == 0)
        return FAIL(reader, words.span,
                    "expected the top left cell of the start, as in 'top-left (-2,0)'");
    syntax->has_corner = true;
    return read_point(reader, &words.at[0], &syntax->corner) &&
           words_end_at(reader, words, 1, "top-left (-2,0)");
}

static bool check_no_gap(Reader *reader, Span text) {
    for (uint32_t at = 0; at < text.length; at++)
        if (span_text(text)[at] == '-' || span_text(text)[at] == '#')
            return FAIL(reader, span_part(text, at, 1),
                        "a plane has no missing cells; an empty cell is written '.'");
    return true;
}

/* A picture may leave cells blank, but may not take them out. */
static bool check_no_gaps(Reader *reader, const Statement *statement, const Board *sheet) {
    if (sheet->cell_count == sheet->sites.count)
        return true;
    for (uint32_t i = 0; i < statement->body_count; i++)
        if (!check_no_gap(reader, span_of_line(&statement->body[i])))
            return false;
    return check_no_gap(reader, statement->rest);
}

static bool check_row(Reader *reader, const Syntax *syntax, const Word *word, Point point) {
    return !syntax->has_army || point.y <= syntax->plane.front ||
           FAIL(reader, word->span,
                "this man stands on row %" PRId32 ", but the army keeps to rows <= %" PRId32,
                point.y, syntax->plane.front);
}

static bool check_man(Reader *reader, Syntax *syntax, const Word *word, Point point) {
    if (word_is(word, "?"))
        return FAIL(reader, word->span,
                    "'?' cannot stand in a start, which gives each cell a piece or '.'");
    if (abs(point.x) > MAX_COORDINATE || abs(point.y) > MAX_COORDINATE)
        return FAIL(reader, word->span, "this man stands beyond the greatest coordinate, %d",
                    MAX_COORDINATE);
    return check_row(reader, syntax, word, point) && read_piece(reader, syntax, word);
}

static int in_reading_order(const void *first, const void *second) {
    const Point *a = first;
    const Point *b = second;
    return a->y != b->y ? b->y - a->y : a->x - b->x;
}

static bool read_listed_man(Reader *reader, Syntax *syntax, const Word *word, Point *men,
                            uint32_t index) {
    if (!read_point(reader, word, &men[index]) || !check_row(reader, syntax, word, men[index]))
        return false;
    for (uint32_t i = 0; i < index; i++)
        if (points_equal(men[i], men[index]))
            return FAIL(reader, word->span, "%s is listed twice", word->text);
    Box box = box_of(men, index + 1);
    return MAX(box.right - box.left, box.top - box.bottom) < MAX_ARMY_SIDE ||
           FAIL(reader, word->span,
                "this start is too large: on a plane the limit is %d cells each way",
                MAX_ARMY_SIDE);
}

/* An `army` with no men listed is still to be chosen. */
static bool read_listed_men(Reader *reader, Syntax *syntax, Span list) {
    Words words;
    if (!words_split(reader, list, &words))
        return false;
    if (words.count == 0)
        return syntax->has_army || FAIL(reader, list, "the start has no men");
    Point *men = ARENA_NEW(reader->arena, Point, words.count);
    for (uint32_t i = 0; i < words.count; i++)
        if (!men || !read_listed_man(reader, syntax, &words.at[i], men, i))
            return false;
    qsort(men, words.count, sizeof *men, in_reading_order);
    syntax->plane.is_chosen = false;
    syntax->plane.men = men;
    syntax->plane.man_count = words.count;
    return true;
}

/* start = "start" (point* | position), with a position's top left cell on the corner */
bool read_plane_start(Reader *reader, Syntax *syntax, const Statement *statement) {
    Plane *plane = &syntax->plane;
    Span rest = span_trim(statement->rest);
    if (statement->body_count == 0 &&
        (rest.length == 0 ? rest.line->is_start_option : *span_text(rest) == '('))
        return read_listed_men(reader, syntax, rest);
    Board sheet = {.type = &grid_board};
    const Word *words = position_read(reader, &sheet, statement);
    Point *men = ARENA_NEW(reader->arena, Point, sheet.cell_count);
    if (!words || !men || !check_no_gaps(reader, statement, &sheet))
        return false;
    if (MAX(sheet.columns, sheet.rows) > MAX_ARMY_SIDE)
        return FAIL(reader, words[0].span,
                    "this start is too large: on a plane the limit is %d cells each way",
                    MAX_ARMY_SIDE);
    Point corner = syntax->has_corner ? syntax->corner : (Point){0, plane->front};
    plane->is_chosen = false;
    plane->men = men;
    plane->man_count = 0;
    for (Cell cell = 0; cell < sheet.cell_count; cell++) {
        Point point = {corner.x + (int32_t)sheet.cells[cell].column,
                       corner.y - (int32_t)sheet.cells[cell].row};
        if (word_is(&words[cell], "."))
            continue;
        if (!check_man(reader, syntax, &words[cell], point))
            return false;
        men[plane->man_count++] = point;
    }
    return plane->man_count > 0 || FAIL(reader, words[0].span, "the start has no men");
}

static bool add_target(Reader *reader, Syntax *syntax, Target target, Span span) {
    if (syntax->targets.count == MAX_TARGETS)
        return FAIL(reader, span, "too many cells and rows to reach: the limit is %d", MAX_TARGETS);
    return LIST_ADD(reader->arena, syntax->targets, target);
}

/* goal = "goal" piece "on" (point | "any" point+ | "row" row) */
bool read_plane_goal(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (words.count < 3 || !word_is(&words.at[1], "on") || word_is(&words.at[2], "all") ||
        word_is(&words.at[0], "."))
        return FAIL(reader, words.span,
                    "on a plane a goal is one man on a cell or a row, as in 'goal o on (0,4)' or "
                    "'goal o on row 4'");
    if (!read_piece(reader, syntax, &words.at[0]))
        return false;
    Target target = {.is_row = word_is(&words.at[2], "row")};
    if (target.is_row)
        return read_row(reader, words, 3, &target.cell.y) &&
               words_end_at(reader, words, 4, "goal o on row 4") &&
               add_target(reader, syntax, target, words.span);
    bool is_any = words.count > 3 && word_is(&words.at[2], "any");
    for (uint32_t i = is_any ? 3 : 2; i < words.count; i++)
        if (!read_point(reader, &words.at[i], &target.cell) ||
            !add_target(reader, syntax, target, words.at[i].span))
            return false;
    return is_any || words_end_at(reader, words, 3, "goal o on any (0,4) (1,4)");
}

static bool read_men(Reader *reader, Plane *plane, Terms side, uint32_t *men) {
    for (uint32_t i = 0; i < side.count; i++) {
        const Term *term = &side.at[i];
        if (term->symbol->kind == SYMBOL_EMPTY)
            continue;
        if (term->symbol->kind != SYMBOL_PIECE)
            return FAIL(reader, term->span, "on a plane a rule has only '%s' and '.', not '%s'",
                        plane->piece ? plane->piece : "a piece", term->symbol->name);
        if (!check_piece(reader, plane, term->symbol->name, term->span))
            return false;
        *men |= (uint32_t)1 << i;
    }
    return true;
}

static bool add_rule(Reader *reader, Plane *plane, const RuleSyntax *written, PlaneRule *rules) {
    Span span = written->name.span;
    PlaneRule rule = {.name = written->name.text,
                      .length = written->before.count,
                      .from = written->from,
                      .to = written->to};
    if (rule.length > MAX_PLANE_RULE_LENGTH)
        return FAIL(reader, span, "the rule is too long: on a plane the limit is %d cells",
                    MAX_PLANE_RULE_LENGTH);
    if (!read_men(reader, plane, written->before, &rule.before) ||
        !read_men(reader, plane, written->after, &rule.after))
        return false;
    if (rule.before == 0 || rule_changes_nothing(written))
        return FAIL(reader, span,
                    "on a plane a rule needs a man on its left, and must change "
                    "something");
    for (uint32_t i = 0; i < written->directions.steps.count; i++) {
        Step step = written->directions.steps.at[i];
        if ((rule.length - 1) * (uint32_t)MAX(abs(step.across), abs(step.down)) > MAX_RULE_REACH)
            return FAIL(reader, span, "the rule reaches too far: on a plane the limit is %d cells",
                        MAX_RULE_REACH);
        if (plane->rule_count == MAX_PLANE_RULES)
            return FAIL(reader, span,
                        "too many rules: on a plane the limit is %d, counting each direction",
                        MAX_PLANE_RULES);
        rule.step = rule.length > 1 ? (Point){step.across, -step.down} : (Point){0};
        rule.direction = step.direction ^ (rule.to < rule.from);
        rules[plane->rule_count++] = rule;
    }
    return true;
}

bool plane_finish(Reader *reader, Syntax *syntax) {
    Plane *plane = &syntax->plane;
    PlaneRule *rules = ARENA_NEW(reader->arena, PlaneRule, MAX_PLANE_RULES);
    if (!rules)
        return false;
    for (uint32_t i = 0; i < syntax->rules.count; i++) {
        syntax->rules.at[i].is_live = true;
        if (!add_rule(reader, plane, &syntax->rules.at[i], rules))
            return false;
    }
    if (syntax->puzzle.metric != LF_METRIC_MOVES)
        return FAIL(reader, syntax->board.span, "on a plane only moves are counted, not %s",
                    metric_name(syntax->puzzle.metric));
    plane->rules = rules;
    plane->targets = syntax->targets.at;
    plane->target_count = syntax->targets.count;
    syntax->puzzle.plane = plane;
    const Puzzle *window =
        plane_window(reader->arena, &syntax->puzzle,
                     plane_surroundings(plane, box_of(plane->men, plane->man_count)), plane->men,
                     plane->man_count);
    if (window)
        syntax->puzzle = *window;
    return window != NULL;
}

static void show_men(Text *text, const Plane *plane) {
    Box box = box_of(plane->men, plane->man_count);
    /* A picture of one column has no spaces, so its words would be split into characters. */
    box.right = MAX(box.right, box.left + 1);
    text_format(text, "top-left (%" PRId32 ",%" PRId32 ")\nstart", box.left, box.top);
    uint32_t next = 0;
    for (int32_t y = box.top; y >= box.bottom; y--) {
        text_add(text, "\n ");
        for (int32_t x = box.left; x <= box.right; x++) {
            bool is_man = next < plane->man_count && points_equal(plane->men[next], (Point){x, y});
            text_format(text, " %s", is_man ? plane->piece : ".");
            next += is_man;
        }
    }
    text_add(text, "\n");
}

void plane_show(Text *text, const Syntax *syntax) {
    const Plane *plane = &syntax->plane;
    text_add(text, "board plane\n");
    if (syntax->has_army)
        text_format(text, "army %s on rows <= %" PRId32 "\n", plane->piece, plane->front);
    if (!plane->is_chosen)
        show_men(text, plane);
    for (uint32_t i = 0; i < plane->target_count; i++) {
        Point cell = plane->targets[i].cell;
        if (plane->targets[i].is_row)
            text_format(text, "goal %s on row %" PRId32 "\n", plane->piece, cell.y);
        else
            text_format(text, "goal %s on (%" PRId32 ",%" PRId32 ")\n", plane->piece, cell.x,
                        cell.y);
    }
}
