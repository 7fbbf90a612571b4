/* Writing the file that -o names, where "-" is standard output. Both functions return LF_SOLVED, or
 * else tell the user what went wrong and return its status. */
#ifndef LF_CLI_OUTPUT_H
#define LF_CLI_OUTPUT_H

#include "console.h"

/* Finds the usual faults before any long work is done: a missing or closed folder, or a path that
 * is the puzzle's own. */
lf_status output_check(Console *console, const char *path, const char *puzzle_path);
/* A file is replaced whole or not at all, even if the process is killed. A device or a pipe is
 * simply written to. */
lf_status output_write(Console *console, const char *path, const char *bytes, size_t size);

#endif
