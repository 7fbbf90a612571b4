#include "lang/fittings.h"

#include "base/spelling.h"
#include "lang/symbols.h"
#include "lang/tour.h"

#include <string.h>

enum { MAX_SIDES = 64, MAX_CYCLES = 256 };

/* turns = "turns" name name+ */
bool read_turns(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words) || !words_expand(reader, words, &words))
        return false;
    if (words.count < 2 || words.count > MAX_SIDES)
        return FAIL(reader, words.span, "expected from 2 to %d sides, as in 'turns white black'",
                    MAX_SIDES);
    for (uint32_t i = 0; i < words.count; i++) {
        if (!word_check_name(reader, &words.at[i], "a side"))
            return false;
        if (words_find(words, words.at[i].text) < i)
            return FAIL(reader, words.at[i].span, "the side '%s' is listed twice",
                        words.at[i].text);
    }
    syntax->sides = words;
    return true;
}

bool turns_read_first(Reader *reader, Syntax *syntax, Statement *start) {
    Span rest = start->rest;
    const char *colon = memchr(span_text(rest), ':', rest.length);
    syntax->first_side = NULL;
    if (!colon)
        return true;
    uint32_t length = (uint32_t)(colon - span_text(rest));
    Words words;
    if (!words_split(reader, span_from(rest, length + 1), &words))
        return false;
    if (words.count != 1 || syntax->kind != KIND_PIECES)
        return FAIL(
            reader, span_from(rest, length),
            "in a start, ':' is followed only by the side to move, as in 'start W . B :black'");
    syntax->first_side = words.at;
    start->rest = span_trim(span_part(rest, 0, length));
    return true;
}

bool turns_find_side(Reader *reader, const Syntax *syntax, const Word *name, uint32_t *side) {
    *side = words_find(syntax->sides, name->text);
    if (*side < syntax->sides.count)
        return true;
    Guess guess = {.word = name->text};
    for (uint32_t i = 0; i < syntax->sides.count; i++)
        guess_offer(&guess, syntax->sides.at[i].text);
    return FAIL(
        reader, name->span, "there is no side '%s'%s", name->text,
        reader_suggest(reader, guess.nearest, "; the sides are listed as in 'turns white black'"));
}

bool turns_add_cell(Reader *reader, Syntax *syntax, Value *start, const char **names) {
    Puzzle *puzzle = &syntax->puzzle;
    Words sides = syntax->sides;
    uint32_t first = 0;
    if (syntax->first_side && !turns_find_side(reader, syntax, syntax->first_side, &first))
        return false;
    if (sides.count == 0)
        return true;
    if (puzzle->blocks || puzzle->rest > 0)
        return FAIL(reader, sides.span, "'turns' cannot be used with '%s'",
                    puzzle->blocks ? "blocks" : "rest");
    Cell hidden = puzzle->cell_count;
    CellInfo *cells = ARENA_NEW(reader->arena, CellInfo, hidden + 1);
    ValueInfo *values = ARENA_NEW(reader->arena, ValueInfo, puzzle->value_count + sides.count);
    if (!cells || !values)
        return false;
    memcpy(cells, puzzle->cells, hidden * sizeof *cells);
    memcpy(values, puzzle->values, puzzle->value_count * sizeof *values);
    cells[puzzle->cell_count++] = (CellInfo){":turn", 0, puzzle->rows};
    for (uint32_t i = 0; i < sides.count; i++, puzzle->value_count++)
        values[puzzle->value_count] = (ValueInfo){
            arena_format(reader->arena, ":%s", sides.at[i].text), (Value)puzzle->value_count};
    puzzle->cells = cells;
    puzzle->values = values;
    puzzle->side_count = sides.count;
    start[hidden] = side_value(syntax, first);
    names[hidden] = values[start[hidden]].name;
    return !reader->arena->failed;
}

const CycleSyntax *cycle_find(const Syntax *syntax, const char *name) {
    for (uint32_t i = 0; i < syntax->cycles.count; i++)
        if (strcmp(syntax->cycles.at[i]->name.text, name) == 0)
            return syntax->cycles.at[i];
    return NULL;
}

/* cycle = "cycle" name "=" list */
bool read_cycle(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    CycleSyntax *cycle = ARENA_NEW(reader->arena, CycleSyntax, 1);
    if (!cycle || !words_split(reader, statement->rest, &words) ||
        !words_expand(reader, words, &words))
        return false;
    if (words.count < 4 || words_find(words, "=") != 1)
        return FAIL(reader, words.span,
                    "expected a name, '=' and at least two members, as in 'cycle other = o .'");
    cycle->name = words.at[0];
    Words members = words_from(words, 2);
    if (!word_check_name(reader, &cycle->name, "a cycle") ||
        !symbols_resolve(reader, syntax, members, &cycle->members))
        return false;
    if (cycle_find(syntax, cycle->name.text))
        return FAIL(reader, cycle->name.span, "there is already a cycle '%s'", cycle->name.text);
    if (syntax->cycles.count == MAX_CYCLES)
        return FAIL(reader, cycle->name.span, "too many cycles: the limit is %d", MAX_CYCLES);
    for (uint32_t i = 0; i < members.count; i++) {
        SymbolKind kind = cycle->members.at[i].symbol->kind;
        if ((kind != SYMBOL_PIECE && kind != SYMBOL_EMPTY) ||
            words_find(members, members.at[i].text) < i)
            return FAIL(reader, members.at[i].span,
                        "a cycle lists pieces or '.', each of them once");
    }
    return LIST_ADD(reader->arena, syntax->cycles, cycle);
}

static Wall wall_between(Cell a, Cell b) {
    return (Wall){{MIN(a, b), MAX(a, b)}};
}

static bool read_one_wall(Reader *reader, Syntax *syntax, const Word *word) {
    Board *board = &syntax->board;
    const char *dash = strchr(word->text, '-');
    if (!dash || dash == word->text || dash[1] == '\0')
        return FAIL(reader, word->span, "a wall stands between two cells, as in 'wall c3-d3'");
    Word first = {arena_string(reader->arena, word->text, (size_t)(dash - word->text)), word->span};
    Cell a = 0;
    Cell b = 0;
    if (!first.text || !region_find_cell(reader, board, &first, &a) ||
        !region_find_cell(reader, board, &(Word){dash + 1, word->span}, &b))
        return false;
    bool adjoin = board->type != &grid_board && a != b;
    for (int across = -1; across <= 1; across++)
        for (int down = -1; down <= 1; down++)
            adjoin = adjoin || (a != b && board->type->site_at &&
                                board_cell_beside(board, a, across, down) == b);
    if (!adjoin)
        return FAIL(reader, word->span,
                    "a wall stands between neighbours, and these cells are not");
    Wall wall = wall_between(a, b);
    const Wall *key = arena_copy(reader->arena, &wall, 1, sizeof wall);
    return key && key_add(reader->arena, &syntax->wall_keys, key, sizeof wall) != NOT_IN_TABLE &&
           LIST_ADD(reader->arena, syntax->walls, wall);
}

/* wall = "wall" (cell "-" cell)+ */
bool read_wall(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (syntax->puzzle.blocks)
        return FAIL(reader, statement->keyword, "'wall' cannot be used with 'blocks'");
    if (words.count == 0)
        return FAIL(reader, words.span, "expected pairs of cells, as in 'wall c3-d3 e5-e6'");
    for (uint32_t i = 0; i < words.count; i++)
        if (!read_one_wall(reader, syntax, &words.at[i]))
            return false;
    return true;
}

bool run_meets_wall(const Syntax *syntax, const Cell *cells, uint32_t length) {
    for (uint32_t i = 1; syntax->walls.count > 0 && i < length; i++) {
        Wall wall = wall_between(cells[i - 1], cells[i]);
        if (key_find(&syntax->wall_keys, &wall, sizeof wall) != NOT_IN_TABLE)
            return true;
    }
    return false;
}

bool fittings_finish(Reader *reader, Syntax *syntax) {
    Puzzle *puzzle = &syntax->puzzle;
    for (uint32_t i = 0; i < syntax->cycles.count; i++) {
        const Word *name = &syntax->cycles.at[i]->name;
        if (symbols_find(syntax, name))
            return FAIL(reader, name->span,
                        "'%s' is also used as a piece or a group; a cycle stands only on the right "
                        "of a rule",
                        name->text);
    }
    Region *floors = ARENA_NEW(reader->arena, Region, syntax->tour.regions.count);
    for (uint32_t i = 0; floors && i < syntax->tour.regions.count; i++)
        floors[puzzle->floor_count++] = *syntax->tour.regions.at[i];
    puzzle->floors = floors;
    puzzle->wall_count = syntax->walls.count;
    puzzle->walls = syntax->walls.at;
    return floors != NULL;
}

void fittings_show(Text *text, const Syntax *syntax) {
    const Puzzle *puzzle = &syntax->puzzle;
    for (uint32_t i = 0; i < puzzle->floor_count; i++) {
        const Region *floor = &puzzle->floors[i];
        text_format(text, "region %s =", floor->name);
        for (uint32_t j = 0; j < floor->size; j++)
            text_format(text, " %s", puzzle->cells[floor->cells[j]].name);
        text_add(text, "\n");
    }
    for (uint32_t i = 0; i < puzzle->wall_count; i++)
        text_format(
            text, "%s %s-%s%s", i == 0 ? "wall" : "", puzzle->cells[puzzle->walls[i].sides[0]].name,
            puzzle->cells[puzzle->walls[i].sides[1]].name, i + 1 == puzzle->wall_count ? "\n" : "");
    for (uint32_t i = 0; i < syntax->cycles.count; i++) {
        const CycleSyntax *cycle = syntax->cycles.at[i];
        text_format(text, "cycle %s =", cycle->name.text);
        for (uint32_t j = 0; j < cycle->members.count; j++)
            text_format(text, " %s", cycle->members.at[j].symbol->name);
        text_add(text, "\n");
    }
    /* The side to move comes first. */
    uint32_t count = syntax->sides.count;
    uint32_t first = syntax->first_side ? words_find(syntax->sides, syntax->first_side->text) : 0;
    for (uint32_t i = 0; i < count; i++)
        text_format(text, "%s %s%s", i == 0 ? "turns" : "",
                    syntax->sides.at[(first + i) % count].text, i + 1 == count ? "\n" : "");
}
