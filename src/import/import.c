/* Which formats there are, and how one is told from another. */
#include "import/import.h"

#include "base/decode.h"
#include "base/spelling.h"
#include "base/utf8.h"
#include "import/boards.h"
#include "import/epd.h"
#include "import/graph.h"
#include "lang/limits.h"

#include <string.h>

static const Importer *const IMPORTERS[] = {
    &RUSH_IMPORTER,   &TILES_IMPORTER,  &TILES_BLANK_FIRST_IMPORTER,
    &BLOCKS_IMPORTER, &PEGS_IMPORTER,   &XSB_IMPORTER,
    &FEN_IMPORTER,    &EDGES_IMPORTER,  &DIMACS_IMPORTER,
    &HCP_IMPORTER,    &GRAPH6_IMPORTER,
};

static const char LEAP[] = "leap";

const char *import_format_name(size_t index) {
    if (index == 0)
        return LEAP;
    return index <= LENGTH_OF(IMPORTERS) ? IMPORTERS[index - 1]->name : NULL;
}

static Imported refusal(const char *message) {
    return (Imported){.parsed.error.message = message};
}

static Imported refusal_at(const Import *import, const char *message) {
    const char *at = import->text + import->offset;
    const char *line = import->text;
    uint32_t number = 1;
    for (const char *next = line; next < at; next++) {
        if (*next == '\n') {
            number++;
            line = next + 1;
        }
    }
    size_t width = MIN(import->width, strcspn(at, "\n"));
    return (Imported){
        .parsed.error = {.place = {number, (uint32_t)utf8_count(line, (size_t)(at - line)) + 1},
                         .width = (uint32_t)utf8_count(at, width),
                         .message = message,
                         .line_text = arena_string(import->arena, line, strcspn(line, "\n"))}};
}

static void add_warning(Arena *arena, Parsed *parsed, const char *message) {
    Diagnostic *warnings = ARENA_NEW(arena, Diagnostic, parsed->warning_count + 1);
    if (!warnings)
        return;
    for (size_t i = 0; i < parsed->warning_count; i++)
        warnings[i] = parsed->warnings[i];
    warnings[parsed->warning_count++].message = message;
    parsed->warnings = warnings;
}

static Imported parse_text(Arena *arena, ParseInput input, const char *text, size_t length) {
    input.text = text;
    input.length = length;
    return (Imported){.parsed = parse_puzzle(arena, &input), .text = text};
}

static Imported convert(Import import, const Importer *importer, const ParseInput *input) {
    if (!importer->convert(&import) || !text_string(&import.leap)) {
        /* A reader's own tables lie outside the arena, which has not seen them fail. */
        import.arena->failed |= !import.message;
        return refusal_at(&import, import.message);
    }
    Imported imported =
        parse_text(import.arena, *input, text_string(&import.leap), import.leap.length);
    Parsed *parsed = &imported.parsed;
    if (import.copied && parsed->error.place.line == 1 && !parsed->error.in_start_option &&
        parsed->error.place.column >= import.copied_column) {
        size_t rest = strlen(import.copied);
        size_t offset =
            utf8_offset(import.copied, rest, parsed->error.place.column - import.copied_column);
        import_fail(&import, import.copied + offset,
                    utf8_offset(import.copied + offset, rest - offset, parsed->error.width), "%s",
                    parsed->error.message);
        return refusal_at(&import, import.message);
    }
    /* Nobody has seen the text that these would point into. */
    parsed->warning_count = 0;
    if (!parsed->error.in_start_option)
        parsed->error = (Diagnostic){.message = parsed->error.message};
    /* A caveat, and the warning that goes with it, are about the text's own start. */
    if (input->start && import.caveat)
        return imported;
    if (import.warning)
        add_warning(import.arena, parsed, import.warning);
    imported.caveat = import.caveat;
    return imported;
}

/* Whether a line begins with a statement that no other format has, or with a slip for one. */
static bool has_statement(const Import *import, bool or_slip) {
    static const char *const keywords[] = {"title",   "start", "rule",   "board",
                                           "tour",    "route", "chess",  "let",
                                           "arrange", "place", "engine", "expect"};
    Slice rest = import_whole(import);
    for (Slice line, word; slice_line(&rest, &line);) {
        char copy[16] = "";
        if (!slice_word(&line, &word) || word.length >= sizeof copy ||
            word.at[word.length - 1] == ':')
            continue;
        for (size_t i = 0; i < LENGTH_OF(keywords); i++)
            if (slice_is(word, keywords[i]))
                return true;
        memcpy(copy, word.at, word.length);
        if (or_slip && word.length > 3 && nearest_word(copy, keywords, LENGTH_OF(keywords)))
            return true;
    }
    return false;
}

static Imported ask_for_format(Import import, const Importer *const *candidates, size_t count) {
    if (count == 1 && !candidates[0]->convert(&import) && import.message)
        return refusal_at(&import, arena_format(import.arena, "if this is %s (--from %s): %s",
                                                candidates[0]->description, candidates[0]->name,
                                                import.message));
    Text message = {.arena = import.arena};
    text_add(&message, "this is not .leap text; say what it is, as it might be ");
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            text_add(&message, i + 1 < count ? ", " : " or ");
        text_format(&message, "%s (--from %s)", candidates[i]->description, candidates[i]->name);
    }
    import.offset = strspn(import.text, " \t\n");
    import.width = import.length;
    return refusal_at(&import, text_string(&message));
}

static Imported detect(Import import, const ParseInput *input) {
    Imported as_leap = parse_text(import.arena, *input, import.text, import.length);
    if (as_leap.parsed.puzzle || as_leap.parsed.out_of_memory || has_statement(&import, false))
        return as_leap;
    const Importer *candidates[LENGTH_OF(IMPORTERS)];
    size_t count = 0;
    ImportFit best = FIT_MAYBE;
    for (size_t i = 0; i < LENGTH_OF(IMPORTERS); i++) {
        ImportFit fit = IMPORTERS[i]->fit(import.text, import.length);
        if (fit > best) {
            best = fit;
            count = 0;
        }
        if (fit == best)
            candidates[count++] = IMPORTERS[i];
    }
    if (count == 1 && best == FIT_CERTAIN)
        return convert(import, candidates[0], input);
    if (count == 0 || has_statement(&import, true))
        return as_leap;
    return ask_for_format(import, candidates, count);
}

static Imported unknown_format(Arena *arena, const char *from) {
    Text message = {.arena = arena};
    text_format(&message, "unknown format '%s'; choose from %s", from, LEAP);
    for (size_t i = 0; i < LENGTH_OF(IMPORTERS); i++)
        text_format(&message, ", %s", IMPORTERS[i]->name);
    return refusal(text_string(&message));
}

static Imported read_as(Import import, const ParseInput *input, const char *from) {
    if (!from)
        return detect(import, input);
    if (strcmp(from, LEAP) == 0)
        return parse_text(import.arena, *input, import.text, import.length);
    for (size_t i = 0; i < LENGTH_OF(IMPORTERS); i++)
        if (strcmp(from, IMPORTERS[i]->name) == 0)
            return convert(import, IMPORTERS[i], input);
    return unknown_format(import.arena, from);
}

Imported import_puzzle(Arena *arena, const ParseInput *input, const char *from) {
    Decoded decoded = {0};
    /* UTF-16 takes up to twice the room, after its mark. */
    if (input->length / 2 <= MAX_TEXT_BYTES + 1)
        decoded = decode_text(arena, input->text, input->length);
    /* The parser says what is wrong with bytes that are no text, or too many. */
    if (!arena->failed && (!decoded.text || decoded.length > MAX_TEXT_BYTES))
        return (Imported){.parsed = parse_puzzle(arena, input)};
    Import import = {.arena = arena,
                     .text = decoded.text,
                     .length = decoded.length,
                     .leap = {.arena = arena},
                     .settings = input->settings,
                     .setting_count = input->setting_count};
    Imported imported = decoded.text ? read_as(import, input, from) : refusal(NULL);
    if (arena->failed)
        return (Imported){
            .parsed = {.error.message = "there is not enough memory to read the puzzle",
                       .out_of_memory = true}};
    return imported;
}
