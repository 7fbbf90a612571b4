/* The solver's work folder. */
#include "api/questions.h"

#include <string.h>

typedef struct {
    Budget *budget;
    const char *text, *bare;
} Claimant;

/* Another version may have shown the same puzzle in other words, so the label is read and shown
 * afresh. */
static bool is_same_puzzle(void *context, const char *label) {
    const Claimant *claimant = context;
    if (strcmp(label, claimant->text) == 0)
        return true;
    Arena arena = {.budget = claimant->budget};
    lf_puzzle *owner =
        lf_puzzle_parse(&claimant->budget->host,
                        &(lf_source){.text = label, .length = strlen(label), .from = "leap"});
    if (!owner)
        budget_stop(claimant->budget, LF_LIMIT_MEMORY);
    const char *bare =
        owner && owner->parsed.puzzle ? show_bare_puzzle(&arena, &owner->parsed) : NULL;
    bool same = bare && strcmp(bare, claimant->bare) == 0;
    lf_puzzle_free(owner);
    arena_free(&arena);
    return same;
}

static bool has_disk(lf_solver *solver) {
    if (!solver->folder.disk)
        budget_fail(&solver->budget, true,
                    "work folders need zstd, and this copy of Leapfrog was built without it");
    solver->budget.folder = solver->folder.disk ? &solver->folder : NULL;
    return solver->folder.disk != NULL;
}

static void warn_if_unsaved(Budget *budget) {
    const Folder *folder = budget->folder;
    if (folder && !folder->has_progress)
        folder_note(folder,
                    "Nothing is saved in '%s' so far, as the search in hand cannot be resumed.",
                    folder->path);
}

bool open_work_folder(lf_solver *solver, const lf_puzzle *puzzle) {
    if (!solver->folder.path)
        return true;
    Arena arena = {.budget = &solver->budget};
    Claimant claimant = {&solver->budget, show_puzzle(&arena, &puzzle->parsed),
                         show_bare_puzzle(&arena, &puzzle->parsed)};
    bool open = !arena.failed && has_disk(solver) &&
                folder_claim(&solver->folder, claimant.text, is_same_puzzle, &claimant);
    arena_free(&arena);
    solver->budget.when_long = warn_if_unsaved;
    return open;
}

bool join_work_folder(lf_solver *solver) {
    if (!solver->folder.path)
        budget_fail(&solver->budget, true, "there is no work folder, though the leader has one");
    return solver->folder.path && has_disk(solver) && folder_join(&solver->folder);
}

Answer blame_work_folder(lf_solver *solver, Answer answer, Arena *results) {
    const DiskFault *fault = &solver->budget.fault;
    const Folder *folder = &solver->folder;
    bool is_faulty = budget_limit(&solver->budget) == LF_LIMIT_DISK;
    if (answer.status != LF_UNKNOWN)
        return answer;
    if (is_faulty && fault->is_error)
        return (Answer){.status = LF_ERROR, .reason = arena_format(results, "%s", fault->message)};
    if (is_faulty)
        folder_note(folder, "The work folder needs more room: %s.", fault->message);
    else if (folder->path && !folder->has_progress)
        folder_note(folder, "Nothing was saved in '%s', so the same command will begin again.",
                    folder->path);
    return answer;
}
