#include "import/importer.h"

#include "lang/parse.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool import_fail(Import *import, const char *at, size_t width, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!import->message) {
        import->message = arena_format(import->arena, "%s", message);
        import->offset = (size_t)(at - import->text);
        import->width = width;
    }
    return false;
}

int64_t import_parameter(Import *import, const char *name, int64_t usual) {
    text_format(&import->leap, "let %s = %" PRId64 "\n", name, usual);
    for (size_t i = import->setting_count; i-- > 0;)
        if (strcmp(import->settings[i].name, name) == 0)
            return import->settings[i].value;
    return usual;
}
