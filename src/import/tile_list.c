#include "import/tile_list.h"

#include <string.h>

static const char SEPARATORS[] = ",;:=[](){}|/\"'";
static const char ROW_ENDS[] = ";])}/";
static const char BLANKS[] = "0_.-*";
static const char NAMES[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

typedef struct {
    Import *import;
    TileList *list;
    bool by_character; /* as in 123456708 */
    bool begins_row, begins_line;
} Cutter;

size_t tile_number(const TileWord *word) {
    size_t number = 0;
    if (word->is_blank)
        return 0;
    if (!slice_is_number(word->text) || word->text.length > 4)
        return SIZE_MAX;
    for (size_t i = 0; i < word->text.length; i++)
        number = number * 10 + (size_t)(word->text.at[i] - '0');
    return number;
}

/* Such as 1,234,567. */
static bool is_grouped_figure(Slice word) {
    for (size_t i = 0; i < word.length; i++)
        if (!strchr((word.length - i) % 4 == 0 ? "," : "0123456789", word.at[i]))
            return false;
    return word.length > 4 && word.length % 4 != 0;
}

static bool add_word(Cutter *cutter, Slice text) {
    TileList *list = cutter->list;
    if (list->count == LENGTH_OF(list->words))
        return IMPORT_FAIL(cutter->import, text, "a board may have at most %d cells",
                           MOST_TILE_CELLS);
    list->words[list->count++] =
        (TileWord){text, slice_only(text, BLANKS), cutter->begins_row, cutter->begins_line};
    cutter->begins_row = cutter->begins_line = false;
    return true;
}

static bool add_run(Cutter *cutter, Slice run) {
    if (slice_is(run, "goal") || slice_is(run, "->") || slice_is(run, "\u2192"))
        cutter->list->goal = cutter->list->count;
    if (run.length == 0 || slice_is(run, "start") || slice_is(run, "goal") || slice_is(run, "->") ||
        slice_is(run, "\u2192"))
        return true;
    bool is_whole = !cutter->by_character;
    if (is_whole && (slice_only(run, BLANKS) || slice_only(run, NAMES)))
        return add_word(cutter, run);
    Slice rest = run;
    for (Slice mark; slice_character(&rest, &mark);) {
        if (!slice_only(mark, NAMES) && (is_whole || !slice_only(mark, BLANKS)))
            return IMPORT_FAIL(cutter->import, mark,
                               "'%.*s' cannot be part of a tile, which is a number or a letter",
                               SLICE_SHOWN(mark));
        if (!is_whole && !add_word(cutter, mark))
            return false;
    }
    return true;
}

static bool cut_word(Cutter *cutter, Slice word) {
    if (!cutter->by_character && is_grouped_figure(word))
        return add_word(cutter, word);
    Slice run = {word.at, 0};
    for (const char *at = word.at; at < word.at + word.length; at++) {
        if (!strchr(SEPARATORS, *at)) {
            run.length++;
            continue;
        }
        if (!add_run(cutter, run))
            return false;
        cutter->begins_row |= strchr(ROW_ENDS, *at) != NULL;
        run = (Slice){at + 1, 0};
    }
    return add_run(cutter, run);
}

/* A spreadsheet's "#DIV/0!" is a row gone wrong, and must not vanish. */
static bool is_comment(Slice line) {
    Slice first;
    return *line.at == '#' && slice_word(&line, &first) && !slice_has(first, "/!?,;");
}

static bool cut_text(Import *import, TileList *list, bool by_character) {
    Cutter cutter = {.import = import, .list = list, .by_character = by_character};
    Slice rest = import_whole(import);
    list->count = list->goal = 0;
    for (Slice line; slice_line(&rest, &line);) {
        bool is_rule = slice_only(slice_trim(line), "+-=") && slice_trim(line).length > 3;
        if (is_rule || slice_is_remark(line) || is_comment(line))
            continue;
        cutter.begins_row = cutter.begins_line = true;
        for (Slice word; slice_word(&line, &word);)
            if (!cut_word(&cutter, word))
                return false;
    }
    return true;
}

/* Among numbers with no other blank, an x is one. */
static void take_crosses_for_blanks(TileList *list) {
    for (size_t i = 0; i < list->count; i++)
        if (list->words[i].is_blank ||
            (!slice_is_number(list->words[i].text) && !slice_is(list->words[i].text, "x")))
            return;
    for (size_t i = 0; i < list->count; i++)
        list->words[i].is_blank = slice_is(list->words[i].text, "x");
}

/* Whether words are runs of tiles with nothing between them: then no blank stands by itself. */
static bool is_run_together(const Import *import, TileList *list) {
    Import trial = import_trial(import->text, import->length);
    bool is_cut = cut_text(&trial, list, false);
    take_crosses_for_blanks(list);
    size_t longer = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->words[i].is_blank)
            return false;
        longer += list->words[i].text.length > 1;
    }
    return longer == list->count && (list->count > 0 || !is_cut);
}

bool tile_list_read(Import *import, TileList *list) {
    bool read = cut_text(import, list, is_run_together(import, list));
    take_crosses_for_blanks(list);
    return read;
}
