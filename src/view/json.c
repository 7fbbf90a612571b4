#include "view/json.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <string.h>

static void begin_value(Text *text, const char *key) {
    if (text->length > 0 && !strchr("{[\n", text->bytes[text->length - 1]))
        text_add(text, ", ");
    if (key)
        text_format(text, "\"%s\": ", key);
}

void json_open(Text *text, const char *key, char bracket) {
    begin_value(text, key);
    text_add_bytes(text, &bracket, 1);
}

void json_string(Text *text, const char *key, const char *value) {
    begin_value(text, key);
    if (!value) {
        text_add(text, "null");
        return;
    }
    text_add(text, "\"");
    for (const char *end = value + strlen(value); value < end;) {
        uint32_t character = 0;
        size_t size = utf8_decode(value, (size_t)(end - value), &character);
        if (size == 0)
            text_add(text, "\\ufffd");
        else if (character == '"' || character == '\\')
            text_format(text, "\\%c", *value);
        else if (character == '\n')
            text_add(text, "\\n");
        else if (character < ' ')
            text_format(text, "\\u%04x", character);
        else
            text_add_bytes(text, value, size);
        value += size > 0 ? size : 1;
    }
    text_add(text, "\"");
}

void json_number(Text *text, const char *key, uint64_t value) {
    begin_value(text, key);
    text_format(text, "%" PRIu64, value);
}

void json_ordinal(Text *text, const char *key, uint64_t value) {
    if (value > 0)
        json_number(text, key, value);
    else
        json_string(text, key, NULL);
}

void json_count(Text *text, const char *key, uint64_t value) {
    begin_value(text, key);
    text_format(text, "\"%" PRIu64 "\"", value);
}

void json_bool(Text *text, const char *key, bool value) {
    begin_value(text, key);
    text_add(text, value ? "true" : "false");
}
