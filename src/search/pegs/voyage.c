#include "search/pegs/voyage.h"

#include "search/pegs/forecast.h"
#include "search/pegs/stride.h"
#include "search/pegs/window.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    PegVoyage *voyage;
    PegProgress *progress;
    PegStore store;
    bool is_reversible;
    bool has_commit, has_foretold;
} Run;

/* The order of the moves counts, as it is that of a layer's chunks and so picks the farthest. That
 * of the symmetries does not. */
static uint64_t key_of(const PegRules *rules, SiteMaps maps) {
    uint64_t key = hash_words(
        (uint64_t[]){rules->site_count, rules->rank, rules->move_count, rules->pegs, maps.count},
        5);
    for (uint32_t site = 0; site < rules->site_count; site++) {
        Cell cell = rules->cell_of[site];
        key = hash_words((uint64_t[]){key, cell, rules->puzzle->start[cell],
                                      rules->other_value[site], rules->basis[site]},
                         5);
    }
    for (const PegMove *move = rules->moves; move < rules->moves + rules->move_count; move++)
        key = hash_words((uint64_t[]){key, move->tested, move->expected, move->flipped}, 4);
    for (uint32_t g = 0; g < maps.count; g++)
        key += hash_bytes(maps.maps[g], rules->site_count);
    return key;
}

/* Uniting every earlier layer afresh at each depth would swamp a deep search. So they are kept as a
 * few unions, each more than twice the size of the one before it. */
static bool unite_earlier_layers(PegProgress *progress) {
    PegLayer **earlier = progress->layers + 1;
    while (progress->layer_count > MOST_LEFT_OUT ||
           (progress->layer_count > 2 && earlier[0]->blocks * 2 >= earlier[1]->blocks)) {
        PegLayer *united = peg_stride_unite(earlier);
        if (!united)
            return false;
        peg_layer_free(earlier[0]);
        peg_layer_free(earlier[1]);
        earlier[0] = united;
        memmove(earlier + 1, earlier + 2, (--progress->layer_count - 2) * sizeof *earlier);
    }
    return true;
}

/* Moves that use something up lead back to no layer, and those that can be undone to just one. */
static bool take_new_front(const Run *run, PegLayer *front) {
    PegProgress *progress = run->progress;
    memmove(progress->layers + 1, progress->layers,
            progress->layer_count++ * sizeof *progress->layers);
    progress->layers[0] = front;
    if (progress->stepper->rules->grade != 0)
        peg_progress_drop_layers(progress, 1);
    else if (run->is_reversible)
        peg_progress_drop_layers(progress, 2);
    return unite_earlier_layers(progress);
}

static bool finish(const Run *run) {
    PegProgress *progress = run->progress;
    if (!peg_layer_visit(progress->layers[0], run->voyage->choose_farthest, run->voyage->context))
        return false;
    progress->stage = PEGS_FINISHED;
    return true;
}

/* Nothing is committed while the bitmaps may yet be given up, so that no file is left of them. */
static bool commit_if_due(Run *run) {
    Journal *journal = run->store.journal;
    if (!journal || stepper_is_on_trust(run->progress->stepper) || !journal_is_due(journal))
        return true;
    run->has_commit = true;
    return peg_progress_commit(run->progress, &run->store);
}

/* A census whose trial ran out of memory has had no estimate. */
static bool foretell_once(Run *run) {
    const Stepper *stepper = run->progress->stepper;
    if (run->has_foretold || run->store.crew->rank > 0 || stepper_is_on_trust(stepper))
        return true;
    run->has_foretold = true;
    return peg_foretell(stepper, run->voyage->maps.count);
}

static bool advance(Run *run) {
    PegProgress *progress = run->progress;
    Stepper *stepper = progress->stepper;
    if (!stepper_still_pays(stepper, progress->layers[0]->listed, progress->layers[0]->size)) {
        progress->stage = PEGS_TOO_SPARSE;
        return true;
    }
    PegRecipe recipe = {progress->layers, progress->layer_count, .moves = true,
                        .leaves_out = stepper->rules->grade == 0};
    uint32_t depth = progress->answer.depth_count;
    uint64_t count = 0;
    PegLayer *next = peg_stride(&recipe, run->voyage->orbits, depth, &count);
    if (!next || next->size == 0) {
        peg_layer_free(next);
        return next && finish(run);
    }
    budget_report(stepper->budget, "searching", depth, stepper->positions_made + next->size);
    return take_new_front(run, next) && peg_progress_add_depth(progress, count) &&
           foretell_once(run) && commit_if_due(run);
}

static bool begin(Run *run, Crew *crew, uint64_t key) {
    PegProgress *progress = run->progress;
    Packet state = {.budget = crew->budget};
    peg_progress_forget(progress);
    bool begun = peg_store_open(&run->store, progress->stepper, crew, key, &state) &&
                 (state.size == 0 || peg_progress_read(progress, &run->store, &state));
    run->has_commit = state.size > 0;
    packet_free(&state);
    if (progress->stage == PEGS_TOO_SPARSE && !progress->stepper->thrifty)
        peg_progress_forget(progress);
    if (!begun || progress->answer.depth_count > 0)
        return begun;
    progress->layers[progress->layer_count++] = peg_layer_of_start(&run->store);
    return progress->layers[0] && peg_progress_add_depth(progress, 1);
}

static void search(Run *run) {
    PegProgress *progress = run->progress;
    while (progress->stage == PEGS_UNDER_WAY)
        if (!advance(run))
            return;
    peg_progress_drop_layers(progress, 0);
    if (run->store.journal && (progress->stage == PEGS_FINISHED || run->has_commit))
        peg_progress_commit(progress, &run->store);
}

static void take_part(PegVoyage *voyage, Crew *crew, uint64_t key) {
    PegProgress *progress = &voyage->progress;
    const PegRules *rules = progress->stepper->rules;
    Run run = {.voyage = voyage,
               .progress = progress,
               .is_reversible = rules->grade == 0 && rules_reverse_under(rules, 0)};
    if (begin(&run, crew, key) && progress->stage == PEGS_UNDER_WAY)
        search(&run);
    progress->stepper->too_sparse = progress->stage == PEGS_TOO_SPARSE;
    peg_progress_drop_layers(progress, 0);
    if (crew->size > 1)
        budget_explain(crew->budget, "%u ranks shared the layers. This one sent %" PRIu64 " bytes.",
                       crew->size, run.store.bytes_sent);
    peg_store_close(&run.store);
}

void peg_voyage_lead(PegVoyage *voyage) {
    const Stepper *stepper = voyage->progress.stepper;
    uint64_t key = key_of(stepper->rules, voyage->maps);
    Packet brief = {.budget = stepper->budget};
    packet_add_word(&brief, key);
    packet_add_word(&brief, stepper->thrifty);
    packet_add_word(&brief, voyage->maps.count);
    packet_add(&brief, voyage->maps.maps, voyage->maps.count, MAX_SITES);
    Crew crew = crew_summon(stepper->budget, stepper->rules->puzzle, JOB_PEGS, &brief);
    packet_free(&brief);
    take_part(voyage, &crew, key);
    crew_dismiss(&crew);
}

void peg_voyage_follow(const Task *task, Stepper *stepper, Crew *crew, Packet *brief) {
    PegVoyage voyage = {.progress = {.task = task, .stepper = stepper}};
    uint64_t key = packet_word(brief);
    stepper->thrifty = packet_word(brief) != 0;
    voyage.maps.count = (uint32_t)packet_word(brief);
    voyage.maps.maps = packet_take(brief, voyage.maps.count, MAX_SITES);
    if (brief->failed || key != key_of(stepper->rules, voyage.maps))
        return;
    voyage.orbits = orbits_new(task->results, stepper->rules, voyage.maps);
    if (voyage.orbits)
        take_part(&voyage, crew, key);
}
