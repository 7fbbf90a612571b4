#include "view/estimate.h"

#include "base/bits.h"
#include "view/json.h"
#include "view/layout.h"

/* In the largest of the units, each `step` times the last, that leaves at least one. */
static void add_amount(Text *text, double amount, double step, const char *const *units,
                       size_t unit_count) {
    double scaled = amount;
    size_t unit = 0;
    for (; scaled >= step && unit < unit_count; unit++)
        scaled /= step;
    if (unit == unit_count)
        text_format(text, "%.1e%s", amount, units[0]);
    else
        text_format(text, "%.*f%s", unit > 0 && scaled < 99.95, scaled, units[unit]);
}

static void add_bytes(Text *text, double bytes) {
    static const char *const units[] = {" bytes", " KB", " MB", " GB", " TB", " PB"};
    add_amount(text, bytes, 1024, units, LENGTH_OF(units));
}

static void add_positions(Text *text, double positions) {
    static const char *const units[] = {"", " thousand", " million", " billion", " trillion"};
    add_amount(text, positions, 1000, units, LENGTH_OF(units));
    text_add(text, " positions");
}

static void add_doubts(Text *text, const lf_estimate *estimate) {
    enum { FAR_MORE = 10 };
    if (estimate->most_positions > estimate->positions * FAR_MORE) {
        text_add(text, " That may be far too low: there could be ");
        add_positions(text, estimate->most_positions);
        text_add(text, ".");
    }
    if (estimate->has_folder && estimate->disk > estimate->free_disk) {
        text_add(text, " The disk has only ");
        add_bytes(text, estimate->free_disk);
        text_add(text, " free.");
    }
}

static void add_advice(Text *text, const lf_estimate *estimate) {
    text_add(text, " Only ");
    add_bytes(text, estimate->allowed);
    text_add(text, " of memory is allowed");
    if (estimate->disk == 0)
        text_add(text, ".");
    else if (estimate->has_folder)
        text_add(text, ", so what does not fit will be kept on disk.");
    else
        text_add(text, "; with --workdir DIR, what does not fit is kept on disk.");
}

void estimate_as_text(Text *text, const lf_estimate *estimate) {
    Text words = {.arena = text->arena};
    text_format(&words, "Estimate for %s: %s ", estimate->work,
                estimate->at_most ? "at most" : "roughly");
    add_positions(&words, estimate->positions);
    text_add(&words, ", ");
    add_bytes(&words, estimate->memory);
    text_add(&words, " of memory, and ");
    if (estimate->disk > 0)
        add_bytes(&words, estimate->disk);
    text_add(&words, estimate->disk > 0 ? " in a work folder." : "no disk.");
    if (estimate->memory > estimate->allowed)
        add_advice(&words, estimate);
    add_doubts(&words, estimate);
    if (text_string(&words))
        add_wrapped(text, text_string(&words), 0);
}

static void add_count(Text *text, const char *key, double count) {
    json_string(text, key, arena_format(text->arena, "%.0f", count));
}

void estimate_as_json(Text *text, const lf_estimate *estimate) {
    json_open(text, NULL, '{');
    json_string(text, "status", "solved");
    json_open(text, "estimate", '{');
    json_string(text, "work", estimate->work);
    json_bool(text, "at_most", estimate->at_most);
    add_count(text, "positions", estimate->positions);
    if (estimate->most_positions > 0)
        add_count(text, "most_positions", estimate->most_positions);
    add_count(text, "memory", estimate->memory);
    add_count(text, "disk", estimate->disk);
    add_count(text, "allowed", estimate->allowed);
    text_add(text, "}}\n");
}
