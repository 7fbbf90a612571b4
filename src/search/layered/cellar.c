#include "search/layered/cellar.h"

#include "base/bits.h"

enum {
    LEAST_BYTES_PER_THREAD = 4 << 20,
    LEAST_DESK_BYTES = 9 * PIECE_BYTES,
    MOST_DESK_BYTES = 32 << 20,
    DESK_SHARE = 8, /* of the memory */
    /* Posted records are copied a few times on their way to another rank, into arrays that grow by
     * doubling, so a round takes several times this share. */
    ROUND_SHARE = 96,
    STATE_COPIES = 4, /* that a commit makes */
    LEAST_ROUND_WORDS = 1 << 10,
    MOST_ROUND_WORDS = 1 << 17
};

unsigned cellar_threads(const Budget *budget) {
    return (unsigned)MAX(
        1, MIN(budget->options.threads, budget_room(budget) / LEAST_BYTES_PER_THREAD));
}

/* Every rank must take in what the others post, and all merge the same volumes. */
static bool settle_on_least(Cellar *cellar) {
    unsigned threads = cellar->budget->options.threads;
    uint64_t terms[] = {(uint64_t)cellar->round_words * threads, cellar->fan_in};
    Packet own = {.bytes = (uint8_t *)terms, .size = sizeof terms};
    Packet all = {.budget = cellar->budget};
    bool shared = crew_share(cellar->crew, &own, &all);
    while (shared && all.read < all.size) {
        uint64_t round_words = packet_word(&all) / threads + 1;
        uint64_t fan_in = packet_word(&all);
        cellar->round_words = (size_t)MIN(cellar->round_words, round_words);
        cellar->fan_in = (uint32_t)MIN(cellar->fan_in, fan_in);
    }
    packet_free(&all);
    return shared;
}

bool cellar_init(Cellar *cellar, Crew *crew, uint32_t words, bool may_spill) {
    Budget *budget = crew->budget;
    size_t room = budget_room(budget) / budget->options.threads;
    size_t desk_bytes = MAX(LEAST_DESK_BYTES, MIN(MOST_DESK_BYTES, room / DESK_SHARE));
    size_t round_words = MAX(LEAST_ROUND_WORDS, MIN(MOST_ROUND_WORDS, room / ROUND_SHARE / 8));
    *cellar = (Cellar){.budget = budget,
                       .crew = crew,
                       .words = words,
                       .may_spill = may_spill,
                       .round_words = may_spill || crew->size > 1 ? round_words : SIZE_MAX,
                       .desk_bytes = desk_bytes,
                       .fan_in = (uint32_t)MIN(MOST_FAN_IN, desk_bytes / PIECE_BYTES / 3)};
    return crew->size == 1 || settle_on_least(cellar);
}

static size_t largest_piece(const Cellar *cellar) {
    enum { USUAL_LIMBS = 16 };
    return PIECE_BYTES + cellar_record_bytes(cellar, USUAL_LIMBS);
}

bool cellar_open(Cellar *cellar, const char *name, uint64_t key, Packet *state) {
    cellar->journal = journal_open(cellar->crew, name, key, largest_piece(cellar), state);
    return cellar->journal != NULL;
}

size_t cellar_spare(const Cellar *cellar) {
    const Budget *budget = cellar->budget;
    if (!cellar->may_spill)
        return 0;
    size_t for_state =
        MIN(cellar->state_bytes, budget->options.memory / 2 / STATE_COPIES) * STATE_COPIES;
    return MAX(budget->options.threads * cellar->desk_bytes, for_state) + PIECE_BYTES +
           (cellar->journal ? 0 : journal_memory(budget, largest_piece(cellar)));
}

bool cellar_overflowed(const Cellar *cellar) {
    return cellar->may_spill && !cellar->crew->is_broken &&
           budget_forgive(cellar->budget, LF_LIMIT_MEMORY);
}
