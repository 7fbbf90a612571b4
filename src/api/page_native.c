/* The page that plays a puzzle: a template, with the puzzle and the engine put into it. */
#include "leapfrog.h"

#ifdef LEAPFROG_HAS_PAGE

#include "api/handles.h"
#include "api/page_files.h"
#include "base/bits.h"
#include "view/json.h"

#include <inttypes.h>
#include <string.h>

/* The page is not told of formats, so it is given the .leap text that was understood. */
static void add_leap_text(Text *text, const lf_source *source) {
    lf_puzzle *puzzle = lf_puzzle_parse(NULL, source);
    if (puzzle && puzzle->text)
        text_add(text, puzzle->text);
    else
        text_add_bytes(text, source->text, source->length);
    text->arena->failed |= !puzzle;
    lf_puzzle_free(puzzle);
}

static void add_source(Text *json, const lf_source *source) {
    static const char *const metrics[] = {[LF_METRIC_MOVES] = "moves",
                                          [LF_METRIC_RUNS] = "runs",
                                          [LF_METRIC_PLAYS] = "plays",
                                          [LF_METRIC_REVERSALS] = "reversals"};
    Text text = {.arena = json->arena};
    add_leap_text(&text, source);
    json_open(json, NULL, '{');
    json_string(json, "name", source->name);
    json_string(json, "text", text_string(&text));
    json_open(json, "settings", '{');
    for (size_t i = 0; i < source->setting_count; i++) {
        json_string(json, NULL, source->settings[i].name);
        text_format(json, ": %" PRId64, source->settings[i].value);
    }
    text_add(json, "}");
    json_string(json, "start", source->start);
    json_string(json, "metric", metrics[source->metric]);
    text_add(json, "}");
}

/* With no `<` in it, nothing in a puzzle can end the element or begin a comment. */
static void add_puzzle(Text *page, const lf_source *source) {
    Text json = {.arena = page->arena};
    if (source)
        add_source(&json, source);
    else
        text_add(&json, "null");
    text_add(page, "<script type=\"application/json\" id=\"puzzle\">");
    for (size_t i = 0; i < json.length; i++) {
        if (json.bytes[i] == '<')
            text_add(page, "\\u003c");
        else
            text_add_bytes(page, &json.bytes[i], 1);
    }
    text_add(page, "</script>\n");
}

static void add_base64(Text *page, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = MIN(size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        text_add(page, group);
    }
}

const char *lf_write_page(const lf_output *output, const lf_source *source) {
    static const char mark[] = "<!--DATA-->";
    const char *gap = strstr(page_template, mark);
    Budget budget;
    budget_init(&budget, NULL, NULL);
    Arena arena = {.budget = &budget};
    Text page = {.arena = &arena};
    text_add_bytes(&page, page_template, (size_t)(gap - page_template));
    add_puzzle(&page, source);
    text_add(&page, "<script type=\"application/gzip\" id=\"wasm\">");
    add_base64(&page, (const unsigned char *)page_wasm, page_wasm_size);
    text_add(&page, "</script>");
    text_add(&page, gap + strlen(mark));
    bool whole = !arena.failed;
    if (whole)
        output->write(output->context, text_string(&page), page.length);
    arena_free(&arena);
    return whole ? NULL : "memory ran out";
}

#else

const char *lf_write_page(const lf_output *output, const lf_source *source) {
    (void)output;
    (void)source;
    return "this build has no page: install clang, lld, wasi-libc and clang's wasm32 runtime "
           "(`./dev build` does), and build again with LEAPFROG_PAGE on";
}

#endif
