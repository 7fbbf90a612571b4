/* The three streams, the progress line and Ctrl-C. */
#ifndef LF_CLI_CONSOLE_H
#define LF_CLI_CONSOLE_H

#include "request.h"

typedef struct Console {
    lf_output results;                  /* standard output, in the format that was asked for */
    int write_error;                    /* the errno of the first failed write of a result, or 0 */
    bool only_estimates, has_estimated; /* an estimate then stands for the result */

    bool progress_drawn;
    char activity[64]; /* with the next two, the last report, from which the rate is worked out */
    uint64_t positions;
    double seconds;
} Console;

/* Also points the request's options at the console, and begins to catch interrupts. */
void console_open(Console *console, Request *request);
/* Returns false, having said why, if some of the output was lost. */
bool console_close(Console *console);

bool console_interrupted(void);
/* Whether there is any point in putting another question. */
bool console_goes_on(const Console *console);

/* Standard error, in the format that was asked for. */
lf_output console_messages(Console *console);
/* With --estimate, interrupts the question that follows if it gives none in good time. */
void console_await_estimate(const Console *console);
/* For the library to call, with the console as context. Both write to standard error. */
void console_note(void *context, const char *sentence);
bool console_foretell(void *context, const lf_estimate *estimate);
/* Writes to standard output as it stands. */
void console_print(Console *console, const char *text);
/* Writes a result or its error, and returns its status. */
lf_status console_result(Console *console, const lf_result *result);
/* For a call to one of the lf_write functions: says so if it ran out of memory. */
lf_status console_written(Console *console, bool written);
/* Writes the message to standard error and, if JSON was asked for, to standard output. Both return
 * LF_ERROR. */
lf_status console_error(Console *console, const lf_diagnostic *error);
lf_status console_fail(Console *console, const char *format, ...) PRINTF_LIKE(2, 3);
void console_warnings(Console *console, const lf_puzzle *puzzle);

#endif
