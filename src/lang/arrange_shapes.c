/* The `place` and `cover` statements. */
#include "lang/arrange.h"

#include <stdlib.h>
#include <string.h>

enum { LETTERS = 26, MOST_SPOTS = 1 << 21 };

/* side = number [".." number] */
static bool read_side(Reader *reader, const Word *word, const char *text, size_t length,
                      SideRange *side) {
    const char *dots = strstr(text, "..");
    size_t first = dots && dots < text + length ? (size_t)(dots - text) : length;
    if (!word_part_number(reader, word, text, first, "a side", 1, MAX_CELLS, &side->least))
        return false;
    side->most = side->least;
    /* A range may be empty, so that `2..{n}` can be swept from n = 1. */
    return first == length || word_part_number(reader, word, dots + 2, length - first - 2, "a side",
                                               0, MAX_CELLS, &side->most);
}

/* size = side "x" side; for a square, side */
static bool read_size(Reader *reader, const Word *word, Rectangles *kind) {
    const char *cross = strpbrk(word->text, "xX");
    if (!cross == kind->oblongs)
        return FAIL(reader, word->span,
                    kind->oblongs ? "a size is columns by rows, as in '2x3' or '1..4x2'"
                                  : "a square has one side, as in 'place square 2'");
    size_t first = cross ? (size_t)(cross - word->text) : strlen(word->text);
    const char *second = cross ? cross + 1 : word->text;
    return read_side(reader, word, word->text, first, &kind->width) &&
           read_side(reader, word, second, strlen(second), &kind->height);
}

static int compare_spots(const void *first, const void *second) {
    const Spot *a = first;
    const Spot *b = second;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

static void tidy_spots(Spot *spots, uint32_t count) {
    Spot corner = {UINT32_MAX, UINT32_MAX};
    for (uint32_t i = 0; i < count; i++)
        corner = (Spot){MIN(corner.column, spots[i].column), MIN(corner.row, spots[i].row)};
    for (uint32_t i = 0; i < count; i++)
        spots[i] = (Spot){spots[i].column - corner.column, spots[i].row - corner.row};
    qsort(spots, count, sizeof *spots, compare_spots);
}

static bool read_picture(Reader *reader, const Statement *statement, Figure *picture) {
    Layout layout;
    if (!picture_read(reader, statement, true, &layout))
        return false;
    Spot *spots = ARENA_NEW(reader->arena, Spot, layout.marks.count);
    const char *name = NULL;
    for (uint32_t i = 0; spots && i < layout.marks.count; i++) {
        const Mark *mark = &layout.marks.at[i];
        if (mark_is_no_cell(mark) || word_is(&mark->word, "."))
            continue;
        if (!word_check_name(reader, &mark->word, "a shape"))
            return false;
        if (name && strcmp(name, mark->word.text) != 0)
            return FAIL(reader, mark->word.span,
                        "a shape is drawn with one name; give each shape a 'place' of its own");
        name = mark->word.text;
        spots[picture->size++] = (Spot){mark->column, mark->row};
    }
    if (!name)
        return spots && FAIL(reader, statement->keyword,
                             "the shape has no cells; draw them with a letter, and gaps with '.'");
    tidy_spots(spots, picture->size);
    picture->spots = spots;
    return true;
}

/* rectangles = ("rectangle" | "square" | "oblong") [size] */
static bool read_rectangles(Reader *reader, Words words, uint32_t *at, Rectangles *kind) {
    static const char *const names[] = {"rectangle", "square", "oblong"};
    size_t choice = 0;
    if (!words_choose(reader, words, (*at)++, "a shape, or a picture below", names,
                      LENGTH_OF(names), &choice))
        return false;
    *kind = (Rectangles){{1, MAX_CELLS}, {1, MAX_CELLS}, choice != 2, choice != 1, false};
    return *at == words.count || is_letter(words.at[*at].text[0]) ||
           read_size(reader, &words.at[(*at)++], kind);
}

/* place = "place" [number | "any"] (rectangles motion* | motion* picture)
 * motion = "turned" | "flipped" */
bool read_place(Reader *reader, Syntax *syntax, const Statement *statement) {
    static const char *const motions[] = {"turned", "flipped"};
    ShapeSyntax shape = {.span = statement->keyword, .copies = 1};
    if (syntax->board.type != &grid_board)
        return FAIL(reader, shape.span, "shapes are placed on a grid, as in 'board grid 8x1'");
    if (!setup_begin(reader, syntax, statement) ||
        !words_split(reader, statement->rest, &shape.words))
        return false;
    Words words = shape.words;
    uint32_t at = words.count > 0 && (word_is(words.at, "any") || is_digit(words.at[0].text[0]));
    if (at > 0 && word_is(words.at, "any"))
        shape.copies = ANY_COPIES;
    else if (at > 0 &&
             !words_number(reader, words, 0, "the number of copies", 0, MAX_CELLS, &shape.copies))
        return false;
    if (!(statement->body_count > 0 ? read_picture(reader, statement, &shape.picture)
                                    : read_rectangles(reader, words, &at, &shape.rectangles)))
        return false;
    for (size_t choice = 0; at < words.count; at++) {
        if (!words_choose(reader, words, at, "a way to move the shape", motions, 2, &choice))
            return false;
        *(choice == 0 ? &shape.turned : &shape.flipped) = true;
    }
    shape.rectangles.turned = shape.turned;
    return LIST_ADD(reader->arena, syntax->setup->shapes, shape);
}

/* cover = "cover" */
bool read_cover(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    syntax->setup->model.covers = true;
    return words_split(reader, statement->rest, &words) && words_end_at(reader, words, 0, "cover");
}

typedef struct Gallery {
    Reader *reader;
    const SetupSyntax *setup;
    LIST_OF(Figure) figures;
    KeyTable known;
    size_t spots;
} Gallery;

/* A figure that two statements share would make one set of cells count twice. */
static bool add_figure(Gallery *gallery, Figure figure) {
    Reader *reader = gallery->reader;
    const ShapeSyntax *shapes = gallery->setup->shapes.at;
    gallery->spots += figure.size;
    if (gallery->spots > MOST_SPOTS)
        return FAIL(reader, shapes[figure.shape].span,
                    "there are too many shapes to place together; limit their sizes");
    uint32_t number =
        key_add(reader->arena, &gallery->known, figure.spots, figure.size * sizeof(Spot));
    if (number == NOT_IN_TABLE)
        return false;
    if (number >= gallery->figures.count)
        return LIST_ADD(reader->arena, gallery->figures, figure);
    uint32_t owner = gallery->figures.at[number].shape;
    return owner == figure.shape ||
           FAIL(reader, shapes[figure.shape].span,
                "line %u places this shape too; give the number of copies there, as in 'place 2 "
                "square'",
                shapes[owner].span.line->number);
}

static bool add_images(Gallery *gallery, uint32_t number) {
    enum { FAR = 1 << 30 };
    const ShapeSyntax *shape = &gallery->setup->shapes.at[number];
    uint32_t size = shape->picture.size;
    for (unsigned image = 0; image < 8; image++) {
        if ((image % 4 > 0 && !shape->turned) || (image >= 4 && !shape->flipped))
            continue;
        Spot *spots = arena_copy(gallery->reader->arena, shape->picture.spots, size, sizeof *spots);
        if (!spots)
            return false;
        for (uint32_t i = 0; i < size; i++) {
            spots[i].column = image >= 4 ? FAR - spots[i].column : spots[i].column;
            for (unsigned turn = 0; turn < image % 4; turn++)
                spots[i] = (Spot){FAR - spots[i].row, spots[i].column};
        }
        tidy_spots(spots, size);
        if (!add_figure(gallery, (Figure){number, size, spots}))
            return false;
    }
    return true;
}

static bool add_rectangles(Gallery *gallery, const Board *board, uint32_t number) {
    for (uint32_t height = 1; height <= board->rows; height++) {
        for (uint32_t width = 1; width <= board->columns; width++) {
            if (!rectangles_allow(&gallery->setup->shapes.at[number].rectangles, width, height))
                continue;
            uint32_t size = width * height;
            Spot *spots = ARENA_NEW(gallery->reader->arena, Spot, size);
            for (uint32_t i = 0; spots && i < size; i++)
                spots[i] = (Spot){i % width, i / width};
            if (!spots || !add_figure(gallery, (Figure){number, size, spots}))
                return false;
        }
    }
    return true;
}

/* A value for each copy that there could be: letters if they are enough, or else numbers. */
static bool name_copies(Reader *reader, Syntax *syntax) {
    Puzzle *puzzle = &syntax->puzzle;
    uint32_t most = MIN(puzzle->cell_count, UINT16_MAX);
    uint64_t wanted = 0;
    for (uint32_t i = 0; i < syntax->setup->shapes.count; i++)
        wanted += syntax->setup->shapes.at[i].copies;
    if (MIN(wanted, puzzle->cell_count) > most)
        return FAIL(reader, syntax->setup->span, "too many copies: the limit is %u", most);
    ValueInfo *values = ARENA_NEW(reader->arena, ValueInfo, most + 1);
    const char **names = ARENA_NEW(reader->arena, const char *, puzzle->cell_count);
    if (!values || !names)
        return false;
    values[EMPTY].name = ".";
    for (uint32_t i = 1; i <= most; i++)
        values[i] = (ValueInfo){.name = MIN(wanted, most) <= LETTERS && i <= LETTERS
                                            ? arena_format(reader->arena, "%c", 'A' + i - 1)
                                            : arena_format(reader->arena, "%u", i),
                                .head = (Value)i};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        names[cell] = ".";
    puzzle->values = values;
    puzzle->value_count = most + 1;
    puzzle->set_words = (uint32_t)bitset_words(most + 1);
    puzzle->start_names = names;
    puzzle->start = ARENA_NEW(reader->arena, Value, puzzle->cell_count);
    return !reader->arena->failed;
}

bool setup_finish_shapes(Reader *reader, Syntax *syntax) {
    Setup *model = &syntax->setup->model;
    const ShapeSyntax *shapes = syntax->setup->shapes.at;
    model->shape_count = syntax->setup->shapes.count;
    uint32_t *copies = ARENA_NEW(reader->arena, uint32_t, model->shape_count);
    Gallery gallery = {.reader = reader, .setup = syntax->setup};
    for (uint32_t i = 0; copies && i < model->shape_count; i++) {
        copies[i] = shapes[i].copies;
        bool is_drawn = shapes[i].picture.size > 0;
        if (!is_drawn && model->shape_count == 1 && copies[i] == 1 && !model->covers)
            model->lone_rectangle = &shapes[i].rectangles;
        else if (is_drawn ? !add_images(&gallery, i) : !add_rectangles(&gallery, &syntax->board, i))
            return false;
    }
    model->copies = copies;
    model->figures = gallery.figures.at;
    model->figure_count = gallery.figures.count;
    return copies && name_copies(reader, syntax);
}
