#include "request.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 64 };

void request_fail(Request *request, const char *format, ...) {
    if (request->fault[0] != '\0')
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(request->fault, sizeof request->fault, format, arguments);
    va_end(arguments);
}

static void fail_unknown(Request *request, const char *noun, const char *word, const char *guess) {
    if (guess)
        request_fail(request, "unknown %s '%s'; did you mean '%s'?", noun, word, guess);
    else
        request_fail(request, "unknown %s '%s'; 'leapfrog --help' lists them", noun, word);
}

static const char *listed_name(const char *word) {
    if (strcmp(word, "--output") == 0)
        return "-o";
    return strcmp(word, "-h") == 0 ? "--help" : word;
}

static const Option *find_option(Request *request, const char *word) {
    const char *names[MOST_NAMES];
    size_t count = 0;
    for (const Option *option = OPTIONS; option->name && count < MOST_NAMES; option++) {
        if (strcmp(option->name, listed_name(word)) == 0)
            return option;
        names[count++] = option->name;
    }
    fail_unknown(request, "option", word, lf_nearest_word(word, names, count));
    return NULL;
}

static const Command *find_command(Request *request, const char *word) {
    const char *names[MOST_NAMES];
    size_t count = 0;
    for (const Command *command = COMMANDS; command->name && count < MOST_NAMES; command++) {
        if (strcmp(command->name, word) == 0)
            return command;
        names[count++] = command->name;
    }
    if (lf_library_text(word) || strstr(word, ".leap"))
        request_fail(request, "a command comes before the puzzle, as in 'leapfrog solve %s'", word);
    fail_unknown(request, "command", word, lf_nearest_word(word, names, count));
    return NULL;
}

/* Returns whether it used up `next`, the argument that follows, which may be NULL. */
static bool read_option(Request *request, char *word, char *next) {
    char *value = strchr(word, '=');
    if (value)
        *value++ = '\0';
    const Option *option = find_option(request, word);
    if (!option)
        return false;
    bool takes_next = option->value && !value && next && strncmp(next, "--", 2) != 0;
    if (takes_next)
        value = next;
    if (option->value && !value)
        request_fail(request, "%s needs a value: %s %s", word, word, option->value);
    else if (!option->value && value)
        request_fail(request, "%s takes no value", word);
    else if (value)
        option->apply(request, value);
    else
        *((bool *)((char *)request + option->flag)) = true;
    return takes_next;
}

static void read_operand(Request *request, const char *word) {
    if (request->command)
        request->operands[request->operand_count++] = word;
    else if (strcmp(word, "help") == 0)
        request->help = true;
    else
        request->command = find_command(request, word);
}

static size_t count_uses_of_stdin(const Request *request) {
    size_t count = request->batch && strcmp(request->batch, "-") == 0;
    for (size_t i = 0; i < request->operand_count; i++)
        count += strcmp(request->operands[i], "-") == 0 &&
                 (i == 0 || request->operand_count == 2); /* else a dash between two cells */
    return count;
}

static void check_whole(Request *request) {
    const Command *command = request->command;
    if (!command) {
        request_fail(request, "no command was given; try 'leapfrog solve four-frogs', or "
                              "'leapfrog --help'");
        return;
    }
    /* Each line of the batch is then a whole puzzle. */
    bool needs_no_puzzle = request->batch && request->overrides.from;
    if (request->operand_count < command->least_operands && !needs_no_puzzle)
        request_fail(request, "too few arguments; write 'leapfrog %s %s'", command->name,
                     command->operands);
    if (request->operand_count > command->most_operands)
        request_fail(request, "unexpected argument '%s'; see 'leapfrog %s --help'",
                     request->operands[command->most_operands], command->name);
    if (request->batch && !(command->traits & TAKES_BATCH))
        request_fail(request, "--batch does not go with '%s'", command->name);
    if (request->output && !(command->traits & WRITES_FILE))
        request_fail(request, "-o does not go with '%s'", command->name);
    if (request->view != DRAW_ANY && !(command->traits & DRAWS))
        request_fail(request, "--view goes only with 'draw'");
    if (request->gallery && !(command->traits & PLAYS))
        request_fail(request, "--gallery goes only with 'play'");
    if (request->coq && !(command->traits & PROVES))
        request_fail(request, "--coq does not go with '%s'", command->name);
    if (!request->output && (command->traits & PROVES))
        request_fail(request, "'%s' needs a file to write: -o FILE, or -o - for standard output",
                     command->name);
    if (request->all && (!(command->traits & SOLVES) || request->batch))
        request_fail(request,
                     "--all, --limit and --sample go only with 'solve', and not with --batch");
    if (request->pgn && (!(command->traits & WRITES_GAMES) || request->json))
        request_fail(request, "--pgn goes only with 'solve' and 'replay', and not with JSON");
    if ((request->csv || request->bfile) && !(command->traits & SWEEPS))
        request_fail(request, "--csv and --bfile go only with 'sweep'");
    if (request->csv + request->bfile + request->json > 1)
        request_fail(request, "choose one of --csv, --bfile and --json");
    if ((request->workdir || request->estimate) &&
        (!(command->traits & RUNS_LONG) || request->batch || request->all))
        request_fail(request, "%s is for one answer from 'solve', 'count' or 'census'",
                     request->workdir ? "--workdir" : "--estimate");
    if (request->batch && request->overrides.start)
        request_fail(request, "--batch gives the starts, so it does not go with --start");
    if (count_uses_of_stdin(request) > 1)
        request_fail(request, "'-' is given twice, but standard input can be read only once");
}

bool request_read(Request *request, size_t count, char **arguments) {
    *request = (Request){.operands = calloc(count + 1, sizeof(const char *)),
                         .settings = calloc(count + 1, sizeof(lf_setting))};
    if (!request->operands || !request->settings)
        return false;
    request->overrides.settings = request->settings;
    bool options_ended = false;
    for (size_t i = 0; i < count; i++) {
        char *word = arguments[i];
        if (options_ended || word[0] != '-' || word[1] == '\0')
            read_operand(request, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            i += read_option(request, word, i + 1 < count ? arguments[i + 1] : NULL);
    }
    if (!request->help && !request->version)
        check_whole(request);
    return true;
}

void request_free(Request *request) {
    free(request->operands);
    free(request->settings);
}
