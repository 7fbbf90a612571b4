/* What the fuzzers share: small limits that do not depend on the clock, and checks that abort. */
#ifndef LF_TESTS_FUZZ_HARNESS_H
#define LF_TESTS_FUZZ_HARNESS_H

#include "leapfrog.h"

/* libFuzzer calls this with each input. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Mutation begins once the last seed has been read. */
extern bool fuzz_has_mutated;

/* One thread, no clock, and so little memory that a large puzzle ends quickly. */
extern const lf_host fuzz_host;

/* Unless the promise holds, prints it with the detail, which may be NULL, and aborts. */
void fuzz_require(bool holds, const char *promise, const char *detail);
/* A terminated copy, for the caller to free. */
char *fuzz_string(const uint8_t *data, size_t size);
/* lf_solve, interrupted after it has polled so many times. */
lf_result *fuzz_solve(const lf_puzzle *puzzle, unsigned polls);
/* Writes the result as text and as JSON, each of which must be UTF-8. */
void fuzz_write(const lf_result *result);
void fuzz_draw(const lf_puzzle *puzzle, const lf_result *result, lf_view view);
/* Parses the source, and writes its error or checks that `show` gives text that shows the same.
 * NULL unless it is a puzzle. */
lf_puzzle *fuzz_read(const lf_source *source);

#endif
