#include "support/random_slides.h"

#include "base/bits.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    uint64_t seed;
    char *text;
    size_t size, length;
    unsigned cells;
    char pieces[64];
} Writer;

__attribute__((format(printf, 2, 3))) static void say(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    writer->length += (size_t)vsnprintf(writer->text + writer->length,
                                        writer->size - writer->length, format, arguments);
    va_end(arguments);
}

static unsigned below(Writer *writer, unsigned bound) {
    return random_below(&writer->seed, bound);
}

static void write_graph(Writer *writer) {
    unsigned cells = writer->cells = 5 + below(writer, 4);
    say(writer, "board graph\ncells 1..%u\n%s 1..%u\n", cells, below(writer, 3) ? "loop" : "line",
        cells);
    for (unsigned chords = 1 + below(writer, 3); chords > 0; chords--) {
        unsigned a = below(writer, cells);
        say(writer, "line %u %u\n", a + 1, (a + 2 + below(writer, cells - 3)) % cells + 1);
    }
    say(writer, "rule slide%s: any . -> . any\n", below(writer, 5) ? "" : " forward");
}

static void write_board(Writer *writer) {
    static const struct {
        unsigned cells;
        const char *text;
    } BOARDS[] = {
        {6, "board grid 3x2\nrule slide: any . -> . any\n"},
        {8, "board grid 4x2\nrule slide: any . -> . any\n"},
        {7, "board grid\n  ..#\n  ...\n  #..\nrule slide: any . -> . any\n"},
        {8, "board grid\n  ...\n  .#.\n  ...\nrule hop knight orthogonal: any . -> . any\n"},
        {6, "board triangle 3\nrule slide: any . -> . any\n"},
        {8, "board ring 8\nrule slide: any . -> . any\nrule jump: x y . -> . y x\n"},
        {7, "board line 7\nrule slide: any . -> . any\nrule jump: x y . -> . y x\n"},
    };
    say(writer, "group x y = any\n");
    unsigned choice = below(writer, LENGTH_OF(BOARDS) + 4);
    if (choice >= LENGTH_OF(BOARDS)) {
        write_graph(writer);
        return;
    }
    writer->cells = BOARDS[choice].cells;
    say(writer, "%s", BOARDS[choice].text);
}

static void write_arrangement(Writer *writer, const char *keyword, unsigned wild_in_eight) {
    for (unsigned i = writer->cells; i > 1; i--) {
        unsigned other = below(writer, i);
        char piece = writer->pieces[other];
        writer->pieces[other] = writer->pieces[i - 1];
        writer->pieces[i - 1] = piece;
    }
    say(writer, "%s", keyword);
    for (unsigned i = 0; i < writer->cells; i++)
        say(writer, " %c", below(writer, 8) < wild_in_eight ? '?' : writer->pieces[i]);
    say(writer, "\n");
}

void random_slides_text(uint64_t seed, char *text, size_t size) {
    Writer writer = {.seed = hash_step(7, seed), .size = size};
    writer.text = text;
    write_board(&writer);
    unsigned holes = below(&writer, 4) ? 1 : 2 + below(&writer, 2);
    unsigned kinds = below(&writer, 3) ? 8 : 2 + below(&writer, 4);
    for (unsigned i = 0; i < writer.cells; i++)
        writer.pieces[i] = (char)(i < holes ? '.' : 'A' + (i - holes) % kinds);
    write_arrangement(&writer, "start", 0);
    unsigned style = below(&writer, 6);
    for (unsigned goals = style == 0 ? 3 : 1; goals > 0; goals--)
        write_arrangement(&writer, "goal", style == 1 || style == 2 ? 3 : 0);
    if (below(&writer, 5) == 0)
        say(&writer, "metric plays\n");
    if (style == 2)
        say(&writer, below(&writer, 2) ? "rest 1\n" : "rest most\n");
}
