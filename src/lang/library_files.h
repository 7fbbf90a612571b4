/* The folder of puzzles, which the build turns into this table. */
#ifndef LF_LANG_LIBRARY_FILES_H
#define LF_LANG_LIBRARY_FILES_H

#include <stddef.h>

typedef struct LibraryFile {
    const char *name; /* the file's, without ".leap" */
    const char *text;
} LibraryFile;

/* In order of name. */
extern const LibraryFile library_files[];
extern const size_t library_file_count;

#endif
