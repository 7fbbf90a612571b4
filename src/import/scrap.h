/* Stretches of the text that is being imported. */
#ifndef LF_IMPORT_SCRAP_H
#define LF_IMPORT_SCRAP_H

#include "import/importer.h"

typedef struct Scrap {
    const char *at;
    size_t length;
} Scrap;

/* For "%.*s" in a message; a long scrap is cut short. */
#define SCRAP_SHOWN(scrap) scrap_shown_length(scrap), (scrap).at
#define SCRAP_FAIL(import, scrap, ...) import_fail(import, (scrap).at, (scrap).length, __VA_ARGS__)

int scrap_shown_length(Scrap scrap);
Scrap scrap_from(Scrap scrap, size_t offset);
Scrap scrap_trim(Scrap scrap);
/* Takes the next line that is not blank, trimmed. It is empty at the end. */
Scrap scrap_line(Scrap *rest);
/* Passes over any of `gaps`, and takes what comes before the next. It is empty at the end. */
Scrap scrap_word(Scrap *rest, const char *gaps);
/* In these two, `word` is in lower case, and the scrap in any. */
bool scrap_begins(Scrap scrap, const char *word);
bool scrap_is(Scrap scrap, const char *word);
/* How many of its bytes are among the letters. */
size_t scrap_count(Scrap scrap, const char *letters);
/* Plain digits. A larger number comes out as UINT32_MAX. */
bool scrap_number(Scrap scrap, uint32_t *number);

/* Adds to the warning. NULL is allowed. */
void import_add_warning(Import *import, const char *warning);

#endif
