/* What the checks of all kinds of certificate share. Every function here that returns false or NULL
 * has recorded a fault, so a failure need only be handed on. */
#ifndef LF_VERIFY_CHECKER_H
#define LF_VERIFY_CHECKER_H

#include "verify/verify.h"

#include <jansson.h>

typedef struct Checker {
    Arena *arena;
    const Puzzle *puzzle; /* the one that the user named, never the certificate's copy */
    json_t *cell_numbers, *value_numbers; /* by name */
    const char *fault;                    /* the first */
    Verdict verdict;                      /* filled in by the check of a kind, as its last step */
} Checker;

/* A fault is a clause in lower case. */
void record_fault(Checker *checker, const char *format, ...) PRINTF_LIKE(2, 3);
#define REJECT(checker, ...) (record_fault((checker), __VA_ARGS__), false)
#define REJECT_FOR_MEMORY(checker) REJECT((checker), "there is not enough memory to check it")

/* In these, `what` names the JSON value in a fault, and a value that is NULL is a fault too. */

/* An object with exactly these keys, which are separated by spaces. */
bool has_keys(Checker *checker, const json_t *value, const char *what, const char *keys);
bool is_list(Checker *checker, const json_t *value, const char *what);
bool is_table(Checker *checker, const json_t *value, const char *what);
const char *read_text(Checker *checker, const json_t *value, const char *what);
bool read_number(Checker *checker, const json_t *value, const char *what, int64_t least,
                 int64_t most, int64_t *number);

/* A name that is NULL is a fault. */
bool find_cell(Checker *checker, const char *name, Cell *cell);
bool find_value(Checker *checker, const char *name, Value *value);
/* A list of names, in the arena. */
const Cell *read_cells(Checker *checker, const json_t *list, uint32_t *count);
/* Replaces `set` with the values that a list names. */
bool read_value_set(Checker *checker, const json_t *list, uint64_t *set);

/* The certificate's copy of the puzzle has the same board, start, rules, goals and metric. */
bool check_binding(Checker *checker, const char *text);
/* Fingerprints for that. Each is 0 for a puzzle that is not a tour. */
uint64_t print_tour_steps(const Puzzle *puzzle);
uint64_t print_tour_terms(const Puzzle *puzzle);

/* A move list that is legal, ends in a goal at that length, and leaves `rest` pieces at rest. */
bool check_solution(Checker *checker, const json_t *solution, uint32_t length, uint32_t rest);

/* The kinds of certificate, each given its `proof`. */
bool check_invariants(Checker *checker, const json_t *proof);
bool check_closed_set(Checker *checker, const json_t *proof);
bool check_depths(Checker *checker, const json_t *proof);
bool check_army_weights(Checker *checker, const json_t *proof);
bool check_army_cases(Checker *checker, const json_t *proof);
bool check_two_ends(Checker *checker, const json_t *proof);
bool check_tour(Checker *checker, const json_t *proof);
bool check_tour_room(Checker *checker, const json_t *proof);
bool check_tour_symmetry(Checker *checker, const json_t *proof);
bool check_tour_colours(Checker *checker, const json_t *proof);
bool check_tour_cases(Checker *checker, const json_t *proof);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
