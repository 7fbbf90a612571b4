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
/* Adds to the buffer, up to and including the next `last` byte, or with EOF all that is left. */
lf_status input_read(Console *console, const char *path, FILE *file, int last, Buffer *buffer);
/* Reads the file that `operand` names or, failing that, the built-in puzzle. */
lf_status input_puzzle(Console *console, const char *operand, Buffer *text);

#endif
