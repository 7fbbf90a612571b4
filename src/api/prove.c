/* Certificates. */
#include "study/prove.h"
#include "api/questions.h"

lf_result *lf_prove(lf_solver *solver, const lf_puzzle *puzzle, lf_proof_form form) {
    lf_result *result = solver ? begin_result(puzzle, REPORT_SOLVE) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    Arena *arena = &result->handle.arena;
    const char *text = show_puzzle(arena, &puzzle->parsed);
    if (!text)
        return end_result(result);
    begin_question(solver, puzzle);
    Proof proof =
        study_prove(solver->study, &solver->budget, result->report.puzzle, text, form, arena);
    end_question(solver);
    take_answer(result, puzzle, &proof.answer);
    result->certificate = proof.certificate;
    return end_result(result);
}

const lf_certificate *lf_result_certificate(const lf_result *result) {
    return result && result->certificate.bytes && !result->report.summary.error
               ? &result->certificate
               : NULL;
}
