#include "view/catalogue.h"

#include "base/bits.h"
#include "view/json.h"
#include "view/layout.h"

#include <stdlib.h>
#include <string.h>

/* The N of the source's "No. N", or 0. */
static unsigned long book_number(const CatalogueEntry *entry) {
    const char *mark = entry->source ? strstr(entry->source, "No. ") : NULL;
    return mark ? strtoul(mark + strlen("No. "), NULL, 10) : 0;
}

static int compare_entries(const void *left, const void *right) {
    const CatalogueEntry *a = left;
    const CatalogueEntry *b = right;
    /* No number wraps round to the greatest. */
    unsigned long a_rank = book_number(a) - 1;
    unsigned long b_rank = book_number(b) - 1;
    if (a_rank != b_rank)
        return a_rank < b_rank ? -1 : 1;
    return strcmp(a->name, b->name);
}

void catalogue_as_text(Text *text, CatalogueEntry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, compare_entries);
    size_t width = strlen("Name");
    for (size_t i = 0; i < count; i++)
        width = MAX(width, width_of(entries[i].name));
    add_left(text, "Name", width);
    text_add(text, "  No.  Title\n");
    for (size_t i = 0; i < count; i++) {
        unsigned long number = book_number(&entries[i]);
        add_left(text, entries[i].name, width);
        add_right(text, number > 0 ? grouped_number(text->arena, number) : "", strlen("  No."));
        text_format(text, "  %s", entries[i].title ? entries[i].title : "");
        end_line(text);
    }
}

void catalogue_as_json(Text *text, CatalogueEntry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, compare_entries);
    json_open(text, NULL, '{');
    json_string(text, "status", "solved");
    json_open(text, "puzzles", '[');
    for (size_t i = 0; i < count; i++) {
        json_open(text, NULL, '{');
        json_string(text, "name", entries[i].name);
        json_ordinal(text, "number", book_number(&entries[i]));
        json_string(text, "title", entries[i].title);
        json_string(text, "source", entries[i].source);
        text_add(text, "}");
    }
    text_add(text, "]}\n");
}
