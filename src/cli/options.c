/* Every option, declared once: reading, help and spelling hints all come from the table. */
#include "request.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const METRICS[] = {[LF_METRIC_MOVES] = "moves",
                               [LF_METRIC_RUNS] = "runs",
                               [LF_METRIC_PLAYS] = "plays",
                               [LF_METRIC_REVERSALS] = "reversals"};
static const char *const ENGINES[] = {
    [LF_ENGINE_AUTO] = "auto",       [LF_ENGINE_PLAIN] = "plain",
    [LF_ENGINE_LAYERED] = "layered", [LF_ENGINE_BOTH_ENDS] = "both-ends",
    [LF_ENGINE_BITMAP] = "bitmap",   [LF_ENGINE_DEEPENING] = "deepening",
    [LF_ENGINE_GUIDED] = "guided",   [LF_ENGINE_PEGS] = "pegs"};
static const char *const NOTATIONS[] = {[LF_NOTATION_CELLS] = "cells",
                                        [LF_NOTATION_PIECES] = "pieces",
                                        [LF_NOTATION_INITIALS] = "initials",
                                        [LF_NOTATION_HOLE] = "hole"};
static const char *const VIEWS[] = {
    [DRAW_START] = "start", [DRAW_GOAL] = "goal",           [DRAW_END] = "end",
    [DRAW_STRIP] = "strip", [DRAW_ANIMATION] = "animation", [DRAW_STRING] = "string",
    [DRAW_DOT] = "dot",     [DRAW_CENSUS] = "census",       [DRAW_PROOF] = "proof"};
/* In the order of lf_column's bits. */
static const char *const COLUMNS[] = {"length", "solutions", "positions"};
/* In the order of lf_shortcut's bits. */
static const char *const SHORTCUTS[] = {"parity", "dead-positions", "move-pruning", "vectors",
                                        "symmetry"};

/* The index of `word` among the names, some of which may be NULL; 0 after a fault. */
static unsigned choose(Request *request, const char *noun, const char *word,
                       const char *const *names, unsigned count) {
    char choices[256] = "";
    for (unsigned i = 0; i < count; i++) {
        if (!names[i])
            continue;
        if (strcmp(names[i], word) == 0)
            return i;
        size_t used = strlen(choices);
        (void)snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "", names[i]);
    }
    const char *guess = lf_nearest_word(word, names, count);
    if (guess)
        request_fail(request, "unknown %s '%s'; did you mean '%s'?", noun, word, guess);
    else
        request_fail(request, "unknown %s '%s'; choose from %s", noun, word, choices);
    return 0;
}

/* A bit for each of the names in a list with commas, which it cuts up. */
static unsigned choose_several(Request *request, const char *noun, char *list,
                               const char *const *names, unsigned count) {
    unsigned bits = 0;
    for (char *name = list, *next = NULL; name; name = next) {
        next = strchr(name, ',');
        if (next)
            *next++ = '\0';
        bits |= 1U << choose(request, noun, name, names, count);
    }
    return bits;
}

static bool read_integer(const char *text, long long *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0;
}

/* Plain digits with an optional fraction. Returns what follows, or NULL if it is not above zero. */
static const char *read_amount(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end == text + strspn(text, "0123456789.") && *value > 0 ? end : NULL;
}

static void set_parameter(Request *request, char *value) {
    char *equals = strchr(value, '=');
    long long number = 0;
    if (!equals || equals == value || !read_integer(equals + 1, &number)) {
        request_fail(request, "--set takes a name and a whole number, such as n=5, not '%s'",
                     value);
        return;
    }
    *equals = '\0';
    request->settings[request->overrides.setting_count++] = (lf_setting){value, number};
}

static void set_metric(Request *request, char *value) {
    request->overrides.metric =
        (lf_metric)choose(request, "metric", value, METRICS, LENGTH_OF(METRICS));
}

static void set_start(Request *request, char *value) {
    request->overrides.start = value;
}

static void set_from(Request *request, char *value) {
    const char *formats[32];
    unsigned count = 0;
    for (; count < LENGTH_OF(formats) && lf_import_format(count); count++)
        formats[count] = lf_import_format(count);
    request->overrides.from = lf_import_format(choose(request, "format", value, formats, count));
}

static void set_batch(Request *request, char *value) {
    request->batch = value;
    request->json = true;
}

static void set_output(Request *request, char *value) {
    request->output = value;
}

/* 0 after a fault. */
static uint64_t read_count(Request *request, const char *option, const char *text, int least) {
    long long number = 0;
    if (read_integer(text, &number) && number >= least)
        return (uint64_t)number;
    request_fail(request, "%s takes a whole number from %d up, not '%s'", option, least, text);
    return 0;
}

static unsigned read_small_count(Request *request, const char *option, const char *text) {
    uint64_t number = read_count(request, option, text, 1);
    if (number > INT_MAX)
        request_fail(request, "%s is too large for %s", text, option);
    return (unsigned)number;
}

static void set_threads(Request *request, char *value) {
    request->options.threads = read_small_count(request, "--threads", value);
}

static void set_limit(Request *request, char *value) {
    request->all = true;
    request->limit = read_count(request, "--limit", value, 1);
}

static void set_depth(Request *request, char *value) {
    request->options.tree_moves = read_small_count(request, "--depth", value);
}

static void set_samples(Request *request, char *value) {
    request->samples = request->all = true;
    request->limit = read_count(request, "--sample", value, 1);
}

static void set_seed(Request *request, char *value) {
    request->options.seed = read_count(request, "--seed", value, 0);
}

static void set_distance(Request *request, char *value) {
    request->has_distance = true;
    request->scrambling.distance = read_count(request, "--distance", value, 0);
}

static void set_starts(Request *request, char *value) {
    request->scrambling.count = read_count(request, "--starts", value, 1);
}

static void set_notation(Request *request, char *value) {
    request->notation =
        (lf_notation)choose(request, "notation", value, NOTATIONS, LENGTH_OF(NOTATIONS));
}

static void set_view(Request *request, char *value) {
    request->view = (DrawView)choose(request, "view", value, VIEWS, LENGTH_OF(VIEWS));
}

/* There is only one, so it need not be kept. */
static void set_target(Request *request, char *value) {
    static const char *const targets[] = {"pddl"};
    choose(request, "format", value, targets, LENGTH_OF(targets));
}

static void set_columns(Request *request, char *value) {
    request->columns |= choose_several(request, "column", value, COLUMNS, LENGTH_OF(COLUMNS));
}

static void set_memory(Request *request, char *value) {
    static const char units[] = "KMGT";
    /* A smaller number of bytes is surely a unit left off. */
    const double least_without_unit = 1 << 16;
    double bytes = 0;
    const char *rest = read_amount(value, &bytes);
    const char *unit = rest && *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (unit) {
        bytes *= (double)((uint64_t)1 << 10 * (unit - units + 1));
        rest += rest[1] == 'i' ? 2 : 1;
    }
    if (rest && toupper((unsigned char)*rest) == 'B')
        rest++;
    if (!rest || *rest != '\0' || bytes < (unit ? 1 : least_without_unit))
        request_fail(request, "--memory takes a size such as 4G or 512M, not '%s'", value);
    else
        request->options.memory = bytes < (double)(SIZE_MAX >> 1) ? (size_t)bytes : SIZE_MAX >> 1;
}

static void set_time(Request *request, char *value) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"s", 1}, {"ms", 0.001}, {"m", 60}, {"h", 3600}};
    double amount = 0;
    const char *rest = read_amount(value, &amount);
    for (size_t i = 0; rest && i < LENGTH_OF(units); i++) {
        if (strcmp(rest, units[i].name) == 0) {
            request->options.seconds = amount * units[i].seconds;
            return;
        }
    }
    request_fail(request, "--time takes a number of seconds above zero, such as 30, not '%s'",
                 value);
}

static void set_workdir(Request *request, char *value) {
    if (*value == '\0')
        request_fail(request, "--workdir takes the name of a folder");
    request->workdir = value;
}

static void set_engine(Request *request, char *value) {
    request->options.engine =
        (lf_engine)choose(request, "engine", value, ENGINES, LENGTH_OF(ENGINES));
}

static void set_without(Request *request, char *value) {
    request->options.without |=
        choose_several(request, "shortcut", value, SHORTCUTS, LENGTH_OF(SHORTCUTS));
}

#define FLAG(field) .flag = offsetof(Request, field)

const Option OPTIONS[] = {
    {"--set", "NAME=N", READS_PUZZLE, "give a parameter another value; may be repeated",
     .apply = set_parameter},
    {"--metric", "M", READS_PUZZLE, "count in moves, runs, plays or reversals",
     .apply = set_metric},
    {"--start", "\"WORDS\"", READS_PUZZLE, "another start, as a word list in cell order",
     .apply = set_start},
    {"--from", "FORMAT", READS_PUZZLE, "leap, rush, tiles, blocks, pegs, xsb, fen, edges and more",
     .apply = set_from},
    {"--batch", "FILE", TAKES_BATCH, "one start a line in, one JSON object a line out",
     .apply = set_batch},
    {"-o", "FILE", WRITES_FILE, "the file to write; - is standard output", .apply = set_output},
    {"--to", "FORMAT", EXPORTS, "the format to write (default: pddl)", .apply = set_target},
    {"--view", "NAME", DRAWS, "what to draw (default: whatever suits)", .apply = set_view},
    {"--gallery", NULL, PLAYS, "write a page with the whole library and an editor", FLAG(gallery)},
    {"--coq", NULL, PROVES, "write a proof for coqc, in place of a certificate", FLAG(coq)},
    {"--symmetry", NULL, COUNTS, "count mirror images as one", FLAG(options.symmetry)},
    {"--quick", NULL, SOLVES, "settle for any solution, and find it fast", FLAG(options.quick)},
    {"--all", NULL, SOLVES, "list every solution, one to a line", FLAG(all)},
    {"--limit", "N", SOLVES, "list at most this many", .apply = set_limit},
    {"--sample", "N", SOLVES, "draw this many solutions at random", .apply = set_samples},
    {"--any-length", NULL, TAKES_LENGTHS, "take in every solution, not only the shortest",
     FLAG(options.any_length)},
    {"--as", "NOTATION", WRITES_GAMES, "write moves as cells, pieces, initials or hole",
     .apply = set_notation},
    {"--seed", "N", SOLVES | SCRAMBLES, "for random choices (default: 0)", .apply = set_seed},
    {"--distance", "N", SCRAMBLES, "how far from the goal", .apply = set_distance},
    {"--starts", "N", SCRAMBLES, "how many starts (default: 1)", .apply = set_starts},
    {"--unique", NULL, SCRAMBLES, "only starts with one shortest solution",
     FLAG(scrambling.unique)},
    {"--columns", "NAME,...", SWEEPS, "length, solutions, positions", .apply = set_columns},
    {"--csv", NULL, SWEEPS, "write the table as CSV", FLAG(csv)},
    {"--bfile", NULL, SWEEPS, "write it as an OEIS b-file", FLAG(bfile)},
    {"--depth", "N", SOLVES, "give a mate's variations to this many moves", .apply = set_depth},
    {"--pgn", NULL, WRITES_GAMES, "write a game of chess as PGN", FLAG(pgn)},
    {"--slow", NULL, TESTS, "also check the lines marked slow", FLAG(options.slow)},
    {"--json", NULL, 0, "write JSON", FLAG(json)},
    {"--boards", NULL, SHOWS_BOARDS, "draw the board at each step, or more farthest positions",
     FLAG(boards)},
    {"--time", "SECONDS", SEARCHES, "stop each question after this long", .apply = set_time},
    {"--memory", "SIZE", SEARCHES, "such as 4G or 512M (default: most of what is free)",
     .apply = set_memory},
    {"--workdir", "DIR", RUNS_LONG, "spill to disk in this folder, and resume from it",
     .apply = set_workdir},
    {"--estimate", NULL, RUNS_LONG, "only say what a long search would take", FLAG(estimate)},
    {"--threads", "N", SEARCHES, "threads to search with (default: all cores)",
     .apply = set_threads},
    {"--verbose", NULL, SEARCHES, "say which engine was chosen, and why", FLAG(verbose)},
    {"--engine", "NAME", SEARCHES, "plain, layered, both-ends, bitmap, deepening, guided, pegs",
     .apply = set_engine},
    {"--without", "NAME,...", SEARCHES, "parity, dead-positions, move-pruning, vectors, symmetry",
     .apply = set_without},
    {"--no-cache", NULL, SEARCHES, "neither read nor write saved tables", FLAG(no_cache)},
    {"--version", NULL, 0, "print the version", FLAG(version)},
    {"--help", NULL, 0, "print help, for the program or for a command", FLAG(help)},
    {0},
};
