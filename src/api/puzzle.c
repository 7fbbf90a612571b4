/* Puzzles, and the built-in library. */
#include "api/handles.h"
#include "base/spelling.h"
#include "import/import.h"
#include "lang/library_files.h"
#include "view/about.h"

#include <string.h>

const char *lf_version(void) {
    return LEAPFROG_VERSION;
}

const char *lf_nearest_word(const char *word, const char *const *candidates, size_t count) {
    return nearest_word(word, candidates, count);
}

const char *lf_import_format(size_t index) {
    return import_format_name(index);
}

const char *lf_library_name(size_t index) {
    return index < library_file_count ? library_files[index].name : NULL;
}

const char *lf_library_text(const char *name) {
    for (size_t i = 0; i < library_file_count; i++)
        if (strcmp(library_files[i].name, name) == 0)
            return library_files[i].text;
    return NULL;
}

lf_diagnostic puzzle_diagnostic(const lf_puzzle *puzzle, const Diagnostic *diagnostic) {
    return (lf_diagnostic){.message = diagnostic->message,
                           .origin =
                               diagnostic->in_start_option ? LF_ORIGIN_START : LF_ORIGIN_PUZZLE,
                           .name = diagnostic->in_start_option ? "<start>" : puzzle->name,
                           .line = diagnostic->place.line,
                           .column = diagnostic->place.column,
                           .width = diagnostic->width,
                           .line_text = diagnostic->line_text};
}

static const char *copy_string(Arena *arena, const char *string) {
    return string ? arena_string(arena, string, strlen(string)) : NULL;
}

static lf_source copy_source(Arena *arena, const lf_source *source) {
    lf_setting *settings = ARENA_NEW(arena, lf_setting, source->setting_count);
    for (size_t i = 0; settings && i < source->setting_count; i++)
        settings[i] =
            (lf_setting){copy_string(arena, source->settings[i].name), source->settings[i].value};
    return (lf_source){.text =
                           source->text ? arena_string(arena, source->text, source->length) : NULL,
                       .length = source->text ? source->length : 0,
                       .settings = settings,
                       .setting_count = source->setting_count,
                       .metric = source->metric,
                       .start = copy_string(arena, source->start),
                       .from = copy_string(arena, source->from)};
}

static bool parse_into(lf_puzzle *puzzle, const lf_source *source) {
    Arena *arena = &puzzle->handle.arena;
    Setting *settings = ARENA_NEW(arena, Setting, source->setting_count);
    puzzle->name = copy_string(arena, source->name);
    puzzle->source = copy_source(arena, source);
    if (arena->failed)
        return false;
    for (size_t i = 0; i < source->setting_count; i++)
        settings[i] = (Setting){source->settings[i].name, source->settings[i].value};
    ParseInput input = {.text = source->text,
                        .length = source->length,
                        .settings = settings,
                        .setting_count = source->setting_count,
                        .metric = source->metric,
                        .start = source->start};
    Imported imported = import_puzzle(arena, &input, source->from);
    puzzle->parsed = imported.parsed;
    puzzle->text = imported.text;
    puzzle->caveat = imported.caveat;
    lf_diagnostic *warnings = ARENA_NEW(arena, lf_diagnostic, puzzle->parsed.warning_count);
    if (puzzle->parsed.out_of_memory || !warnings)
        return false;
    for (size_t i = 0; i < puzzle->parsed.warning_count; i++) {
        warnings[i] = puzzle_diagnostic(puzzle, &puzzle->parsed.warnings[i]);
        warnings[i].is_warning = true;
    }
    puzzle->warnings = warnings;
    puzzle->error = puzzle_diagnostic(puzzle, &puzzle->parsed.error);
    if (puzzle->parsed.puzzle)
        puzzle->about = about_puzzle(arena, &puzzle->parsed);
    return !arena->failed;
}

lf_puzzle *lf_puzzle_parse(const lf_host *host, const lf_source *source) {
    lf_puzzle *puzzle = handle_new(host, sizeof *puzzle);
    if (puzzle && parse_into(puzzle, source))
        return puzzle;
    handle_free(puzzle);
    return NULL;
}

void lf_puzzle_free(lf_puzzle *puzzle) {
    handle_free(puzzle);
}

const lf_diagnostic *lf_puzzle_error(const lf_puzzle *puzzle) {
    return puzzle && !puzzle->parsed.puzzle ? &puzzle->error : NULL;
}

const lf_diagnostic *lf_puzzle_warning(const lf_puzzle *puzzle, size_t index) {
    return puzzle && index < puzzle->parsed.warning_count ? &puzzle->warnings[index] : NULL;
}

const lf_about *lf_puzzle_about(const lf_puzzle *puzzle) {
    return puzzle && puzzle->parsed.puzzle ? &puzzle->about : NULL;
}
