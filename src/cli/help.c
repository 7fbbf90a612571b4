#include "request.h"

#include <stdio.h>
#include <string.h>

enum { TERM_WIDTH = 23 };

static void print_row(const char *term, const char *rest, const char *meaning) {
    printf("  %s %-*s %s\n", term, TERM_WIDTH - 1 - (int)strlen(term), rest ? rest : "", meaning);
}

static void print_options(const Command *command) {
    printf("\nOptions:\n");
    for (const Option *option = OPTIONS; option->name; option++)
        if (!command || option->trait == 0 || (command->traits & option->trait))
            printf("  %s %-*s %s\n", option->name, 19 - (int)strlen(option->name),
                   option->value ? option->value : "", option->help);
}

static void print_overview(void) {
    printf("Leapfrog finds shortest solutions to puzzles played with counters and blocks.\n"
           "\nUsage: leapfrog COMMAND [PUZZLE] [OPTIONS]\n\nCommands:\n");
    for (const Command *command = COMMANDS; command->name; command++)
        print_row(command->name, command->operands, command->summary);
    printf("\nPUZZLE is a .leap file, - for standard input, or a name from 'leapfrog list'.\n");
    print_options(NULL);
    printf("\nExamples:\n");
    for (const Command *command = COMMANDS; command->name; command++)
        printf("%.*s\n", (int)strcspn(command->examples, "\n"), command->examples);
    printf("\nExit status: 0 answered; 1 impossible, illegal or failed; 2 bad input;\n"
           "3 a limit or an interrupt came first.\n");
}

void print_help(const Command *command) {
    if (!command) {
        print_overview();
        return;
    }
    printf("Usage: leapfrog %s %s%s[OPTIONS]\n\n%s", command->name, command->operands,
           *command->operands ? " " : "", command->details);
    print_options(command);
    printf("\nExamples:\n%s", command->examples);
}
