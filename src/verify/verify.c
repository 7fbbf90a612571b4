/* The envelope that every certificate has, and the table of kinds. */
#include "verify/checker.h"

#include "base/decode.h"
#include "model/tour.h"
#include "verify/logic/words.h"

#include <string.h>

static const struct Kind {
    const char *name;
    bool (*check)(Checker *checker, const json_t *proof);
    bool is_for_planes; /* rather than for finite boards */
    bool is_for_tours;  /* rather than for moving puzzles */
} KINDS[] = {
    {.name = "invariants", .check = check_invariants},
    {.name = "closed-set", .check = check_closed_set},
    {.name = "depths", .check = check_depths},
    {.name = "two-ends", .check = check_two_ends},
    {.name = "army-weights", .check = check_army_weights, .is_for_planes = true},
    {.name = "army-cases", .check = check_army_cases, .is_for_planes = true},
    {.name = "tour", .check = check_tour, .is_for_tours = true},
    {.name = "tour-room", .check = check_tour_room, .is_for_tours = true},
    {.name = "tour-symmetry", .check = check_tour_symmetry, .is_for_tours = true},
    {.name = "tour-colours", .check = check_tour_colours, .is_for_tours = true},
    {.name = "tour-cases", .check = check_tour_cases, .is_for_tours = true},
};

static bool add_name(json_t *numbers, const char *name, uint32_t number) {
    return name && json_object_set_new_nocheck(numbers, name, json_integer(number)) == 0;
}

static bool index_names(Checker *checker) {
    const Puzzle *puzzle = checker->puzzle;
    checker->cell_numbers = json_object();
    checker->value_numbers = json_object();
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (!add_name(checker->cell_numbers, puzzle->cells[cell].name, cell))
            return REJECT_FOR_MEMORY(checker);
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        if (!add_name(checker->value_numbers, value_word(checker->arena, puzzle, (Value)value),
                      value))
            return REJECT_FOR_MEMORY(checker);
    return true;
}

static bool check_kind(Checker *checker, const char *name, const json_t *proof) {
    for (const struct Kind *kind = KINDS; kind < KINDS + LENGTH_OF(KINDS); kind++) {
        if (strcmp(name, kind->name) != 0)
            continue;
        if (kind->is_for_planes != (checker->puzzle->plane != NULL))
            return REJECT(checker, "the kind \"%s\" is not for this sort of board", name);
        const Tour *tour = checker->puzzle->tour;
        if (kind->is_for_tours != (tour != NULL) || (tour && tour->aim != AIM_COVER))
            return REJECT(checker, "the kind \"%s\" is not for this sort of puzzle", name);
        bool accepted = kind->check(checker, proof);
        checker->verdict.kind = kind->name;
        return accepted;
    }
    return REJECT(checker, "its kind, \"%.60s\", is not one that this checker knows", name);
}

static bool check_envelope(Checker *checker, const json_t *root) {
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, "leapfrog-certificate") != 0)
        return REJECT(checker, "it is not a Leapfrog certificate");
    if (json_integer_value(json_object_get(root, "version")) != 1)
        return REJECT(checker, "its version is not 1, the only one that this checker knows");
    /* Its moves are no actions, so that every kind would take it for a puzzle with none. */
    if (checker->puzzle->chess)
        return REJECT(checker, "no kind of certificate is for a chess problem");
    if (checker->puzzle->setup)
        return REJECT(checker, "no kind of certificate is for arrangements or placements");
    if (checker->puzzle->train)
        return REJECT(checker, "no kind of certificate is for a train puzzle");
    if (!has_keys(checker, root, "the certificate", "format version kind puzzle proof"))
        return false;
    const char *kind = read_text(checker, json_object_get(root, "kind"), "\"kind\"");
    const char *text = read_text(checker, json_object_get(root, "puzzle"), "\"puzzle\"");
    return kind && text && check_binding(checker, text) && index_names(checker) &&
           check_kind(checker, kind, json_object_get(root, "proof"));
}

Verdict verify_certificate(Arena *arena, const Puzzle *puzzle, const char *bytes, size_t length) {
    Checker checker = {.arena = arena, .puzzle = puzzle};
    json_error_t error;
    json_t *root = json_loadb(bytes, length, JSON_REJECT_DUPLICATES, &error);
    /* An editor or a shell may have saved it again, with a byte order mark or as UTF-16. */
    Decoded decoded = root ? (Decoded){0} : decode_text(arena, bytes, length);
    if (decoded.text)
        root = json_loadb(decoded.text, decoded.length, JSON_REJECT_DUPLICATES, &error);
    bool accepted =
        root ? check_envelope(&checker, root)
             : REJECT(&checker, "it cannot be read as JSON: line %d: %s", error.line, error.text);
    json_decref(root);
    json_decref(checker.cell_numbers);
    json_decref(checker.value_numbers);
    if (accepted && !checker.fault && !arena->failed && checker.verdict.text)
        return checker.verdict;
    (void)REJECT_FOR_MEMORY(&checker); /* the one failure that may have gone unrecorded */
    return (Verdict){.kind = checker.verdict.kind, .text = checker.fault};
}
