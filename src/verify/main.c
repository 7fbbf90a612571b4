/* leapfrog-verify: the command line of the certificate checker. */
#define _POSIX_C_SOURCE 200809L
#include "base/utf8.h"
#include "import/import.h"
#include "lang/library_files.h"
#include "lang/limits.h"
#include "lang/parse.h"
#include "verify/verify.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACCEPTED = 0, REJECTED = 1, BAD_INPUT = 2, READ_SIZE = 1 << 16, MOST_CERTIFICATE_MIB = 500 };

static const char HELP[] =
    "Usage: leapfrog-verify PUZZLE FILE [OPTIONS]\n\n"
    "Checks a certificate written by 'leapfrog prove' against the puzzle's own rules.\n"
    "It uses exact arithmetic, and none of the solver's engines or analysis.\n"
    "PUZZLE is a .leap file, - for standard input, or a name from 'leapfrog list'.\n"
    "FILE may be - too. Give the same --set, --start, --metric and --from as to 'prove'.\n\n"
    "Options:\n"
    "  --set NAME=N     give a parameter another value; may be repeated\n"
    "  --metric M       count in moves, runs or plays\n"
    "  --start \"WORDS\"  another start, as a word list in cell order\n"
    "  --from FORMAT    the format of PUZZLE, where it is not .leap text\n"
    "  --json           write JSON\n"
    "  --version        print the version\n"
    "  --help           print this help\n\n"
    "Example:\n"
    "  leapfrog prove four-frogs -o frogs.json\n"
    "  leapfrog-verify four-frogs frogs.json\n\n"
    "Exit status: 0 accepted; 1 rejected or damaged; 2 bad usage or an unreadable puzzle\n"
    "or file.\n";

typedef struct {
    Arena *arena;
    const char *operands[2];
    size_t operand_count;
    bool help, version, json;
    Setting *settings;
    ParseInput input;
    const char *from;
    char fault[1024]; /* the first */
    Place place;      /* of a fault in the puzzle */
} Invocation;

PRINTF_LIKE(2, 3) static void fail(Invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (call->fault[0] == '\0')
        (void)vsnprintf(call->fault, sizeof call->fault, format, arguments);
    va_end(arguments);
}

static void set_parameter(Invocation *call, char *value) {
    char *equals = strchr(value, '=');
    char *end = NULL;
    errno = 0;
    long long number = equals ? strtoll(equals + 1, &end, 10) : 0;
    if (!equals || equals == value || end == equals + 1 || *end != '\0' || errno != 0) {
        fail(call, "--set takes a name and a whole number, such as n=5, not '%s'", value);
        return;
    }
    *equals = '\0';
    call->settings[call->input.setting_count++] = (Setting){value, number};
}

static void set_metric(Invocation *call, const char *value) {
    for (lf_metric metric = LF_METRIC_MOVES; metric <= LF_METRIC_PLAYS; metric++) {
        if (strcmp(value, metric_name(metric)) == 0) {
            call->input.metric = metric;
            return;
        }
    }
    fail(call, "unknown metric '%s'; choose from moves, runs, plays", value);
}

static bool *find_flag(Invocation *call, const char *word) {
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        return &call->help;
    if (strcmp(word, "--version") == 0)
        return &call->version;
    return strcmp(word, "--json") == 0 ? &call->json : NULL;
}

/* Returns whether it used up `next`, the argument that follows, which may be NULL. */
static bool read_option(Invocation *call, char *word, char *next) {
    bool *flag = find_flag(call, word);
    if (flag) {
        *flag = true;
        return false;
    }
    char *equals = strchr(word, '=');
    char *value = next && strncmp(next, "--", 2) != 0 ? next : NULL;
    if (equals) {
        *equals = '\0';
        value = equals + 1;
    }
    if (strcmp(word, "--set") != 0 && strcmp(word, "--metric") != 0 &&
        strcmp(word, "--start") != 0 && strcmp(word, "--from") != 0)
        fail(call, "unknown option '%s'; 'leapfrog-verify --help' lists them", word);
    else if (!value)
        fail(call, "%s needs a value", word);
    else if (strcmp(word, "--set") == 0)
        set_parameter(call, value);
    else if (strcmp(word, "--metric") == 0)
        set_metric(call, value);
    else if (strcmp(word, "--from") == 0)
        call->from = value;
    else
        call->input.start = value;
    return value && !equals;
}

static void read_arguments(Invocation *call, int count, char **arguments) {
    call->input.settings = call->settings = ARENA_NEW(call->arena, Setting, (size_t)count);
    bool options_ended = false;
    for (int i = 1; call->settings && i < count; i++) {
        char *word = arguments[i];
        if (!options_ended && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!options_ended && word[0] == '-' && word[1] != '\0')
            i += read_option(call, word, arguments[i + 1]);
        else if (call->operand_count < LENGTH_OF(call->operands))
            call->operands[call->operand_count++] = word;
        else
            fail(call, "unexpected argument '%s'; see 'leapfrog-verify --help'", word);
    }
    if (call->help || call->version)
        return;
    if (call->operand_count < 2)
        fail(call, "too few arguments; write 'leapfrog-verify PUZZLE FILE'");
    else if (strcmp(call->operands[0], "-") == 0 && strcmp(call->operands[1], "-") == 0)
        fail(call, "'-' is given twice, but standard input can be read only once");
}

/* The caller frees the bytes with budget_free. NULL, with errno set, if they cannot be read.
 * Reading stops soon after `most` bytes, or after two zero bytes that would be no text even in
 * UTF-16. */
static char *read_file(Budget *budget, const char *path, size_t most, size_t *length) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return NULL;
    char *bytes = NULL;
    size_t capacity = 0;
    int error = 0;
    *length = 0;
    for (bool more = true; more;) {
        if (!budget_reserve(budget, &bytes, &capacity, *length + READ_SIZE, 1)) {
            error = ENOMEM;
            break;
        }
        size_t got = fread(bytes + *length, 1, READ_SIZE, file);
        error = ferror(file) ? errno : 0;
        *length += got;
        more = got == READ_SIZE && *length <= most && (bytes[*length - 1] || bytes[*length - 2]);
    }
    if (file != stdin)
        (void)fclose(file);
    if (error != 0)
        budget_free(budget, bytes);
    errno = error;
    return error == 0 ? bytes : NULL;
}

static const char *library_text(const char *name) {
    for (size_t i = 0; i < library_file_count; i++)
        if (strcmp(library_files[i].name, name) == 0)
            return library_files[i].text;
    return NULL;
}

static const Puzzle *load_puzzle(Invocation *call) {
    const char *name = call->operands[0];
    char *bytes =
        read_file(call->arena->budget, name, (size_t)4 * MAX_TEXT_BYTES, &call->input.length);
    int error = errno;
    call->input.text = bytes ? bytes : library_text(name);
    if (!call->input.text) {
        fail(call, "cannot read '%s' (%s), and no built-in puzzle has that name", name,
             strerror(error));
        return NULL;
    }
    if (!bytes)
        call->input.length = strlen(call->input.text);
    Parsed parsed = import_puzzle(call->arena, &call->input, call->from).parsed;
    budget_free(call->arena->budget, bytes);
    if (!parsed.puzzle) {
        call->place = parsed.error.place;
        if (parsed.error.in_start_option)
            call->operands[0] = "--start";
        fail(call, "%s", parsed.out_of_memory ? "out of memory" : parsed.error.message);
    }
    return parsed.puzzle;
}

static void print_member(const char *key, const char *text) {
    printf(", \"%s\": \"", key);
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = 0;
        size_t size = utf8_decode(text, (size_t)(end - text), &character);
        if (size == 0 || character < ' ' || character == '"' || character == '\\')
            printf("\\u%04x", size == 0 ? 0xfffdU : (unsigned)character);
        else
            printf("%.*s", (int)size, text);
        text += MAX(size, 1);
    }
    printf("\"");
}

static int report_fault(const Invocation *call) {
    unsigned line = call->place.line;
    unsigned column = call->place.column;
    if (line > 0)
        (void)fprintf(stderr, "%s:%u:%u: error: %s\n", call->operands[0], line, column,
                      call->fault);
    else
        (void)fprintf(stderr, "leapfrog-verify: error: %s\n", call->fault);
    if (call->json) {
        printf("{\"status\": \"error\", \"accepted\": false");
        print_member("message", call->fault);
        if (line > 0)
            printf(", \"line\": %u, \"column\": %u}\n", line, column);
        else
            printf(", \"line\": null, \"column\": null}\n");
    }
    return BAD_INPUT;
}

static void print_json_verdict(const Puzzle *puzzle, const Verdict *verdict) {
    bool accepted = verdict->proved != PROVED_NOTHING;
    printf("{\"status\": \"%s\", \"accepted\": %s", accepted ? "solved" : "failed",
           accepted ? "true" : "false");
    if (accepted) {
        static const char *const claims[] = {[PROVED_IMPOSSIBLE] = "impossible",
                                             [PROVED_SHORTEST] = "optimal",
                                             [PROVED_TOUR] = "solvable"};
        print_member("proved", claims[verdict->proved]);
        print_member("kind", verdict->kind);
    }
    if (verdict->proved == PROVED_SHORTEST) {
        print_member("metric", metric_name(puzzle->metric));
        printf(", \"length\": %u", (unsigned)verdict->length);
        if (puzzle->rest == REST_MOST)
            printf(", \"resting\": %u", (unsigned)verdict->resting);
    }
    print_member(accepted ? "statement" : "reason", verdict->text);
    printf("}\n");
}

static int check(Invocation *call) {
    const Puzzle *puzzle = load_puzzle(call);
    if (!puzzle)
        return report_fault(call);
    size_t length = 0;
    size_t most = (size_t)MOST_CERTIFICATE_MIB << 20;
    char *bytes = read_file(call->arena->budget, call->operands[1], most, &length);
    if (bytes && length > most) {
        budget_free(call->arena->budget, bytes);
        fail(call, "'%s' is too long: the limit is %d MB", call->operands[1], MOST_CERTIFICATE_MIB);
        return report_fault(call);
    }
    if (!bytes) {
        fail(call, "cannot read '%s': %s", call->operands[1], strerror(errno));
        return report_fault(call);
    }
    Verdict verdict = verify_certificate(call->arena, puzzle, bytes, length);
    budget_free(call->arena->budget, bytes);
    bool accepted = verdict.proved != PROVED_NOTHING;
    if (call->json)
        print_json_verdict(puzzle, &verdict);
    else
        printf(accepted ? "Accepted. %s\n" : "Rejected: %s.\n", verdict.text);
    return accepted ? ACCEPTED : REJECTED;
}

static int serve(Invocation *call) {
    if (call->fault[0] != '\0')
        return report_fault(call);
    if (!call->help && !call->version)
        return check(call);
    printf("%s", call->help ? HELP : "leapfrog-verify " LEAPFROG_VERSION "\n");
    return EXIT_SUCCESS;
}

static bool flush_output(void) {
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!written && errno != EPIPE)
        (void)fprintf(stderr, "leapfrog-verify: error: cannot write to standard output: %s\n",
                      strerror(errno));
    return written;
}

int main(int argc, char **argv) {
    /* Output that is lost is then an error, and no sudden end. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    lf_host host;
    lf_host_open(&host);
    Budget budget;
    budget_init(&budget, &host, NULL);
    Arena arena = {.budget = &budget};
    Invocation call = {.arena = &arena};
    read_arguments(&call, argc, argv);
    int status = serve(&call);
    arena_free(&arena);
    lf_host_close(&host);
    return flush_output() || status != ACCEPTED ? status : BAD_INPUT;
}
