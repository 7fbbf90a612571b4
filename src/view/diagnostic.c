/* A message with its line and a caret, in the form that editors can jump to. */
#include "view/report.h"

#include "base/utf8.h"
#include "view/layout.h"

#include <string.h>

/* A long line, as a move list is, is cut to this many characters on each side of the caret. */
enum { CONTEXT = 60 };

/* A tab would put the caret out of line, and other control codes would act on the terminal. */
static void add_printable(Text *text, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(bytes + at, length - at, &character);
        if (size > 0 && character >= ' ' && (character < 0x7f || character >= 0xa0))
            text_add_bytes(text, bytes + at, size);
        else
            text_add(text, size > 0 && character == '\t' ? " " : "?");
        at += size > 0 ? size : 1;
    }
}

static void add_excerpt(Text *text, const lf_diagnostic *diagnostic) {
    const char *line = diagnostic->line_text;
    size_t length = strlen(line);
    size_t before = diagnostic->column > 0 ? diagnostic->column - 1 : 0;
    size_t first = utf8_offset(line, length, before > CONTEXT ? before - CONTEXT : 0);
    size_t caret = utf8_offset(line, length, before);
    size_t fault_end = utf8_offset(line, length, before + MIN(diagnostic->width, CONTEXT));
    size_t end = utf8_offset(line, length, before + CONTEXT);
    const char *cut = first > 0 ? "..." : "";

    text_format(text, "%5u | %s", diagnostic->line, cut);
    add_printable(text, line + first, end - first);
    text_add(text, end < length ? "...\n      | " : "\n      | ");
    add_repeated(text, ' ', strlen(cut) + utf8_width(line + first, caret - first));
    add_repeated(text, '^', MAX(utf8_width(line + caret, fault_end - caret), 1));
    end_line(text);
}

void diagnostic_as_text(Text *text, const lf_diagnostic *diagnostic) {
    if (diagnostic->name) {
        add_printable(text, diagnostic->name, strlen(diagnostic->name));
        text_add(text, diagnostic->line > 0 ? ":" : ": ");
    }
    if (diagnostic->line > 0)
        text_format(text, "%u:%u: ", diagnostic->line, diagnostic->column);
    text_add(text, diagnostic->is_warning ? "warning: " : "error: ");
    add_printable(text, diagnostic->message, strlen(diagnostic->message));
    end_line(text);
    if (diagnostic->line > 0 && diagnostic->line_text)
        add_excerpt(text, diagnostic);
}
