#include "search/pegs/record.h"

#include <string.h>

static uint32_t count_slots(const SlotMap *slots) {
    uint32_t count = 0;
    for (unsigned page = 0; page < PAGES; page++)
        count += count_bits(slots_of_page(slots, page));
    return count;
}

static bool is_in_range(const PegNeed *need, uint64_t number) {
    return number >= need->low && number <= need->high;
}

uint32_t peg_slots_needed(const PegNeed *need, const PegRules *rules, const BlockMoves *moves,
                          uint64_t number, SlotMap *slots) {
    if (need->in_range && is_in_range(need, number))
        return count_slots(slots);
    Diff base = diff_of_index(rules, number << CHUNK_SHIFT);
    const SlotMap present = *slots;
    memset(slots, 0, sizeof *slots);
    for (uint32_t id = 0; need->by_moves && id < moves->count; id++) {
        const BlockMove *move = &moves->moves[id];
        Diff wrong = base ^ move->expected;
        if (wrong & move->tested_by_chunk || !is_in_range(need, number ^ move->chunk_flip))
            continue;
        SlotMap taken = present;
        slots_keep_taken(&taken, moves, move, wrong);
        for (unsigned i = 0; i < LENGTH_OF(taken.parts); i++)
            for (unsigned w = 0; w < BLOCK_WORDS; w++)
                slots->parts[i].words[w] |= taken.parts[i].words[w];
    }
    return count_slots(slots);
}

/* Copies the blocks in `slots` from a page that has those in `present`. */
static uint8_t *copy_blocks(uint8_t *to, const uint8_t *page, uint64_t present, uint64_t slots) {
    for (; slots; present &= present - 1, page += sizeof(Block)) {
        uint64_t slot = present & -present;
        if (slots & slot) {
            memcpy(to, page, sizeof(Block));
            to += sizeof(Block);
            slots ^= slot;
        }
    }
    return to;
}

uint8_t *peg_record_write(uint8_t *at, uint64_t number, const Chunk *chunk, const SlotMap *slots) {
    memcpy(at, &number, sizeof number);
    memcpy(at + sizeof number, slots, sizeof *slots);
    at += RECORD_HEAD;
    for (unsigned page = 0; page < PAGES; page++)
        at = copy_blocks(at, (const uint8_t *)chunk->blocks[page], chunk->present[page],
                         slots_of_page(slots, page));
    return at;
}

bool peg_record_read(PegRecord *record, const uint8_t *bytes, size_t size) {
    if (size < RECORD_HEAD)
        return false;
    memcpy(&record->number, bytes, sizeof record->number);
    memcpy(&record->present, bytes + sizeof record->number, sizeof record->present);
    record->blocks = bytes + RECORD_HEAD;
    record->block_count = count_slots(&record->present);
    return peg_record_bytes(record->block_count) <= size;
}

bool peg_record_unpack(const PegRecord *record, const SlotMap *slots, PegSet *set, uint32_t entry,
                       unsigned worker) {
    const uint8_t *from = record->blocks;
    for (unsigned page = 0; page < PAGES; page++) {
        uint64_t present = slots_of_page(&record->present, page);
        uint64_t wanted = slots_of_page(slots, page);
        Block *to = wanted ? peg_set_open_page(set, worker, entry, page, wanted) : NULL;
        if (wanted && !to)
            return false;
        copy_blocks((uint8_t *)to, from, present, wanted);
        from += count_bits(present) * sizeof(Block);
    }
    return true;
}
