/* A few kinds of piece each get a colour. Where there are many, or they are numbers, a colour goes
 * to each group that the rules treat alike. */
#include "draw/wardrobe.h"

#include "draw/svg.h"
#include "model/setup.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_KINDS_COLOURED = 5 };

typedef struct {
    const char *fill, *ink;
} Dye;

/* Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. */
static const Dye DYES[] = {{"#0072b2", SVG_PAPER}, {"#e69f00", SVG_INK}, {"#00805e", SVG_PAPER},
                           {"#cc79a7", SVG_INK},   {"#56b4e9", SVG_INK}, {"#c45100", SVG_PAPER},
                           {"#f0e442", SVG_INK}};
static const Dye WHITE_DYE = {"#fffefa", SVG_INK};
static const Dye BLACK_DYE = {"#30343b", SVG_PAPER};
static const Dye WOOD_DYE = {"#f3d79b", SVG_INK};
static const Dye STONE_DYE = {"#b9bcc2", SVG_INK};

typedef struct {
    const char *name;
    Costume costume;
} Hanger;

struct Wardrobe {
    uint32_t reach;
    size_t count;
    Hanger *hangers; /* in the order of their names */
};

bool pieces_are_shapes(const Puzzle *puzzle) {
    return (puzzle->blocks || (puzzle->setup && puzzle->setup->shape_count > 0)) &&
           (puzzle->board == BOARD_GRID || puzzle->board == BOARD_LINE);
}

static uint32_t piece_values(const Puzzle *puzzle) {
    return puzzle->value_count - puzzle->side_count;
}

bool pieces_are_pegs(const Puzzle *puzzle) {
    return piece_values(puzzle) == 2 && strcmp(puzzle->values[1].name, "o") == 0;
}

/* Whether some name would be cramped on a round counter. */
static bool has_long_name(const Puzzle *puzzle) {
    for (uint32_t value = 1; value < piece_values(puzzle); value++)
        if (svg_text_width(puzzle->values[value].name, 1) > 3)
            return true;
    return false;
}

static bool has_piece_named(const Puzzle *puzzle, const char *name) {
    for (uint32_t value = 1; value < piece_values(puzzle); value++)
        if (strcmp(puzzle->values[value].name, name) == 0)
            return true;
    return false;
}

static bool is_word(const char *name, const char *lower_case) {
    return (name[0] | ' ') == lower_case[0] && strcmp(name + 1, lower_case + 1) == 0;
}

/* The colour that a name asks for, or NULL. */
static const Dye *named_dye(const Puzzle *puzzle, const char *name, bool is_one_of_few) {
    static const struct {
        const char *word;
        const Dye *dye;
    } WORDS[] = {{"white", &WHITE_DYE}, {"black", &BLACK_DYE}, {"blue", &DYES[0]},
                 {"orange", &DYES[1]},  {"green", &DYES[2]},   {"pink", &DYES[3]},
                 {"red", &DYES[5]},     {"yellow", &DYES[6]},  {"grey", &STONE_DYE}};
    for (size_t i = 0; i < LENGTH_OF(WORDS); i++)
        if (is_word(name, WORDS[i].word))
            return WORDS[i].dye;
    if (!is_one_of_few || (strcmp(name, "W") != 0 && strcmp(name, "B") != 0) ||
        !has_piece_named(puzzle, "W") || !has_piece_named(puzzle, "B"))
        return NULL;
    return name[0] == 'W' ? &WHITE_DYE : &BLACK_DYE;
}

typedef struct {
    uint64_t habits; /* a hash of the rules' slots that disturb it; 0 if none does */
} Kind;

static void study_rules(const Puzzle *puzzle, Kind *kinds) {
    for (uint32_t a = 0; a < puzzle->action_count; a++) {
        const Action *action = &puzzle->actions[a];
        if (a > 0 && action->rewrite == action[-1].rewrite)
            continue;
        for (uint32_t slot = 0; slot < action->rewrite->length; slot++) {
            if (!action_disturbs(action, slot))
                continue;
            const Slot *part = &action->rewrite->slots[slot];
            for (size_t v = bitset_next(part->accepts, puzzle->set_words, 1);
                 v < puzzle->value_count; v = bitset_next(part->accepts, puzzle->set_words, v + 1))
                kinds[v].habits = hash_step(kinds[v].habits, (uint64_t)a << 16 | slot) | 1;
            if (part->source == NO_SOURCE)
                kinds[part->result].habits |= 1;
        }
    }
}

/* Whether every move is a step across or down a grid, as in a tray of tiles. */
static bool only_slides(const Puzzle *puzzle) {
    for (uint32_t a = 0; a < puzzle->action_count; a++) {
        const CellInfo *from = &puzzle->cells[puzzle->actions[a].from];
        const CellInfo *to = &puzzle->cells[puzzle->actions[a].to];
        if (abs((int)from->column - (int)to->column) + abs((int)from->row - (int)to->row) != 1)
            return false;
    }
    return puzzle->board == BOARD_GRID && puzzle->action_count > 0;
}

static bool are_many(const Puzzle *puzzle) {
    uint32_t numbers = 0;
    for (uint32_t value = 1; value < piece_values(puzzle); value++)
        numbers +=
            puzzle->values[value].name[strspn(puzzle->values[value].name, "0123456789")] == 0;
    return piece_values(puzzle) > MOST_KINDS_COLOURED + 1 || numbers > 2;
}

/* The number of a group with these habits, which are added to the list while there is room. */
static size_t group_of(uint64_t habits, uint64_t *groups, size_t *count) {
    size_t group = 0;
    while (group < *count && groups[group] != habits)
        group++;
    if (group == *count && group < LENGTH_OF(DYES))
        groups[(*count)++] = habits;
    return group % LENGTH_OF(DYES);
}

static void dress(const Puzzle *puzzle, const Kind *kinds, Costume *costumes) {
    bool shapes = pieces_are_shapes(puzzle);
    bool many = !shapes && are_many(puzzle);
    bool tiles =
        (many && only_slides(puzzle)) || (puzzle->board == BOARD_GRID && has_long_name(puzzle));
    uint64_t groups[LENGTH_OF(DYES)];
    size_t group_count = 0;
    for (uint32_t value = 1; value < piece_values(puzzle); value++)
        if (kinds[value].habits != 0)
            group_of(kinds[value].habits, groups, &group_count);
    for (uint32_t value = 1, coloured = 0; value < piece_values(puzzle); value++) {
        const char *name = puzzle->values[value].name;
        if (!value_is_piece(puzzle, (Value)value))
            continue;
        bool is_fixed = puzzle->action_count > 0 && kinds[value].habits == 0;
        const Dye *dye = named_dye(puzzle, name, !many && !shapes);
        if (!dye && is_fixed)
            dye = &STONE_DYE;
        else if (!dye && !many)
            dye = &DYES[coloured++ % LENGTH_OF(DYES)];
        else if (!dye)
            dye = group_count > 1 ? &DYES[group_of(kinds[value].habits, groups, &group_count)]
                                  : &WOOD_DYE;
        costumes[value] = (Costume){dye->fill, dye->ink, tiles, is_fixed, pieces_are_pegs(puzzle)};
    }
}

static uint32_t measure_reach(Arena *arena, const Puzzle *puzzle) {
    const Setup *setup = puzzle->setup;
    uint32_t *top_rows = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    uint32_t rows = setup && setup->lone_rectangle ? puzzle->rows : 1;
    for (uint32_t f = 0; setup && f < setup->figure_count; f++)
        rows = MAX(rows, setup->figures[f].spots[setup->figures[f].size - 1].row + 1);
    /* A value is first met in the first block of its shape. */
    for (Cell cell = 0; top_rows && puzzle->blocks && cell < puzzle->cell_count; cell++) {
        Value value = puzzle->start[cell];
        if (value == EMPTY || top_rows[value] > 0)
            continue;
        top_rows[value] = puzzle->cells[cell].row + 1;
        rows = MAX(rows, top_rows[value] - top_rows[puzzle->values[value].head] + 1);
    }
    return (uint32_t)MIN((uint64_t)rows * puzzle->columns, puzzle->cell_count);
}

uint32_t wardrobe_reach(const Wardrobe *wardrobe) {
    return wardrobe->reach;
}

static int compare_hangers(const void *a, const void *b) {
    return strcmp(((const Hanger *)a)->name, ((const Hanger *)b)->name);
}

const Wardrobe *wardrobe_new(Arena *arena, const Puzzle *puzzle) {
    Wardrobe *wardrobe = ARENA_NEW(arena, Wardrobe, 1);
    Kind *kinds = ARENA_NEW(arena, Kind, puzzle->value_count);
    Costume *costumes = ARENA_NEW(arena, Costume, puzzle->value_count);
    Hanger *hangers = ARENA_NEW(arena, Hanger, (size_t)puzzle->value_count + puzzle->cell_count);
    if (!wardrobe || !kinds || !costumes || !hangers)
        return NULL;
    study_rules(puzzle, kinds);
    dress(puzzle, kinds, costumes);
    size_t count = 0;
    for (uint32_t value = 1; value < piece_values(puzzle); value++)
        if (value_is_piece(puzzle, (Value)value))
            hangers[count++] = (Hanger){puzzle->values[value].name, costumes[value]};
    /* Interchangeable blocks have names of their own, but dress alike. */
    for (Cell cell = 0; puzzle->blocks && cell < puzzle_shown_cells(puzzle); cell++)
        if (value_is_piece(puzzle, puzzle->start[cell]))
            hangers[count++] = (Hanger){puzzle->start_names[cell], costumes[puzzle->start[cell]]};
    qsort(hangers, count, sizeof *hangers, compare_hangers);
    *wardrobe = (Wardrobe){measure_reach(arena, puzzle), count, hangers};
    return wardrobe;
}

Costume wardrobe_costume(const Wardrobe *wardrobe, const char *name) {
    const Hanger *hanger = bsearch(&(Hanger){.name = name}, wardrobe->hangers, wardrobe->count,
                                   sizeof(Hanger), compare_hangers);
    return hanger ? hanger->costume : (Costume){.fill = WOOD_DYE.fill, .ink = WOOD_DYE.ink};
}
