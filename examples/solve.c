/* Prints a shortest solution of a built-in puzzle: solve [NAME] */
#include <leapfrog.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_solution(const lf_result *result) {
    const lf_summary *summary = lf_result_summary(result);
    if (summary->error)
        printf("line %u: %s\n", summary->error->line, summary->error->message);
    else if (summary->status == LF_IMPOSSIBLE)
        printf("There is no solution.\n");
    else if (summary->status != LF_SOLVED)
        printf("Time or memory ran out.\n");
    for (size_t i = 0; i < summary->move_count; i++) {
        const lf_move *move = lf_result_move(result, i);
        printf("%zu. %s %s\n", i + 1, move->piece, move->text);
    }
    return summary->status == LF_SOLVED;
}

int main(int argc, char **argv) {
    const char *text = lf_library_text(argc > 1 ? argv[1] : "four-frogs");
    if (!text) {
        printf("No built-in puzzle has that name.\n");
        return EXIT_FAILURE;
    }
    lf_host host;
    lf_host_open(&host);

    /* A fault in any of these calls shows in the result, so one check at the end is enough. */
    lf_puzzle *puzzle = lf_puzzle_parse(&host, &(lf_source){.text = text, .length = strlen(text)});
    lf_solver *solver = lf_solver_new(&host, &(lf_options){.seconds = 10});
    lf_result *result = lf_solve(solver, puzzle);
    bool solved = print_solution(result);

    lf_result_free(result);
    lf_solver_free(solver);
    lf_puzzle_free(puzzle);
    lf_host_close(&host);
    return solved ? EXIT_SUCCESS : EXIT_FAILURE;
}
