#include "import/importer.h"

#include <stdarg.h>
#include <stdio.h>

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
