/* Stretches of the text that is being imported. */
#ifndef LF_IMPORT_SLICE_H
#define LF_IMPORT_SLICE_H

#include "import/importer.h"

typedef struct Slice {
    const char *at;
    size_t length;
} Slice;

/* For "%.*s" in a message; a long slice is cut short. */
#define SLICE_SHOWN(slice) slice_shown_length(slice), (slice).at
#define IMPORT_FAIL(import, slice, ...) \
    (import_fail((import), (slice).at, (slice).length, __VA_ARGS__), false)

static inline Slice import_whole(const Import *import) {
    return (Slice){import->text, import->length};
}

int slice_shown_length(Slice slice);
Slice slice_from(Slice slice, size_t offset);
/* Each takes something off the front of `rest`, and is false when there is none. A line comes
 * without the spaces at its end. */
bool slice_line(Slice *rest, Slice *line);
bool slice_word(Slice *rest, Slice *word);
bool slice_character(Slice *rest, Slice *character);

Slice slice_trim(Slice slice);
/* Whether it is this word in lower case, but for letter case. */
bool slice_is(Slice slice, const char *word);
bool slice_equal(Slice a, Slice b);
/* Whether it is not empty, and has only these ASCII characters. */
bool slice_only(Slice slice, const char *characters);
bool slice_has(Slice slice, const char *characters);
bool slice_is_number(Slice slice);
bool slice_is_space(Slice character);
/* Takes the next line that is not blank, trimmed. It is empty at the end. */
Slice slice_full_line(Slice *rest);
/* Passes over any of `gaps`, and takes what comes before the next. It is empty at the end. */
Slice slice_field(Slice *rest, const char *gaps);
/* `word` is in lower case, and the slice in any. */
bool slice_begins(Slice slice, const char *word);
/* How many of its bytes are among the letters. */
size_t slice_count(Slice slice, const char *letters);
/* Plain digits. A larger number comes out as UINT32_MAX. */
bool slice_number(Slice slice, uint32_t *number);

/* Adds to the warning. NULL is allowed. */
void import_add_warning(Import *import, const char *warning);

#endif
