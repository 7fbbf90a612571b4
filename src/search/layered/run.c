#include "search/layered/run.h"

#include "base/bits.h"

#include <string.h>

ALWAYS_INLINE uint64_t low_byte_first(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Numbers are moved as whole words, and tell their length at once, so no branch is hard to guess.
 */
ALWAYS_INLINE uint8_t *put_number(uint8_t *at, uint64_t number) {
    unsigned length = (bit_length(number | 1) + 6) / 7;
    if (length > 8) {
        *at++ = 0;
        length = 8;
    } else {
        number = (number << 1 | 1) << (length - 1);
    }
    number = low_byte_first(number);
    memcpy(at, &number, sizeof number);
    return at + length;
}

ALWAYS_INLINE uint64_t take_number(const uint8_t **at) {
    bool is_whole = **at == 0;
    uint64_t word = 0;
    memcpy(&word, *at + is_whole, sizeof word);
    word = low_byte_first(word);
    unsigned length = is_whole ? 9 : lowest_bit(word) + 1;
    *at += length;
    return is_whole ? word : word << (64 - 8 * length) >> (64 - 7 * length);
}

bool run_begin(RunWriter *writer, Desk desk, Pack *pack, uint32_t extra) {
    const Cellar *cellar = desk.cellar;
    size_t key_bytes = cellar->words * sizeof(uint64_t);
    *writer = (RunWriter){.desk = desk, .pack = pack, .extra = extra};
    writer->previous = budget_alloc(
        cellar->budget, key_bytes + PIECE_BYTES + cellar_record_bytes(cellar, extra), 1);
    writer->bytes = writer->previous ? (uint8_t *)writer->previous + key_bytes : NULL;
    return writer->previous != NULL;
}

/* Writes a piece and lists it in the page at `level`, which is written in its turn when full. */
static bool put_piece(RunWriter *writer, uint32_t level, const void *bytes, size_t size) {
    for (;; level++) {
        Page *page = &writer->pages[level];
        writer->top = MAX(writer->top, level);
        if (!journal_put(writer->desk.cellar->journal, writer->desk.worker, writer->pack, bytes,
                         size, &page->pieces[page->count++]))
            return false;
        if (page->count < PAGE_PIECES)
            return true;
        bytes = page->pieces;
        size = sizeof page->pieces;
        page->count = 0;
    }
}

static bool put_records(RunWriter *writer) {
    size_t size = writer->size;
    writer->size = 0;
    memset(writer->previous, 0, writer->desk.cellar->words * sizeof(uint64_t));
    return size == 0 || put_piece(writer, 0, writer->bytes, size);
}

bool run_add(RunWriter *writer, const uint64_t *record) {
    size_t words = writer->desk.cellar->words;
    uint64_t *previous = writer->previous;
    uint8_t *at = put_number(writer->bytes + writer->size, record[0] - previous[0]);
    previous[0] = record[0];
    for (size_t i = 1; i < words; i++) {
        at = put_number(at, record[i] ^ previous[i]);
        previous[i] = record[i];
    }
    for (size_t i = words, end = words + writer->extra; i < end; i++)
        at = put_number(at, record[i]);
    writer->size = (size_t)(at - writer->bytes);
    writer->count++;
    return writer->size < PIECE_BYTES ||
           (put_records(writer) && !budget_spent(writer->desk.cellar->budget));
}

bool run_end(RunWriter *writer, Run *run) {
    Budget *budget = writer->desk.cellar->budget;
    bool written = budget_limit(budget) == LF_LIMIT_NONE && put_records(writer);
    uint32_t level = 0;
    for (; written && (level < writer->top || writer->pages[level].count > 1); level++) {
        const Page *page = &writer->pages[level];
        written = page->count == 0 ||
                  put_piece(writer, level + 1, page->pieces, page->count * sizeof(DiskPiece));
    }
    *run = (Run){writer->pages[level].pieces[0], level, writer->count};
    budget_free(budget, writer->previous);
    return written;
}

static bool get_piece(const Cursor *cursor, Page *page, void *bytes, size_t room, size_t *size) {
    Journal *journal = cursor->desk.cellar->journal;
    const DiskPiece *piece = &page->pieces[page->next++];
    *size = (size_t)piece->size;
    if (piece->size == 0 || piece->size > room || piece->stored > 2 * room + PIECE_BYTES)
        return journal_reject(journal);
    return journal_get(journal, cursor->desk.worker, piece, bytes);
}

static bool get_records(Cursor *cursor) {
    const Cellar *cellar = cursor->desk.cellar;
    Page *pages = cursor->pages;
    size_t size = 0;
    uint32_t level = 0;
    while (pages[level].next == pages[level].count)
        if (level++ == cursor->height)
            return journal_reject(cellar->journal);
    for (; level > 0; level--) {
        Page *below = &pages[level - 1];
        if (!get_piece(cursor, &pages[level], below->pieces, sizeof below->pieces, &size))
            return false;
        below->count = (uint32_t)(size / sizeof(DiskPiece));
        below->next = 0;
    }
    if (budget_spent(cellar->budget) ||
        !get_piece(cursor, pages, cursor->bytes, cursor->room, &size))
        return false;
    cursor->at = cursor->bytes;
    cursor->end = cursor->bytes + size;
    memset(cursor->record, 0, cellar->words * sizeof(uint64_t));
    return true;
}

void run_next(Cursor *cursor) {
    size_t words = cursor->desk.cellar->words;
    uint64_t *record = cursor->record;
    if (cursor->left == 0 || (cursor->pages && cursor->at >= cursor->end && !get_records(cursor))) {
        cursor->record = NULL;
        return;
    }
    cursor->left--;
    if (!cursor->pages) {
        cursor->record += words + cursor->extra;
        return;
    }
    const uint8_t *at = cursor->at;
    record[0] += take_number(&at);
    for (size_t i = 1; i < words; i++)
        record[i] ^= take_number(&at);
    for (size_t i = words, end = words + cursor->extra; i < end; i++)
        record[i] = take_number(&at);
    if (cursor->is_dated)
        record[words] = cursor->depth;
    cursor->at = at;
}

Cursor run_open(Desk desk, const Run *run, uint32_t extra) {
    const Cellar *cellar = desk.cellar;
    size_t slack = cellar_record_bytes(cellar, extra);
    size_t levels = (size_t)run->height + 1;
    size_t record_words = (size_t)cellar->words + extra + 1;
    Cursor cursor = {.left = run->count,
                     .desk = desk,
                     .extra = extra,
                     .height = (uint32_t)run->height,
                     .room = PIECE_BYTES + slack};
    if (run->height == 0)
        cursor.room = (size_t)MIN(cursor.room, run->root.size);
    if (run->count > 0)
        cursor.pages = budget_alloc(
            cellar->budget,
            levels * sizeof(Page) + record_words * sizeof(uint64_t) + cursor.room + slack, 1);
    if (!cursor.pages)
        return cursor;
    cursor.record = (uint64_t *)(void *)(cursor.pages + levels);
    cursor.at = cursor.end = cursor.bytes = (uint8_t *)(cursor.record + record_words);
    cursor.pages[cursor.height].pieces[0] = run->root;
    cursor.pages[cursor.height].count = 1;
    run_next(&cursor);
    return cursor;
}

Cursor run_in_memory(Desk desk, uint64_t *records, size_t count, uint32_t extra) {
    if (count == 0)
        return (Cursor){.desk = desk};
    return (Cursor){.record = records, .left = count - 1, .desk = desk, .extra = extra};
}

void run_date(Cursor *cursor, uint32_t depth) {
    cursor->is_dated = true;
    cursor->depth = depth;
    if (cursor->record)
        cursor->record[cursor->desk.cellar->words] = depth;
}

void run_close(Cursor *cursor) {
    if (cursor->pages)
        budget_free(cursor->desk.cellar->budget, cursor->pages);
    *cursor = (Cursor){0};
}
