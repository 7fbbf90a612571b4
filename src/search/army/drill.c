#include "search/army/drill.h"

enum { MOST_TRIES = 1 << 16 };

static bool is_legal(const Site *sites, SiteJump jump) {
    return sites[jump.from].men == 1 && sites[jump.over].men == 1 && sites[jump.to].men == 0;
}

/* Makes a jump, or takes it back. */
static void toggle(Site *sites, SiteJump jump) {
    sites[jump.from].men ^= 1;
    sites[jump.over].men ^= 1;
    sites[jump.to].men ^= 1;
}

/* The greatest number below `end` of a jump that leads to a set of jumps not yet tried, which is
 * then in `made`; NO_KEY if there is none. */
static uint32_t next_jump(const Site *sites, const SiteJump *jumps, uint32_t end, uint64_t *made,
                          KeySet *tried) {
    for (uint32_t i = end; i-- > 0;) {
        if (bitset_has(made, i) || !is_legal(sites, jumps[i]))
            continue;
        uint32_t fresh = tried->count;
        bitset_add(made, i);
        if (keyset_add(tried, made) == fresh)
            return i;
        bitset_remove(made, i);
    }
    return NO_KEY;
}

bool drill_jumps(Field *field, const SiteJump *jumps, uint32_t count, uint32_t *order) {
    KeySet tried = {.budget = field->budget, .words = bitset_words(count + 1)};
    uint64_t *made = budget_alloc(field->budget, tried.words, sizeof *made);
    uint32_t depth = 0;
    for (uint32_t end = count; made && depth < count && tried.count < MOST_TRIES;) {
        uint32_t next = next_jump(field->sites, jumps, end, made, &tried);
        if (next != NO_KEY) {
            toggle(field->sites, jumps[next]);
            order[depth++] = next;
            end = count;
        } else if (depth > 0) {
            end = order[--depth];
            toggle(field->sites, jumps[end]);
            bitset_remove(made, end);
        } else {
            break;
        }
    }
    bool found = depth == count;
    while (depth > 0)
        toggle(field->sites, jumps[order[--depth]]);
    budget_free(field->budget, made);
    keyset_free(&tried);
    return found;
}
