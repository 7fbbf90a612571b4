/* What stands behind the public header's handles. */
#ifndef LF_API_HANDLES_H
#define LF_API_HANDLES_H

#include "view/report.h"

/* Each handle begins with this, and so owns the memory that it and its contents are made of. */
typedef struct Handle {
    Budget budget;
    Arena arena;
} Handle;

/* A zeroed handle of `size` bytes, with the host's default memory cap. NULL when memory is out. */
void *handle_new(const lf_host *host, size_t size);
/* NULL is allowed. */
void handle_free(void *handle);

struct lf_puzzle {
    Handle handle;
    const char *name, *text;
    lf_source source;   /* a copy, for other ranks to read */
    const char *caveat; /* see Imported */
    Parsed parsed;
    lf_diagnostic error;
    const lf_diagnostic *warnings;
    lf_about about;
};

struct lf_result {
    Handle handle;
    Report report;
    lf_diagnostic error;
    const char *const *farthest;
    lf_certificate certificate;
};

/* The public form of a diagnostic about a puzzle. */
lf_diagnostic puzzle_diagnostic(const lf_puzzle *puzzle, const Diagnostic *diagnostic);

/* The result's report, or for NULL one that says that memory ran out. */
const Report *result_report(const lf_result *result);

#endif
