/* The command line, read: the commands, the options and their help. */
#ifndef LF_CLI_REQUEST_H
#define LF_CLI_REQUEST_H

#include "leapfrog.h"

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef struct Request Request;
typedef struct Session Session;

/* What a command can do, and so which options bear on it. */
enum {
    READS_PUZZLE = 1 << 0,
    SEARCHES = 1 << 1,
    SHOWS_BOARDS = 1 << 2,
    TAKES_BATCH = 1 << 3,
    COUNTS = 1 << 4,
    SOLVES = 1 << 5,
    TESTS = 1 << 6,
    WRITES_FILE = 1 << 7,
    PROVES = 1 << 8,
    WRITES_GAMES = 1 << 9,
    TAKES_LENGTHS = 1 << 10,
    DRAWS = 1 << 16,
    PLAYS = 1 << 17,
    EXPORTS = 1 << 21,
    SCRAMBLES = 1 << 11,
    SWEEPS = 1 << 12,
    RUNS_LONG = 1 << 13
};

typedef enum {
    DRAW_ANY,
    DRAW_START,
    DRAW_GOAL,
    DRAW_END,
    DRAW_STRIP,
    DRAW_ANIMATION,
    DRAW_STRING,
    DRAW_DOT,
    DRAW_CENSUS,
    DRAW_PROOF
} DrawView;

typedef struct Command {
    const char *name, *operands, *summary;
    const char *details, *examples; /* whole lines */
    size_t least_operands, most_operands;
    unsigned traits;
    lf_status (*run)(Session *session);
} Command;

typedef struct Option {
    const char *name;
    const char *value; /* what help calls it; NULL if it takes none */
    unsigned trait;    /* of the commands that it bears on; 0 for all */
    const char *help;
    void (*apply)(Request *request, char *value); /* for an option with a value */
    size_t flag; /* for one without: where its bool is in Request */
} Option;

/* Each ends with an entry whose name is NULL. */
extern const Command COMMANDS[];
extern const Option OPTIONS[];
/* By lf_metric; the default has no name. */
extern const char *const METRICS[];

struct Request {
    const Command *command; /* NULL if none was named */
    const char **operands;
    size_t operand_count;
    bool help, version, json, boards, verbose;
    bool no_cache, coq, all, samples, pgn, csv, bfile, gallery, estimate;
    lf_notation notation;
    DrawView view;
    unsigned columns;
    bool has_distance;
    lf_scrambling scrambling;
    uint64_t limit; /* on the solutions listed; 0 for none */
    const char *batch, *output, *workdir;
    lf_source overrides; /* only the settings, the metric, the start and the format */
    lf_setting *settings;
    lf_options options;
    char fault[512]; /* the first thing wrong with the command line; empty if nothing is */
};

/* Reads every argument even after a fault, so that the fault can be told in the form asked for. The
 * request points into `arguments`, which it may cut up. False when memory is out. */
bool request_read(Request *request, size_t count, char **arguments);
void request_free(Request *request);

/* Records a fault, unless there is one already. */
void request_fail(Request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints the help for a command, or with NULL for the program. */
void print_help(const Command *command);

#endif
