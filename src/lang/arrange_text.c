/* Writing `arrange` and `place` back as text, and reading a solution to them. */
#include "lang/arrange.h"

#include "base/spelling.h"

#include <string.h>

static void show_figure(Text *text, const Figure *figure) {
    Spot far = {0, 0};
    for (uint32_t i = 0; i < figure->size; i++)
        far = (Spot){MAX(far.column, figure->spots[i].column), figure->spots[i].row};
    for (uint32_t row = 0, next = 0; row <= far.row; row++) {
        text_add(text, " ");
        for (uint32_t column = 0; column <= far.column; column++) {
            bool is_in = next < figure->size && figure->spots[next].row == row &&
                         figure->spots[next].column == column;
            next += is_in;
            text_add(text, is_in ? " X" : " .");
        }
        text_add(text, "\n");
    }
}

static void show_pieces(Text *text, Terms pieces) {
    text_add(text, pieces.count == 0 ? "arrange o*0" : "arrange");
    for (uint32_t first = 0, end = 0; first < pieces.count; first = end) {
        while (end < pieces.count && pieces.at[end].symbol == pieces.at[first].symbol)
            end++;
        text_format(text, " %s", pieces.at[first].symbol->name);
        if (end - first > 1)
            text_format(text, "*%u", end - first);
    }
    text_add(text, "\n");
}

void setup_show(Text *text, const Syntax *syntax) {
    const SetupSyntax *setup = syntax->setup;
    if (syntax->kind == KIND_ARRANGE)
        show_pieces(text, setup->pieces);
    for (uint32_t i = 0; i < setup->shapes.count; i++) {
        const ShapeSyntax *shape = &setup->shapes.at[i];
        text_add(text, "place");
        for (uint32_t w = 0; w < shape->words.count; w++)
            text_format(text, " %s", shape->words.at[w].text);
        text_add(text, "\n");
        if (shape->picture.size > 0)
            show_figure(text, &shape->picture);
    }
    if (setup->model.covers)
        text_add(text, "cover\n");
}

void setup_show_aparts(Text *text, const Syntax *syntax) {
    for (uint32_t i = 0; i < syntax->setup->aparts.count; i++) {
        const ApartSyntax *apart = &syntax->setup->aparts.at[i];
        text_add(text, apart->along ? "apart along" : "apart");
        for (uint32_t w = 0; w < apart->directions.words.count; w++)
            text_format(text, " %s", apart->directions.words.at[w]);
        text_add(text, ":");
        for (uint32_t t = 0; t < apart->terms.count; t++)
            text_format(text, " %s", apart->terms.at[t].symbol->name);
        text_add(text, "\n");
    }
}

/* The copies of shapes may have any names, and are numbered as they come. */
static bool read_value(Reader *reader, const Puzzle *puzzle, KeyTable *names, const Word *word,
                       Value *value) {
    uint32_t number = key_add(reader->arena, names, word->text, strlen(word->text));
    *value = (Value)number;
    if (number == NOT_IN_TABLE || (number != EMPTY && !word_check_name(reader, word, "a piece")))
        return false;
    if (number < puzzle->value_count)
        return true;
    Guess guess = {.word = word->text};
    for (uint32_t known = 1; known < puzzle->value_count; known++)
        guess_offer(&guess, puzzle->values[known].name);
    return FAIL(reader, word->span, "the puzzle has no piece '%s'%s", word->text,
                reader_suggest(reader, guess.nearest, ""));
}

static bool read_values(Reader *reader, const Puzzle *puzzle, Words words, Value *position) {
    KeyTable names = {0};
    for (uint32_t i = 0; i < (puzzle->setup->shape_count > 0 ? 1 : puzzle->value_count); i++) {
        const char *name = puzzle->values[i].name;
        if (key_add(reader->arena, &names, name, strlen(name)) == NOT_IN_TABLE)
            return false;
    }
    uint32_t given = 0;
    for (uint32_t i = 0; i < words.count; i++) {
        if (word_is(&words.at[i], "/") || word_is(&words.at[i], "-"))
            continue;
        if (given < puzzle->cell_count &&
            !read_value(reader, puzzle, &names, &words.at[i], &position[given]))
            return false;
        given++;
    }
    return given == puzzle->cell_count ||
           FAIL(reader, words.span, "this word list has %u cell%s, but the board has %u", given,
                plural_s(given), puzzle->cell_count);
}

const Value *setup_read_position(Arena *arena, const Puzzle *puzzle, const char *text,
                                 Diagnostic *error) {
    size_t length = strlen(text);
    if (length > MAX_TEXT_BYTES) {
        *error = (Diagnostic){.message = "the position is too long"};
        return NULL;
    }
    char *flat = arena_string(arena, text, length);
    Value *position = ARENA_NEW(arena, Value, puzzle->cell_count);
    if (!flat || !position)
        return NULL;
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)flat[i] < ' ')
            flat[i] = ' ';
    Line line = {.text = flat, .length = (uint32_t)length, .number = 1};
    Reader reader = {.arena = arena, .input = &(ParseInput){0}};
    Words words;
    bool is_read = words_split(&reader, span_trim(span_of_line(&line)), &words) &&
                   words_expand(&reader, words, &words) &&
                   read_values(&reader, puzzle, words, position);
    *error = reader.error;
    return is_read ? position : NULL;
}
