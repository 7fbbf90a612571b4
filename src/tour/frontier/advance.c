#include "tour/frontier/advance.h"

#include "base/cpu.h"
#include "tour/frontier/tally.h"

enum { RADIX_BITS = 8, RADIX = 1 << RADIX_BITS, STATES_BETWEEN_POLLS = 1 << 16 };

/* All the states of one pattern, on their way to another. */
typedef struct {
    uint64_t frame; /* where they arrive */
    uint32_t stream, pattern;
} Arrival;

typedef struct {
    Part part;
    const Choice *choice;
} Stream;

typedef enum { MADE, TOO_NARROW, STOPPED } Outcome;

struct Bench {
    const Advance *advance;
    const uint32_t *vertices; /* of the last step that it worked on */
    Tally tally;
    Stream *streams;
    Arrival *arrivals, *spare;
    size_t stream_count, stream_capacity, arrival_count, arrival_capacity, spare_capacity;
    Part made;
    size_t pattern_capacity, start_capacity, state_capacity;
};

Bench *bench_new(const Advance *advance) {
    Bench *bench = budget_alloc(advance->budget, 1, sizeof *bench);
    if (!bench)
        return NULL;
    bench->advance = advance;
    if (tally_init(&bench->tally, advance->budget, advance->pairings, advance->most_slots,
                   advance->table_room))
        return bench;
    bench_free(bench);
    return NULL;
}

void bench_free(Bench *bench) {
    if (!bench)
        return;
    Budget *budget = bench->advance->budget;
    tally_release(&bench->tally);
    budget_free(budget, bench->streams);
    budget_free(budget, bench->arrivals);
    budget_free(budget, bench->spare);
    budget_free(budget, bench->made.patterns);
    budget_free(budget, bench->made.starts);
    budget_free(budget, bench->made.states);
    budget_free(budget, bench);
}

void bench_unlearn(Bench *bench) {
    if (bench)
        tally_unlearn(&bench->tally);
}

/* Lists the part's patterns in a range that can take the choice, with no branch on which do. */
static bool gather(void *context, const Source *source) {
    Bench *bench = context;
    const Advance *advance = bench->advance;
    Stream stream = {store_part(source->store, source->index), source->choice};
    uint32_t first = part_rank(&stream.part, source->from);
    uint32_t end = part_rank(&stream.part, source->limit);
    if (!budget_reserve(advance->budget, &bench->streams, &bench->stream_capacity,
                        bench->stream_count + 1, sizeof(Stream)) ||
        !budget_reserve(advance->budget, &bench->arrivals, &bench->arrival_capacity,
                        bench->arrival_count + (end - first) + 1, sizeof(Arrival)))
        return false;
    const Step step = advance->sources.step;
    const uint64_t *patterns = stream.part.patterns;
    uint64_t added = stream.choice->added;
    uint32_t number = (uint32_t)bench->stream_count++;
    bench->streams[number] = stream;
    Arrival *next = bench->arrivals + bench->arrival_count;
    for (uint32_t i = first; i < end; i++) {
        uint64_t frame = sources_arrival(&step, patterns[i], added);
        *next = (Arrival){frame, number, i};
        next += sources_faults(&step, frame, added) == 0;
    }
    bench->arrival_count = (size_t)(next - bench->arrivals);
    return true;
}

/* Returns the most limbs that any source has, or 0 when memory is out. */
static uint32_t gather_all(Bench *bench, uint64_t from, uint64_t limit) {
    bench->stream_count = bench->arrival_count = 0;
    if (!sources_visit(&bench->advance->sources, from, limit, gather, bench))
        return 0;
    uint32_t limbs = 1;
    for (size_t i = 0; i < bench->stream_count; i++)
        limbs = MAX(limbs, bench->streams[i].part.limbs);
    return limbs;
}

static void drop_hopeless(Bench *bench, const Outlook *outlook) {
    Arrival *next = bench->arrivals;
    for (const Arrival *arrival = next, *end = next + bench->arrival_count; arrival < end;
         arrival++) {
        *next = *arrival;
        next += outlook_allows(outlook, arrival->frame);
    }
    bench->arrival_count = (size_t)(next - bench->arrivals);
}

/* By frame, looking only at the bits that differ. Returns the array that they end up in. */
static const Arrival *sort_arrivals(Arrival *arrivals, Arrival *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= arrivals[i].frame ^ arrivals[0].frame;
    while (differing) {
        unsigned shift = lowest_bit(differing);
        unsigned digits = 1U << bit_length(differing >> shift & (RADIX - 1));
        uint32_t starts[RADIX + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(arrivals[i].frame >> shift & (digits - 1)) + 1]++;
        for (unsigned digit = 1; digit < digits; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[arrivals[i].frame >> shift & (digits - 1)]++] = arrivals[i];
        Arrival *sorted = spare;
        spare = arrivals;
        arrivals = sorted;
        differing &= ~bits_below(shift + RADIX_BITS);
    }
    return arrivals;
}

ALWAYS_INLINE unsigned tip_at(uint64_t ends, uint64_t unit) {
    return 2 * count_bits(ends & -(unit << 1)) + ((ends & unit) != 0);
}

ALWAYS_INLINE bool receive(Bench *bench, const Arrival *arrival, uint32_t limbs) {
    const Part *part = &bench->streams[arrival->stream].part;
    const Choice *choice = bench->streams[arrival->stream].choice;
    uint32_t given = limbs == 1 ? 1 : part->limbs;
    const uint32_t *state = part->states + (size_t)part->starts[arrival->pattern] * (1 + given);
    const uint32_t *end = part->states + (size_t)part->starts[arrival->pattern + 1] * (1 + given);
    if (choice->had == 2) {
        tally_unchanged(&bench->tally, state, end, given, limbs);
        return true;
    }
    uint64_t ends = ((arrival->frame ^ choice->added) & LOOSE_ENDS) | (uint64_t)choice->had
                                                                          << TOP_SHIFT;
    Splice splice = {count_bits(ends) / 2, tip_at(ends, choice->early), tip_at(ends, choice->late)};
    return tally_spliced(&bench->tally, splice, bench->advance->pairing_limits[splice.paths], state,
                         end, given, limbs);
}

/* With no loose ends the cycle has closed, and so it must have taken in every vertex. */
static bool closes_too_soon(const Step *step, uint64_t frame) {
    return !step->sees_all || count_bits(frame) + 1 != step->slot_count;
}

ALWAYS_INLINE Outcome merge(Bench *bench, const Arrival *arrival, uint32_t limbs) {
    Budget *budget = bench->advance->budget;
    Part *made = &bench->made;
    size_t states = 0;
    size_t next_poll = STATES_BETWEEN_POLLS;
    made->pattern_count = 0;
    made->limbs = limbs;
    for (const Arrival *end = arrival + bench->arrival_count; arrival < end; arrival++) {
        uint64_t frame = arrival->frame;
        if (!(frame & LOOSE_ENDS) && closes_too_soon(&bench->advance->sources.step, frame))
            continue;
        if (!receive(bench, arrival, limbs))
            return STOPPED;
        size_t count = bench->tally.met_count;
        if (arrival + 1 < end && arrival[1].frame == frame)
            continue;
        uint64_t words = (uint64_t)(states + count) * (1 + limbs);
        if (words > UINT32_MAX) {
            budget_stop(budget, LF_LIMIT_MEMORY);
            return STOPPED;
        }
        if (words >= bench->state_capacity &&
            !budget_reserve(budget, &made->states, &bench->state_capacity, (size_t)words + 1,
                            sizeof *made->states))
            return STOPPED;
        if (!tally_drain(&bench->tally, made->states + states * (1 + limbs), limbs))
            return TOO_NARROW;
        states += count;
        made->patterns[made->pattern_count] = step_pattern(&bench->advance->sources.step, frame);
        made->starts[made->pattern_count + 1] = (uint32_t)states;
        made->pattern_count += count > 0;
        if (states >= next_poll) {
            if (budget_spent(budget))
                return STOPPED;
            next_poll = states + STATES_BETWEEN_POLLS;
        }
    }
    return MADE;
}

ALWAYS_INLINE Outcome merge_any(Bench *bench, const Arrival *arrivals, uint32_t limbs) {
    if (limbs == 1)
        return merge(bench, arrivals, 1);
    return limbs == 2 ? merge(bench, arrivals, 2) : merge(bench, arrivals, limbs);
}

#ifdef HAS_X86_PATHS
WITH_AVX2 static Outcome merge_avx2(Bench *bench, const Arrival *arrivals, uint32_t limbs) {
    return merge_any(bench, arrivals, limbs);
}
#endif

static Outcome merge_arrivals(Bench *bench, const Arrival *arrivals, uint32_t limbs) {
    uint32_t reach = 0;
    for (unsigned paths = 0; paths <= MOST_PATHS; paths++)
        reach = MAX(reach, bench->advance->pairing_limits[paths]);
    if (!tally_reserve(&bench->tally, reach, limbs))
        return STOPPED;
#ifdef HAS_X86_PATHS
    if (may_use_avx2(bench->advance->budget))
        return merge_avx2(bench, arrivals, limbs);
#endif
    return merge_any(bench, arrivals, limbs);
}

const Part *advance_range(Bench *bench, uint64_t from, uint64_t limit) {
    Budget *budget = bench->advance->budget;
    /* Tables that are full of another step's splices make way once. To forget them again and again
     * would cost more than to do without. */
    bench->tally.may_forget |= bench->vertices != bench->advance->sources.step.vertices;
    bench->vertices = bench->advance->sources.step.vertices;
    uint32_t limbs = gather_all(bench, from, limit);
    if (limbs == 0)
        return NULL;
    Part *made = &bench->made;
    made->pattern_count = 0;
    if (bench->arrival_count == 0)
        return made;
    if (bench->advance->outlook)
        drop_hopeless(bench, bench->advance->outlook);
    size_t count = bench->arrival_count;
    if (count >= UINT32_MAX / 2)
        budget_stop(budget, LF_LIMIT_MEMORY);
    if (budget_limit(budget) != LF_LIMIT_NONE ||
        !budget_reserve(budget, &bench->spare, &bench->spare_capacity, count, sizeof(Arrival)) ||
        !budget_reserve(budget, &made->patterns, &bench->pattern_capacity, count,
                        sizeof *made->patterns) ||
        !budget_reserve(budget, &made->starts, &bench->start_capacity, count + 1,
                        sizeof *made->starts))
        return NULL;
    const Arrival *sorted = sort_arrivals(bench->arrivals, bench->spare, count);
    Outcome outcome = TOO_NARROW;
    while (outcome == TOO_NARROW)
        outcome = merge_arrivals(bench, sorted, limbs++);
    return outcome == MADE ? made : NULL;
}
