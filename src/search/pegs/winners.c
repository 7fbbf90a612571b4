#include "search/pegs/winners.h"

#include "search/layered/codec.h"

static bool absorb_trail(PegSet *set, Sweep *sweep, PegSet *middle) {
    Trail trail = {0};
    bool done = trail_retrace(&trail, sweep, middle);
    for (uint32_t depth = 0; done && depth <= trail.depth; depth++)
        done = peg_set_absorb(set, trail.layers[depth]);
    trail_free(&trail);
    return done;
}

static bool absorb_image(PegSet *set, Diff mirror) {
    PegSet *image = peg_set_mirrored(set, mirror);
    bool done = image && peg_set_absorb(set, image);
    peg_set_free(image);
    return done;
}

/* Where all solutions have the same number of moves, they all pass through the middle. */
static PegSet *winners_by_meeting(PegMeeting *meeting, const Task *task, Answer *answer) {
    Task in_moves = *task;
    in_moves.max_length = ANY_LENGTH;
    bool met = peg_meeting_find(meeting, &in_moves, answer);
    answer->lower_bound = 0;
    PegSet *winners = met ? stepper_new_set(meeting->stepper) : NULL;
    if (winners && absorb_trail(winners, &meeting->forward, meeting->middle) &&
        (meeting->mirrored ? absorb_image(winners, meeting->mirror)
                           : absorb_trail(winners, &meeting->backward, meeting->middle)))
        return winners;
    peg_set_free(winners);
    return NULL;
}

/* Leaves in `behind` all that lies within `most` moves. */
static bool flood(Sweep *sweep, const Task *task, uint32_t most) {
    sweep->remembers = sweep->graded;
    while (!sweep->exhausted && sweep->depth < most)
        if (sweep->total > task->max_positions || !sweep_advance(sweep))
            return false;
    return peg_set_absorb(sweep->behind, sweep->front);
}

static PegSet *winners_by_flooding(PegMeeting *meeting, const Task *task, Answer *answer) {
    if (!flood(&meeting->forward, task, meeting->most))
        return NULL;
    meeting->backward.within = meeting->forward.behind;
    if (!flood(&meeting->backward, task, ANY_LENGTH))
        return NULL;
    PegSet *winners = meeting->backward.behind;
    if (!peg_set_has(winners, 0)) {
        answer_exhausted(task, answer, meeting->forward.total);
        return NULL;
    }
    meeting->backward.behind = NULL;
    return winners;
}

/* One byte of a packed key, and what each of its values adds to the index. */
typedef struct {
    uint32_t word, shift;
    uint64_t index[256];
} KeyByte;

typedef struct {
    const PegSet *winners;
    uint64_t offset; /* the index of the key 0 */
    uint32_t byte_count;
    KeyByte *bytes;
} Sieve;

static KeyByte *byte_at(Sieve *sieve, uint32_t word, uint32_t shift) {
    for (KeyByte *byte = sieve->bytes; byte < sieve->bytes + sieve->byte_count; byte++)
        if (byte->word == word && byte->shift == shift)
            return byte;
    KeyByte *byte = &sieve->bytes[sieve->byte_count++];
    byte->word = word;
    byte->shift = shift;
    return byte;
}

/* One bit of its field tells a site's two values apart. A key that the facts do not allow is taken
 * for some other position, and may be let through, which does no harm. */
static bool sieve_init(Sieve *sieve, Arena *arena, const Space *space) {
    const PegRules *rules = sieve->winners->rules;
    Codec codec;
    sieve->bytes = ARENA_NEW(arena, KeyByte, rules->rank);
    if (!sieve->bytes || !codec_init(&codec, arena, space))
        return false;
    for (uint32_t site = 0; site < rules->rank; site++) {
        Field field = codec.fields[rules->cell_of[site]];
        unsigned first = space->start[rules->cell_of[site]];
        unsigned telling = lowest_bit(first ^ rules->other_value[site]);
        unsigned bit = field.shift + telling;
        KeyByte *byte = byte_at(sieve, field.word, bit / 8 * 8);
        for (uint64_t value = 0; value < LENGTH_OF(byte->index); value++)
            byte->index[value] |= (value >> bit % 8 & 1) << site;
        sieve->offset |= (uint64_t)(first >> telling & 1) << site;
    }
    return true;
}

static bool can_win(void *context, const uint64_t *key) {
    const Sieve *sieve = context;
    uint64_t index = sieve->offset;
    for (const KeyByte *byte = sieve->bytes; byte < sieve->bytes + sieve->byte_count; byte++)
        index ^= byte->index[key[byte->word] >> byte->shift & 0xff];
    return peg_set_has(sieve->winners, index);
}

Answer peg_shortest_in_units(const Task *task, Stepper *stepper, const GoalList *goals,
                             LayeredPlan plan) {
    Answer answer = {0};
    PegMeeting meeting;
    PegSet *winners = NULL;
    if (peg_meeting_begin(&meeting, stepper, goals))
        winners = meeting.least >= meeting.most ? winners_by_meeting(&meeting, task, &answer)
                                                : winners_by_flooding(&meeting, task, &answer);
    peg_meeting_free(&meeting);
    depot_clear(&stepper->depot);
    Arena arena = {.budget = task->budget};
    Sieve sieve = {.winners = winners};
    if (winners && sieve_init(&sieve, &arena, task->space)) {
        budget_explain(task->budget, "Layered search among the positions that can still win.");
        plan.forward = plan.backward = (Pruner){.context = &sieve, .admits_key = can_win};
        answer = layered_search(task, &plan);
    }
    arena_free(&arena);
    peg_set_free(winners);
    return answer;
}
