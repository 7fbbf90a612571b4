/* Reading files, standard input and the built-in library. */
#ifndef LF_CLI_INPUT_H
#define LF_CLI_INPUT_H

#include "console.h"

#include <stdio.h>

/* Begin with all zero, and free `bytes`, which is kept terminated once anything is added. */
typedef struct Buffer {
    char *bytes;
    size_t length, capacity;
    bool failed; /* memory ran out, and later additions were ignored */
} Buffer;

/* Takes a Buffer, and has the form of lf_output.write. */
void buffer_add(void *buffer, const char *bytes, size_t length);

/* What messages call the file at `path`, where "-" is standard input. */
const char *input_name(const char *path);

/* The rest return LF_SOLVED, or else tell the user what went wrong and return its status. */

lf_status input_open(Console *console, const char *path, FILE **file);
void input_close(FILE *file);

/* Text for the library, which decodes whatever has no zero bytes. Begin with `path` and `file`. */
typedef struct TextStream {
    const char *path;
    FILE *file;
    bool has_begun, is_utf16, is_big_endian, after_return;
    int ahead[2]; /* the first bytes, which show the encoding; the next to be read is last */
    size_t ahead_count;
} TextStream;

/* Adds the next line, with \n for any kind of line end, or nothing once the text has ended. UTF-16
 * is added as UTF-8. A line may have 4 MB. */
lf_status input_line(Console *console, TextStream *stream, Buffer *buffer);
/* Adds all the lines, which may have 16 MB. */
lf_status input_lines(Console *console, TextStream *stream, Buffer *buffer);

/* Reads the file that `operand` names or, failing that, the built-in puzzle. */
lf_status input_puzzle(Console *console, const char *operand, Buffer *text);

#endif
