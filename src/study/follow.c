#include "study/follow.h"

void study_follow(Study *study, const Puzzle *puzzle, Crew *crew, Job job, Packet *brief) {
    static void (*const parts[])(Assignment *) = {[JOB_FLOOD] = follow_flood,
                                                  [JOB_LAYERS] = follow_layers,
                                                  [JOB_PEGS] = follow_pegs,
                                                  [JOB_DESCENT] = follow_descent,
                                                  [JOB_SWEEP] = follow_sweep};
    Arena arena = {.budget = crew->budget};
    Assignment assignment = {.crew = crew,
                             .brief = brief,
                             .shelf = study_shelf(study),
                             .task = {.budget = crew->budget,
                                      .results = &arena,
                                      .puzzle = puzzle,
                                      .question = QUESTION_CENSUS,
                                      .max_length = ANY_LENGTH,
                                      .max_positions = ANY_EFFORT}};
    if (job != JOB_SWEEP)
        assignment.task.space = space_of_rules(&arena, puzzle, 0);
    if (job == JOB_SWEEP ||
        (assignment.task.space && survey_begin(&assignment.survey, &arena, puzzle)))
        parts[job](&assignment);
    arena_free(&arena);
}
