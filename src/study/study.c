#include "study/study.h"

#include "model/replay.h"
#include "study/anytime.h"
#include "study/army.h"
#include "study/census.h"
#include "study/chess.h"
#include "study/inquiry.h"
#include "study/rest.h"
#include "study/setup.h"
#include "study/solutions.h"
#include "study/symmetric.h"
#include "study/tour.h"
#include "study/train.h"

/* Enough for a batch that alternates between a few goals. */
enum { ATLASES_KEPT = 4 };

struct Study {
    Budget *budget;
    Shelf shelf;
};

Study *study_new(Budget *budget) {
    Study *study = budget_alloc(budget, 1, sizeof *study);
    if (study)
        *study = (Study){.budget = budget, .shelf = {.budget = budget}};
    return study;
}

void study_free(Study *study) {
    if (!study)
        return;
    shelf_trim(&study->shelf, 0);
    budget_free(study->budget, study);
}

static bool replays(const Puzzle *puzzle, const Answer *answer, Arena *arena) {
    Game game;
    if (!game_begin(&game, arena, puzzle))
        return false;
    for (uint32_t i = 0; i < answer->move_count; i++) {
        if (!action_applies(&puzzle->actions[answer->moves[i].id], game.state))
            return false;
        game_play(&game, &answer->moves[i], 1);
    }
    return game_is_won(&game) && game.length == answer->length && game.resting >= answer->resting;
}

static Answer run_task(Study *study, const Task *task, bool exactly) {
    if (task->puzzle->plane)
        return inquire_of_army(task);
    if (task->question == QUESTION_CENSUS)
        return take_census(task);
    if (task->puzzle->goal_count == 0)
        return (Answer){.status = LF_ERROR,
                        .reason = "the puzzle has no `goal`; add one, or ask for its census"};
    if (task->question == QUESTION_SOLVE && !exactly)
        return solve_anytime(&study->shelf, task);
    return task->puzzle->rest > 0 ? inquire_with_rest(&study->shelf, task)
                                  : inquire(&study->shelf, task);
}

static Answer ask_of_moves(Study *study, const Puzzle *puzzle, Question question, bool exactly,
                           Arena *arena) {
    shelf_trim(&study->shelf, ATLASES_KEPT);
    Arena scratch = {.budget = arena->budget};
    Task task = {.budget = study->budget,
                 .results = arena,
                 .puzzle = puzzle,
                 .space = space_of_rules(&scratch, puzzle, 0),
                 .question = question,
                 .max_length = ANY_LENGTH,
                 .max_positions = ANY_EFFORT};
    Answer answer = task.space ? run_task(study, &task, exactly) : (Answer){0};
    if (study->budget->options.symmetry && !puzzle->plane)
        answer = reduce_count_by_symmetry(&task, answer);
    if (answer.has_moves && !replays(answer.window ? answer.window : puzzle, &answer, &scratch))
        answer = scratch.failed ? (Answer){0}
                                : (Answer){.status = LF_ERROR,
                                           .reason = "a fault in Leapfrog: the solution that it "
                                                     "found does not replay; please report this"};
    arena_free(&scratch);
    return answer;
}

static Answer ask_by_genre(Study *study, const Puzzle *puzzle, Question question, Arena *arena) {
    if (question == QUESTION_COUNT && any_length_fault(study->budget, puzzle))
        return (Answer){.status = LF_ERROR, .reason = any_length_fault(study->budget, puzzle)};
    if (puzzle->setup)
        return ask_of_setup(study->budget, arena, puzzle, question);
    if (puzzle->tour)
        return ask_of_tour(&(TourTask){study->budget, arena, puzzle, puzzle->tour, 0}, question);
    if (puzzle->train)
        return ask_of_train(study->budget, arena, puzzle, question);
    if (puzzle->chess)
        return ask_of_chess(&(ChessTask){study->budget, arena, puzzle->chess}, question);
    if (question == QUESTION_COUNT && wants_any_length(study->budget, puzzle))
        return study_solutions(study, puzzle, (SolutionsWanted){0}, arena);
    return ask_of_moves(study, puzzle, question, false, arena);
}

Answer study_ask(Study *study, const Puzzle *puzzle, Question question, Arena *arena) {
    Answer answer = ask_by_genre(study, puzzle, question, arena);
    /* An engine may seem not to suit only because there was no room to study the rules. */
    if (answer.status == LF_ERROR && budget_limit(study->budget) == LF_LIMIT_MEMORY)
        answer = (Answer){0};
    if (answer.status == LF_UNKNOWN) {
        lf_limit limit = budget_limit(study->budget);
        /* An engine that gave up by itself says why; otherwise it found no room to begin. */
        answer.limit = limit == LF_LIMIT_NONE && !answer.reason ? LF_LIMIT_MEMORY : limit;
        answer.solutions = (BigCount){0};
    }
    return answer;
}

Answer study_shortest(Study *study, const Puzzle *puzzle, Arena *arena) {
    return ask_of_moves(study, puzzle, QUESTION_SOLVE, true, arena);
}

Budget *study_budget(const Study *study) {
    return study->budget;
}

Shelf *study_shelf(Study *study) {
    return &study->shelf;
}
