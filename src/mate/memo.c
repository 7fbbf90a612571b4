#include "mate/memo.h"

#include "base/keyset.h"

#include <string.h>

/* The last word of a key also holds the label and, above it, the worth, which is 0 in a free slot.
 */
enum { LAST = CHESS_KEY_WORDS - 1, LABEL_SHIFT = 16, WORTH_SHIFT = 32 };
enum { FIRST_SLOTS = 64, WINDOW = 6, SHARDS_PER_THREAD = 16, MAX_SHARDS = 1024 };

typedef struct MemoShard {
    _Alignas(64) atomic_bool busy;
    size_t slot_count, filled;
    uint64_t *slots; /* with WINDOW more than slot_count, so that no probe wraps round */
} MemoShard;

static size_t slot_words(const ChessMemo *memo) {
    return CHESS_KEY_WORDS + memo->width;
}

bool chess_memo_open(ChessMemo *memo, Budget *budget, size_t width, unsigned threads) {
    *memo = (ChessMemo){.budget = budget, .width = width, .shard_count = 1};
    if (!budget_allows(budget, LF_SHORTCUT_MOVE_PRUNING))
        return true;
    size_t room = budget_room(budget) / 2 / (slot_words(memo) * sizeof(uint64_t));
    size_t wanted = threads > 1 ? MIN(threads * SHARDS_PER_THREAD, MAX_SHARDS) : 1;
    for (; memo->shard_count < wanted && room / 4 >= FIRST_SLOTS; room /= 2)
        memo->shard_count *= 2;
    memo->most_slots = MIN(room, UINT32_MAX);
    memo->shards = budget_alloc(budget, memo->shard_count, sizeof(MemoShard));
    return memo->shards != NULL;
}

void chess_memo_close(ChessMemo *memo) {
    for (size_t i = 0; memo->shards && i < memo->shard_count; i++)
        budget_free(memo->budget, memo->shards[i].slots);
    budget_free(memo->budget, memo->shards);
    memo->shards = NULL;
}

static uint64_t hash_of(const uint64_t *key) {
    return hash_step(hash_step(key[0], key[1] * 3) + (uint32_t)key[LAST],
                     hash_step(hash_step(1, key[2]), key[3]));
}

/* NULL if another thread has it. */
static MemoShard *enter(ChessMemo *memo, uint64_t hash) {
    MemoShard *shard = &memo->shards[hash & (memo->shard_count - 1)];
    bool shared = memo->budget->options.threads > 1;
    return shared && atomic_exchange_explicit(&shard->busy, true, memory_order_acquire) ? NULL
                                                                                        : shard;
}

static void leave(MemoShard *shard) {
    atomic_store_explicit(&shard->busy, false, memory_order_release);
}

static bool holds(const uint64_t *slot, const uint64_t *key) {
    return keys_equal(slot, key, LAST) && (uint32_t)slot[LAST] == (uint32_t)key[LAST];
}

/* The slot that holds the key, or else a free one, or else the one of least worth. */
static uint64_t *slot_for(const ChessMemo *memo, const MemoShard *shard, const uint64_t *key,
                          uint64_t hash) {
    size_t words = slot_words(memo);
    uint64_t *slot = shard->slots + (size_t)((hash >> 32) * shard->slot_count >> 32) * words;
    uint64_t *least = slot;
    for (unsigned i = 0; i < WINDOW; i++, slot += words) {
        if (!slot[LAST] || holds(slot, key))
            return slot;
        if (slot[LAST] >> WORTH_SHIFT < least[LAST] >> WORTH_SHIFT)
            least = slot;
    }
    return least;
}

static void grow(ChessMemo *memo, MemoShard *shard) {
    size_t words = slot_words(memo);
    MemoShard grown = {.slot_count = MAX(shard->slot_count * 4, FIRST_SLOTS)};
    if (grown.slot_count > memo->most_slots / 2)
        grown.slot_count = memo->most_slots;
    /* Some is left for the other threads, and for the answer. */
    size_t bytes = (grown.slot_count + WINDOW) * words * sizeof(uint64_t);
    if (bytes + bytes / 8 > budget_room(memo->budget))
        return;
    grown.slots = budget_alloc(memo->budget, bytes, 1);
    if (!grown.slots)
        return;
    for (size_t i = 0; shard->slots && i < shard->slot_count + WINDOW; i++) {
        const uint64_t *old = shard->slots + i * words;
        if (old[LAST])
            key_copy(slot_for(memo, &grown, old, hash_of(old)), old, words);
    }
    budget_free(memo->budget, shard->slots);
    shard->slots = grown.slots;
    shard->slot_count = grown.slot_count;
}

static ChessKey labelled_key(const ChessPosition *board, unsigned label) {
    ChessKey key = board_key(board);
    key.words[LAST] |= (uint64_t)label << LABEL_SHIFT;
    return key;
}

bool chess_memo_find(ChessMemo *memo, const ChessPosition *board, unsigned label, uint64_t *value) {
    if (!memo->shards)
        return false;
    ChessKey key = labelled_key(board, label);
    uint64_t hash = hash_of(key.words);
    MemoShard *shard = enter(memo, hash);
    if (!shard)
        return false;
    const uint64_t *slot = shard->slots ? slot_for(memo, shard, key.words, hash) : NULL;
    bool found = slot && slot[LAST] && holds(slot, key.words);
    if (found)
        key_copy(value, slot + CHESS_KEY_WORDS, memo->width);
    leave(shard);
    return found;
}

void chess_memo_keep(ChessMemo *memo, const ChessPosition *board, unsigned label, unsigned worth,
                     const uint64_t *value) {
    if (!memo->shards)
        return;
    ChessKey key = labelled_key(board, label);
    uint64_t hash = hash_of(key.words);
    MemoShard *shard = enter(memo, hash);
    if (!shard)
        return;
    if (shard->filled >= shard->slot_count / 2 && shard->slot_count < memo->most_slots)
        grow(memo, shard);
    if (shard->slots) {
        uint64_t *slot = slot_for(memo, shard, key.words, hash);
        shard->filled += !slot[LAST];
        key.words[LAST] |= (uint64_t)worth << WORTH_SHIFT;
        memcpy(slot, key.words, sizeof key.words);
        key_copy(slot + CHESS_KEY_WORDS, value, memo->width);
    }
    leave(shard);
}
