/* What each reader of another format provides. It is handed valid UTF-8 whose lines end in \n, and
 * writes .leap text. */
#ifndef LF_IMPORT_IMPORTER_H
#define LF_IMPORT_IMPORTER_H

#include "base/text.h"

typedef struct Import {
    Arena *arena;
    const char *text; /* terminated */
    size_t length;
    Text leap;
    const char *message;  /* the first fault; it begins in lower case, and has no final full stop */
    size_t offset, width; /* its bytes in the text */
    const char *warning;  /* NULL, or something assumed that the user should know */
    const char *caveat;   /* NULL, or sentences that belong beside a verdict of impossible */
    const struct Setting *settings;
    size_t setting_count;
    /* NULL, or the place in the text that the first line of `leap` copies, from that column on. */
    const char *copied;
    uint32_t copied_column;
} Import;

typedef enum { FIT_NO, FIT_MAYBE, FIT_CERTAIN } ImportFit;

typedef struct Importer {
    const char *name;        /* for --from */
    const char *description; /* such as "a Rush Hour board" */
    /* Takes time in proportion to the text. A slip in a .leap file must never look certain. */
    ImportFit (*fit)(const char *text, size_t length);
    /* False after a fault, or when memory is out. */
    bool (*convert)(Import *import);
} Importer;

/* Records a fault at some bytes of the text, and is false. */
bool import_fail(Import *import, const char *at, size_t width, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Declares a parameter in the .leap text, and gives what --set makes it, or else `usual`. */
int64_t import_parameter(Import *import, const char *name, int64_t usual);

#endif
