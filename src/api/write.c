/* Writing. Each text is finished in memory first, so that none is handed over in part. */
#include "api/handles.h"
#include "lang/library_files.h"
#include "lang/movelist_letters.h"
#include "proof/note.h"
#include "view/about.h"
#include "view/catalogue.h"
#include "view/chess.h"
#include "view/estimate.h"
#include "view/pddl.h"
#include "view/play.h"
#include "view/sweep.h"

#include <string.h>

typedef struct {
    Budget budget;
    Arena arena;
    Text text;
} Page;

/* `owner` lends its host, and may be NULL. */
static void begin_page(Page *page, const Handle *owner) {
    budget_init(&page->budget, owner ? &owner->budget.host : NULL, NULL);
    page->arena = (Arena){.budget = &page->budget};
    page->text = (Text){.arena = &page->arena};
}

static bool send_page(Page *page, const lf_output *output) {
    bool whole = !page->arena.failed;
    if (whole)
        output->write(output->context, text_string(&page->text), page->text.length);
    arena_free(&page->arena);
    return whole;
}

bool lf_write_diagnostic(const lf_output *output, const lf_diagnostic *diagnostic) {
    Page page;
    begin_page(&page, NULL);
    if (output->format == LF_FORMAT_JSON)
        diagnostic_as_json(&page.text, diagnostic);
    else
        diagnostic_as_text(&page.text, diagnostic);
    return send_page(&page, output);
}

bool lf_write_estimate(const lf_output *output, const lf_estimate *estimate) {
    Page page;
    begin_page(&page, NULL);
    (output->format == LF_FORMAT_JSON ? estimate_as_json : estimate_as_text)(&page.text, estimate);
    return send_page(&page, output);
}

const char *lf_notation_fault(const lf_puzzle *puzzle, lf_notation notation) {
    return puzzle && puzzle->parsed.puzzle ? notation_fault(puzzle->parsed.puzzle, notation) : NULL;
}

bool lf_write_result(const lf_output *output, const lf_result *result) {
    Report noted = *result_report(result);
    if (noted.puzzle && !notation_fault(noted.puzzle, output->notation))
        noted.notation = output->notation;
    const Report *report = &noted;
    if (report->summary.error)
        return lf_write_diagnostic(output, report->summary.error);
    Page page;
    begin_page(&page, result ? &result->handle : NULL);
    if (report->sweep)
        sweep_write(&page.text, report->sweep, &report->summary, output->format);
    else if (output->format == LF_FORMAT_JSON)
        report_as_json(&page.text, report);
    else if (report->play.is_play && output->format != LF_FORMAT_PGN)
        play_as_text(&page.text, report);
    else if (output->format != LF_FORMAT_PGN || !chess_as_pgn(&page.text, report))
        report_as_text(&page.text, report, output->boards);
    return send_page(&page, output);
}

bool lf_write_proof(const lf_output *output, const lf_result *result, const char *path,
                    const char *command) {
    ProofNote note = {result_report(result), lf_result_certificate(result), path, command};
    if (note.report->summary.error)
        return lf_write_diagnostic(output, note.report->summary.error);
    Page page;
    begin_page(&page, result ? &result->handle : NULL);
    if (output->format == LF_FORMAT_JSON)
        proof_note_as_json(&page.text, &note);
    else
        proof_note_as_text(&page.text, &note);
    return send_page(&page, output);
}

bool lf_write_puzzle(const lf_output *output, const lf_puzzle *puzzle) {
    if (!puzzle)
        return false;
    if (!puzzle->parsed.puzzle)
        return lf_write_diagnostic(output, &puzzle->error);
    Page page;
    begin_page(&page, &puzzle->handle);
    const char *shown = show_puzzle(&page.arena, &puzzle->parsed);
    if (shown && output->format == LF_FORMAT_JSON)
        source_as_json(&page.text, shown);
    else if (shown)
        text_add(&page.text, shown);
    return send_page(&page, output);
}

const char *lf_write_pddl(const lf_output *domain, const lf_output *problem,
                          const lf_puzzle *puzzle) {
    static const char no_memory[] = "there is not enough memory to write the puzzle as PDDL";
    if (!puzzle || !puzzle->parsed.puzzle)
        return puzzle ? puzzle->error.message : no_memory;
    Page page;
    begin_page(&page, &puzzle->handle);
    Text first = {.arena = &page.arena};
    const char *fault = pddl_write(&first, &page.text, puzzle->parsed.puzzle);
    if (fault || page.arena.failed) {
        arena_free(&page.arena);
        return fault ? fault : no_memory;
    }
    domain->write(domain->context, text_string(&first), first.length);
    send_page(&page, problem);
    return NULL;
}

bool lf_write_about(const lf_output *output, const lf_puzzle *puzzle) {
    if (!puzzle)
        return false;
    if (!puzzle->parsed.puzzle)
        return lf_write_diagnostic(output, &puzzle->error);
    Page page;
    begin_page(&page, &puzzle->handle);
    if (output->format == LF_FORMAT_JSON)
        about_as_json(&page.text, &puzzle->about, puzzle->warnings, puzzle->parsed.warning_count);
    else
        about_as_text(&page.text, &puzzle->about);
    return send_page(&page, output);
}

static CatalogueEntry catalogue_entry(Arena *arena, const LibraryFile *file) {
    const Puzzle *puzzle =
        parse_puzzle(arena, &(ParseInput){.text = file->text, .length = strlen(file->text)}).puzzle;
    return (CatalogueEntry){file->name, puzzle ? puzzle->title : NULL,
                            puzzle ? puzzle->source : NULL};
}

bool lf_write_library(const lf_output *output) {
    Page page;
    begin_page(&page, NULL);
    CatalogueEntry *entries = ARENA_NEW(&page.arena, CatalogueEntry, library_file_count);
    for (size_t i = 0; entries && i < library_file_count; i++)
        entries[i] = catalogue_entry(&page.arena, &library_files[i]);
    if (entries && output->format == LF_FORMAT_JSON)
        catalogue_as_json(&page.text, entries, library_file_count);
    else if (entries)
        catalogue_as_text(&page.text, entries, library_file_count);
    return send_page(&page, output);
}
