#include "proof/coq.h"

#include "proof/coq_prelude.h"
#include "proof/coq_puzzle.h"

#include <inttypes.h>

/* Coq reads a list by recursion, and a much longer one overflows its stack. */
enum { LONGEST_LIST = 5000 };

static const char *decline(const char **why_not, const char *reason) {
    *why_not = reason;
    return NULL;
}

/* NULL if it can be. */
static const char *why_puzzle_cannot_be_stated(const Puzzle *puzzle) {
    if (puzzle->plane)
        return "A Coq file is written only for a finite board. Conway's Soldiers on the unbounded "
               "one is proved in proofs/Soldiers.v.";
    if (MAX(puzzle->cell_count, puzzle->value_count) > LONGEST_LIST ||
        MAX(puzzle->action_count, puzzle->goal_count) > LONGEST_LIST)
        return "The puzzle is too large for Coq: the limit is 5,000 each of cells, pieces, goals "
               "and ways to lay a rule on the board.";
    return NULL;
}

static void add_opening(Text *text, const Puzzle *puzzle, const char *claim) {
    text_add(text, "(* ");
    coq_add_words(text, puzzle->title ? puzzle->title : "A puzzle");
    text_format(
        text,
        ": %s.\n\n"
        "   Written by Leapfrog. Check it with coqc. The theorem is at the end, and to see\n"
        "   what it says you need read only the first part and the part 'This puzzle'. *)\n\n",
        claim);
    text_add(text, coq_puzzle_prelude);
    coq_add_puzzle(text, puzzle);
}

static const char *finish(Text *text, const char *theorem, const char **why_not) {
    text_format(text, "\nPrint Assumptions %s.\n", theorem);
    const char *file = text_string(text);
    *why_not = file ? NULL : "Memory ran out.";
    return file;
}

static ValueSet domain_of(const Puzzle *puzzle, const Refutation *refutation, Cell cell) {
    return refutation->domains + (size_t)cell * puzzle->set_words;
}

static void add_domains(Text *text, const Puzzle *puzzle, const Refutation *refutation) {
    text_add(text, "(** The values that each cell may ever hold. *)\n"
                   "Definition the_domains : box := table [] [");
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        coq_begin_line(text, cell);
        text_format(text, "(%" PRIu32 ", ", cell);
        coq_add_set(text, puzzle, domain_of(puzzle, refutation, cell));
        text_add(text, ")");
        coq_add_comment(text, puzzle->cells[cell].name);
    }
    text_add(text, "].\n\n");
}

static void add_weights(Text *text, const Puzzle *puzzle, const Refutation *refutation,
                        const int64_t *weights) {
    uint32_t rows = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        uint32_t entries = 0;
        for (uint32_t value = 0; value < puzzle->value_count; value++) {
            int64_t weight = weights[(size_t)cell * puzzle->value_count + value];
            if (weight == 0 || !bitset_has(domain_of(puzzle, refutation, cell), value))
                continue;
            if (entries++ == 0)
                text_format(text, "%s\n    (%" PRIu32 ", [", rows++ > 0 ? ";" : "", cell);
            else
                text_add(text, "; ");
            text_format(text, "(%" PRIu32 ", %" PRId64 ")", value, weight);
        }
        if (entries > 0) {
            text_add(text, "])");
            coq_add_comment(text, puzzle->cells[cell].name);
        }
    }
}

static void add_arguments(Text *text, const Puzzle *puzzle, const Refutation *refutation) {
    text_add(text, "(** For each cell, pairs of a value and its weight there. Others weigh 0. *)\n"
                   "Definition the_arguments : list argument := [");
    for (uint32_t i = 0; i < refutation->argument_count; i++) {
        const Argument *argument = &refutation->arguments[i];
        coq_begin_line(text, i);
        if (argument->kind == ARGUMENT_WEIGHT)
            text_add(text, "Argument NeverRises");
        else
            text_format(text, "Argument (Modulo %" PRIu32 ")", argument->modulus);
        text_add(text, " (weights_of [");
        add_weights(text, puzzle, refutation, argument->weights);
        text_add(text, "])");
    }
    text_add(text, "].\n\n");
}

const char *coq_of_refutation(Arena *arena, const Puzzle *puzzle, const Refutation *refutation,
                              const char **why_not) {
    for (uint32_t i = 0; i < refutation->argument_count; i++) {
        if (refutation->arguments[i].kind == ARGUMENT_PARITY)
            return decline(why_not, "There is no solution, but the reason is the parity of a "
                                    "permutation, which cannot be exported to Coq. Leave out --coq "
                                    "for a certificate.");
        if (refutation->arguments[i].kind == ARGUMENT_ORDER)
            return decline(why_not,
                           "There is no solution, but the reason is the order of the "
                           "pieces, which cannot be exported to Coq. Leave out --coq for a "
                           "certificate.");
    }
    const char *obstacle = why_puzzle_cannot_be_stated(puzzle);
    if (obstacle)
        return decline(why_not, obstacle);

    Text text = {.arena = arena};
    add_opening(&text, puzzle, "no goal can be reached");
    text_add(&text, coq_refutation_prelude);
    text_add(&text, "\n(** * The refutation\n\n    ");
    coq_add_words(&text, refutation->reason ? refutation->reason : "");
    text_add(&text, " *)\n\n");
    add_domains(&text, puzzle, refutation);
    add_arguments(&text, puzzle, refutation);
    text_add(&text, "Theorem no_goal_is_reachable :\n"
                    "  forall p, reachable the_puzzle p -> is_goal the_puzzle p = false.\n"
                    "Proof.\n"
                    "  apply (refutes_sound the_puzzle the_domains the_arguments).\n"
                    "  vm_compute. reflexivity.\n"
                    "Qed.\n");
    return finish(&text, "no_goal_is_reachable", why_not);
}

static const char *metric_constructor(lf_metric metric) {
    return metric == LF_METRIC_PLAYS ? "Plays" : metric == LF_METRIC_RUNS ? "Runs" : "Moves";
}

const char *coq_of_solution(Arena *arena, const Puzzle *puzzle, const Answer *answer,
                            const char **why_not) {
    const char *obstacle = why_puzzle_cannot_be_stated(puzzle);
    if (obstacle)
        return decline(why_not, obstacle);
    if (!answer->has_moves)
        return decline(why_not, "There is no solution to write.");
    if (answer->move_count > LONGEST_LIST)
        return decline(why_not, "The solution is too long for Coq: the limit is 5,000 moves.");

    Text text = {.arena = arena};
    add_opening(&text, puzzle, "a goal can be reached");
    text_add(&text, "(** * The solution *)\n\n"
                    "Definition the_moves : list rule := numbered the_puzzle [");
    for (uint32_t i = 0; i < answer->move_count; i++) {
        coq_begin_line(&text, i);
        text_format(&text, "%" PRIu32, answer->moves[i].id);
        coq_add_move_name(&text, puzzle, answer->moves[i].id);
    }
    text_format(&text,
                "].\n\n"
                "Theorem a_goal_is_reached :\n"
                "  solves the_puzzle the_moves /\\ length_in %s the_moves = %" PRIu32,
                metric_constructor(puzzle->metric), answer->length);
    if (puzzle->rest > 0)
        text_format(&text, " /\\\n  resting the_puzzle the_moves >= %" PRIu32,
                    puzzle->rest == REST_MOST ? answer->resting : puzzle->rest);
    text_add(&text, ".\n"
                    "Proof. repeat apply conj; try apply wins_sound; vm_compute; easy. Qed.\n");
    return finish(&text, "a_goal_is_reached", why_not);
}
