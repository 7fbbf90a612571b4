#include "proof/certificate.h"

#include <string.h>

void certificate_break(Text *text) {
    bool is_first = text->length == 0 || strchr("{[\n", text->bytes[text->length - 1]);
    text_add(text, is_first ? "\n" : ",\n");
}

void certificate_begin(Text *text, const char *kind, const char *puzzle_text) {
    json_open(text, NULL, '{');
    json_string(text, "format", "leapfrog-certificate");
    json_number(text, "version", 1);
    json_string(text, "kind", kind);
    certificate_break(text);
    json_string(text, "puzzle", puzzle_text);
    certificate_break(text);
    json_open(text, "proof", '{');
}

lf_certificate certificate_end(Text *text, const char *kind, const char *argument) {
    text_add(text, "}}\n");
    const char *bytes = argument ? text_string(text) : NULL;
    return bytes ? (lf_certificate){kind, argument, bytes, text->length} : (lf_certificate){0};
}
