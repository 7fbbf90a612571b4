#include "view/about.h"

#include "lang/reader.h"
#include "view/json.h"
#include "view/layout.h"
#include "view/play.h"

#include <inttypes.h>

static const char *genre_name(const Puzzle *puzzle) {
    if (puzzle->tour)
        return puzzle->tour->aim == AIM_COVER ? "tour" : "route";
    return puzzle->setup   ? "counting"
           : puzzle->train ? "trains"
           : puzzle->chess ? "chess"
           : puzzle->plane ? "army"
                           : "moving";
}

lf_about about_puzzle(Arena *arena, const Parsed *parsed) {
    const Puzzle *puzzle = parsed->puzzle;
    Text task = {.arena = arena};
    about_add_task(&task, parsed);
    lf_parameter *parameters = ARENA_NEW(arena, lf_parameter, parsed->parameter_count);
    size_t count = 0;
    for (size_t i = 0; parameters && i < parsed->parameter_count; i++) {
        const Parameter *given = &parsed->parameters[i];
        if (given->is_plain)
            parameters[count++] = (lf_parameter){given->name, given->value};
    }
    return (lf_about){.title = puzzle->title,
                      .source = puzzle->source,
                      .note = puzzle->note,
                      .genre = genre_name(puzzle),
                      .unit = play_unit(puzzle),
                      .task = text_string(&task),
                      .parameter_count = count,
                      .parameters = parameters};
}

void about_as_text(Text *text, const lf_about *about) {
    const char *const paragraphs[] = {about->title, about->note, about->task};
    for (size_t i = 0; i < LENGTH_OF(paragraphs); i++) {
        if (!paragraphs[i])
            continue;
        text_add(text, text->length > 0 ? "\n" : "");
        add_wrapped(text, paragraphs[i], 0);
    }
}

static void add_warning(Text *text, const lf_diagnostic *warning) {
    json_open(text, NULL, '{');
    json_string(text, "message", warning->message);
    json_ordinal(text, "line", warning->line);
    json_ordinal(text, "column", warning->column);
    json_number(text, "width", warning->width);
    text_add(text, "}");
}

void about_as_json(Text *text, const lf_about *about, const lf_diagnostic *warnings, size_t count) {
    json_open(text, NULL, '{');
    json_string(text, "status", "solved");
    json_string(text, "title", about->title);
    json_string(text, "source", about->source);
    json_string(text, "note", about->note);
    json_string(text, "genre", about->genre);
    json_string(text, "unit", about->unit);
    json_string(text, "task", about->task);
    json_open(text, "parameters", '[');
    for (size_t i = 0; i < about->parameter_count; i++) {
        json_open(text, NULL, '{');
        json_string(text, "name", about->parameters[i].name);
        text_format(text, ", \"value\": %" PRId64 "}", about->parameters[i].value);
    }
    text_add(text, "]");
    json_open(text, "warnings", '[');
    for (size_t i = 0; i < count; i++)
        add_warning(text, &warnings[i]);
    text_add(text, "]}\n");
}
