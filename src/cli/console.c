#define _DEFAULT_SOURCE
#include "console.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Some searches give no estimate, and none needs as long as this to find its bearings. */
enum { SECONDS_FOR_AN_ESTIMATE = 10 };

static atomic_bool interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    atomic_store(&interrupted, true);
}

bool console_interrupted(void) {
    return atomic_load_explicit(&interrupted, memory_order_relaxed);
}

static bool is_cancelled(void *context) {
    (void)context;
    return console_interrupted();
}

static void catch_signals(void) {
    /* Without SA_RESTART, so that Ctrl-C also ends a wait for input. */
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action.sa_handler = SIG_IGN;
    /* A closed pipe or a limit on the size of files is then an error, and leaves no draft. */
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}

static void erase_progress(Console *console) {
    if (console->progress_drawn)
        (void)fputs("\r\033[K", stderr);
    console->progress_drawn = false;
}

typedef struct {
    char text[24];
} Figure;

/* Such as "12.3M". */
static Figure abbreviate(double amount, double step) {
    const char *prefix = " KMGTPE";
    for (; amount >= step && prefix[1] != '\0'; prefix++)
        amount /= step;
    Figure figure;
    (void)snprintf(figure.text, sizeof figure.text, *prefix == ' ' ? "%.0f" : "%.1f%c", amount,
                   *prefix);
    return figure;
}

/* A line that wrapped could not be erased. */
static int terminal_width(void) {
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void draw_progress(void *context, const lf_progress *progress) {
    Console *console = context;
    bool goes_on = strcmp(console->activity, progress->activity) == 0 &&
                   progress->positions >= console->positions &&
                   progress->seconds > console->seconds;
    char rate[40] = "";
    if (goes_on) {
        double each_second = (double)(progress->positions - console->positions) /
                             (progress->seconds - console->seconds);
        (void)snprintf(rate, sizeof rate, " (%s/s)", abbreviate(each_second, 1000).text);
    } else {
        (void)snprintf(console->activity, sizeof console->activity, "%s", progress->activity);
        console->positions = progress->positions;
        console->seconds = progress->seconds;
    }
    char line[200];
    (void)snprintf(line, sizeof line, "%s: depth %" PRIu64 ", %s positions%s, %sB, %.0f s",
                   console->activity, progress->depth,
                   abbreviate((double)progress->positions, 1000).text, rate,
                   abbreviate((double)progress->memory, 1024).text, progress->seconds);
    (void)fprintf(stderr, "\r%.*s\033[K", terminal_width() - 1, line);
    console->progress_drawn = true;
}

void console_note(void *context, const char *sentence) {
    erase_progress(context);
    (void)fprintf(stderr, "%s\n", sentence);
}

static void write_message(void *context, const char *bytes, size_t length) {
    erase_progress(context);
    (void)fwrite(bytes, 1, length, stderr);
}

/* Unbuffered, so that a batch's answers come as they are found, and whole despite Ctrl-C. */
static void write_result(void *context, const char *bytes, size_t length) {
    Console *console = context;
    erase_progress(console);
    for (size_t done = 0; done < length && console->write_error == 0;) {
        ssize_t written = write(STDOUT_FILENO, bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            console->write_error = errno;
    }
}

void console_await_estimate(const Console *console) {
    if (!console->only_estimates)
        return;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
    alarm(SECONDS_FOR_AN_ESTIMATE);
}

bool console_foretell(void *context, const lf_estimate *estimate) {
    Console *console = context;
    if (console->only_estimates)
        console->has_estimated = lf_write_estimate(&console->results, estimate);
    else if (estimate->is_long)
        lf_write_estimate(&(lf_output){.write = write_message, .context = console}, estimate);
    return !console->only_estimates;
}

static bool is_live_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

static lf_format format_asked(const Request *request) {
    if (request->json)
        return LF_FORMAT_JSON;
    if (request->csv || request->bfile)
        return request->csv ? LF_FORMAT_CSV : LF_FORMAT_BFILE;
    return request->pgn ? LF_FORMAT_PGN : LF_FORMAT_TEXT;
}

void console_open(Console *console, Request *request) {
    *console = (Console){.results = {.write = write_result,
                                     .context = console,
                                     .format = format_asked(request),
                                     .notation = request->notation,
                                     .boards = request->boards},
                         .only_estimates = request->estimate};
    request->options.context = console;
    request->options.cancelled = is_cancelled;
    request->options.progress = is_live_terminal() ? draw_progress : NULL;
    request->options.explain = request->verbose ? console_note : NULL;
    catch_signals();
}

bool console_close(Console *console) {
    erase_progress(console);
    if ((fflush(stdout) != 0 || ferror(stdout)) && console->write_error == 0)
        console->write_error = errno;
    /* A reader that has left, as `head` does, wants no complaint. */
    if (console->write_error != 0 && console->write_error != EPIPE)
        (void)fprintf(stderr, "leapfrog: error: cannot write to standard output: %s\n",
                      strerror(console->write_error));
    return console->write_error == 0;
}

bool console_goes_on(const Console *console) {
    return !console_interrupted() && console->write_error == 0;
}

lf_output console_messages(Console *console) {
    return (lf_output){
        .write = write_message, .context = console, .format = console->results.format};
}

void console_print(Console *console, const char *text) {
    write_result(console, text, strlen(text));
}

lf_status console_written(Console *console, bool written) {
    if (written)
        return LF_SOLVED;
    if (!lf_write_result(&console->results, NULL))
        console_note(console, "leapfrog: out of memory");
    return LF_UNKNOWN;
}

lf_status console_result(Console *console, const lf_result *result) {
    const lf_summary *summary = lf_result_summary(result);
    if (summary->error)
        return console_error(console, summary->error);
    lf_status written = console_written(console, lf_write_result(&console->results, result));
    return written == LF_SOLVED ? summary->status : written;
}

static void tell(Console *console, const lf_diagnostic *diagnostic) {
    lf_diagnostic named = *diagnostic;
    if (!named.name)
        named.name = "leapfrog";
    if (!lf_write_diagnostic(&(lf_output){.write = write_message, .context = console}, &named))
        console_note(console, diagnostic->message);
}

lf_status console_error(Console *console, const lf_diagnostic *error) {
    tell(console, error);
    if (console->results.format == LF_FORMAT_JSON)
        console_written(console, lf_write_diagnostic(&console->results, error));
    return LF_ERROR;
}

lf_status console_fail(Console *console, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return console_error(console, &(lf_diagnostic){.message = message});
}

void console_warnings(Console *console, const lf_puzzle *puzzle) {
    for (size_t i = 0; lf_puzzle_warning(puzzle, i); i++)
        tell(console, lf_puzzle_warning(puzzle, i));
}
