#include "search/pegs/stride.h"

#include "search/pegs/window.h"

enum { BYTES_TO_LIST = 96, CHUNKS_PER_THREAD = 8 };
/* Shares of memory, as divisors: the most for lists, and for a part that is to be written; the
 * least that kept chunks leave free; and that of the windows on other ranks. */
enum { SHARE_OF_LISTS = 8, SHARE_OF_PART = 8, SHARE_KEPT_FREE = 8, SHARE_OF_FETCHED = 4 };

typedef struct {
    PegStore *store;
    const PegRecipe *recipe;
    Orbits *orbits;
    uint32_t depth;
    PegLayer *layer;
    PegTargets targets;
    PegSet *windows[MOST_LEFT_OUT];
    size_t margin; /* for lists, and for slabs that are partly used */
    /* With a folder, the memory for the windows, for a part, and for more chunks to be kept. */
    size_t for_windows, for_part, for_keeping;
    uint64_t sums[2]; /* of positions, and of those that symmetries fix */
} Stride;

static size_t less(size_t bytes, size_t taken) {
    return bytes > taken ? bytes - taken : 0;
}

static size_t room_left(const Stride *stride) {
    return less(depot_room(&stride->store->stepper->depot), stride->margin);
}

static size_t find_margin(const Stride *stride) {
    const PegStore *store = stride->store;
    uint64_t chunks = stride->layer->listed;
    for (unsigned i = 0; i < stride->recipe->source_count; i++)
        chunks += stride->recipe->sources[i]->set->numbers.count;
    return (size_t)MIN(chunks * BYTES_TO_LIST, store->usable / SHARE_OF_LISTS) +
           depot_slab_bytes(&store->stepper->depot) * store->budget->options.threads *
               (stride->recipe->source_count + 2);
}

static uint64_t sources_on_disk(const Stride *stride) {
    uint64_t bytes = 0;
    for (unsigned i = 0; i < stride->recipe->source_count; i++)
        bytes += stride->recipe->sources[i]->on_disk;
    return bytes / stride->store->crew->size;
}

static bool sources_are_held(const Stride *stride) {
    bool held = false;
    for (unsigned i = 0; i < stride->recipe->source_count; i++)
        held |= stride->recipe->sources[i]->is_held;
    return held;
}

static uint64_t least_for_windows(const Stride *stride) {
    uint32_t kilobytes = 0;
    for (uint32_t i = stride->targets.next; i < stride->targets.end; i++)
        kilobytes = MAX(kilobytes, stride->targets.all[i].source_kilobytes);
    return (uint64_t)kilobytes * 1024;
}

/* Small windows have each piece read many times over, so chunks in memory give way to them. */
static bool clear_room_for_windows(Stride *stride) {
    const PegStore *store = stride->store;
    size_t room = less(room_left(stride), stride->for_part);
    bool needs_windows = sources_on_disk(stride) > 0 || store->crew->size > 1;
    uint64_t votes = (needs_windows && room < least_for_windows(stride)) ||
                     room_left(stride) < stride->for_part ||
                     (room < sources_on_disk(stride) && room < store->usable / 3);
    if (!crew_sum(store->crew, &votes, 1))
        return false;
    for (unsigned i = 0; votes > 0 && i < stride->recipe->source_count; i++)
        if (stride->recipe->sources[i]->is_held && !peg_layer_evict(stride->recipe->sources[i]))
            return false;
    return true;
}

static bool divide_memory(Stride *stride) {
    const PegStore *store = stride->store;
    stride->margin = find_margin(stride);
    if (!store->journal)
        return true;
    size_t full = peg_chunk_memory(CHUNK_BLOCKS);
    stride->for_part = MAX(full, MIN(full * CHUNKS_PER_THREAD * store->budget->options.threads,
                                     store->usable / SHARE_OF_PART));
    if (!clear_room_for_windows(stride))
        return false;
    size_t room = less(room_left(stride), stride->for_part);
    uint64_t wanted = sources_on_disk(stride) + store->usable / SHARE_KEPT_FREE;
    if (store->crew->size > 1)
        wanted = MAX(wanted + room / SHARE_OF_FETCHED, least_for_windows(stride));
    stride->for_windows = (size_t)MIN(wanted, room);
    stride->for_keeping = room - stride->for_windows;
    return true;
}

/* Lists a chunk in a window, and returns the memory that this adds. */
static size_t look_at(const Stride *stride, unsigned source, uint64_t number) {
    const ChunkPlace *place = peg_layer_place(stride->recipe->sources[source], number);
    PegSet *window = stride->windows[source];
    uint32_t count = window->numbers.count;
    bool is_new = place && peg_set_list_chunk(window, number) == count;
    return is_new && place->holder != stride->store->crew->rank
               ? peg_chunk_memory(place->block_count)
               : 0;
}

static size_t look_at_sources(const Stride *stride, uint64_t number) {
    const PegRecipe *recipe = stride->recipe;
    const Stepper *stepper = stride->store->stepper;
    const BlockMoves *moves = &stepper->compiled.forward;
    Diff base = diff_of_index(stepper->rules, number << CHUNK_SHIFT);
    size_t bytes = 0;
    for (uint32_t i = 0; recipe->moves && i < moves->link_count; i++)
        if (link_leads_from(&moves->links[i], base ^ moves->links[i].change))
            bytes += look_at(stride, 0, number ^ moves->links[i].flip);
    for (unsigned i = 0; recipe_reads_in_range(recipe) && i < recipe->source_count; i++)
        bytes += look_at(stride, i, number);
    return bytes;
}

/* Lists in the windows what the next targets need, and returns the end of those. */
static uint32_t choose_batch(const Stride *stride) {
    const PegTargets *targets = &stride->targets;
    size_t room =
        stride->store->journal ? stride->for_windows : room_left(stride) / SHARE_OF_FETCHED;
    bool is_all_here = stride->store->crew->size == 1 && sources_on_disk(stride) == 0;
    uint32_t end = targets->next;
    for (; end < targets->end; end++) {
        const PegTarget *target = &targets->all[end];
        if (!is_all_here && end > targets->next && target->source_kilobytes > room / 1024)
            break;
        room = less(room, look_at_sources(stride, target->number));
    }
    return end;
}

static bool fill_windows(const Stride *stride, uint32_t end) {
    const PegRecipe *recipe = stride->recipe;
    const PegTargets *targets = &stride->targets;
    PegNeed need = {.in_range = recipe_reads_in_range(recipe)};
    if (end > targets->next) {
        need.low = targets->all[targets->next].number;
        need.high = targets->all[end - 1].number;
    }
    for (unsigned i = 0; i < recipe->source_count; i++) {
        need.by_moves = recipe->moves && i == 0;
        if (!peg_window_fill(stride->windows[i], recipe->sources[i], &need))
            return false;
    }
    return true;
}

/* Lists the next targets in the part: at least one, and no more than are sure to fit. */
static bool list_part(Stride *stride, PegSet *part, uint32_t end, size_t room, uint64_t *work) {
    PegTargets *targets = &stride->targets;
    do {
        const PegTarget *target = &targets->all[targets->next++];
        if (peg_set_list_chunk(part, target->number) == NO_KEY)
            return false;
        *work += target->work;
        room = less(room, stride->store->journal ? peg_chunk_memory(target->most_blocks) : 0);
    } while (targets->next < end &&
             peg_chunk_memory(targets->all[targets->next].most_blocks) <= room);
    return true;
}

static bool fill_part(Stride *stride, PegSet *part, bool parallel) {
    Stepper *stepper = stride->store->stepper;
    if (!stride->recipe->moves)
        return peg_set_unite(part, stride->windows[0], stride->windows[1], parallel);
    Pass pass = {.moves = &stepper->compiled.forward, .from = stride->windows[0], .to = part};
    for (unsigned i = 0; stride->recipe->leaves_out && i < stride->recipe->source_count; i++)
        pass.without[i] = stride->windows[i];
    if (!stepper_fill(stepper, &pass, parallel))
        return false;
    stride->sums[0] += part->size;
    return orbits_add_fixed(stride->orbits, part, stride->depth, &stride->sums[1]);
}

static bool make_part(Stride *stride, uint32_t end) {
    const PegStore *store = stride->store;
    Depot *depot = &store->stepper->depot;
    bool keeps = !store->journal || stride->for_keeping >= peg_chunk_memory(CHUNK_BLOCKS);
    size_t room = !store->journal ? SIZE_MAX : keeps ? stride->for_keeping : stride->for_part;
    depot_make_room(depot, stride->margin);
    PegSet *part = stepper_new_set(store->stepper);
    if (!part)
        return false;
    Heap own = part->heap;
    part->heap = keeps ? stride->layer->set->heap : own;
    uint64_t work = 0;
    bool made = list_part(stride, part, end, room, &work);
    size_t before = depot_room(depot);
    made = made && fill_part(stride, part, work >= (uint64_t)LARGE_BLOCK_COUNT * SLOTS) &&
           (keeps || peg_layer_write(stride->layer, part));
    if (made && keeps) {
        peg_layer_keep(stride->layer, part);
        stride->for_keeping = less(stride->for_keeping, less(before, depot_room(depot)));
    }
    part->heap = own;
    peg_set_free(part);
    return made;
}

static bool make_batch(Stride *stride) {
    Stepper *stepper = stride->store->stepper;
    unsigned count = stride->recipe->source_count;
    bool made = true;
    depot_make_room(&stepper->depot, stride->margin);
    for (unsigned i = 0; i < count; i++) {
        stride->windows[i] = stepper_new_set(stepper);
        made = made && stride->windows[i];
    }
    uint32_t end = made ? choose_batch(stride) : 0;
    made = made && !budget_spent(stepper->budget) && fill_windows(stride, end);
    while (made && stride->targets.next < end)
        made = make_part(stride, end);
    for (unsigned i = 0; i < count; i++)
        peg_set_free(stride->windows[i]);
    return made;
}

/* Ranks that hold chunks for each other keep in step, and serve even when they have finished. */
static bool make_batches(Stride *stride) {
    for (;;) {
        uint64_t unfinished = stride->targets.next < stride->targets.end;
        if (sources_are_held(stride) && !crew_sum(stride->store->crew, &unfinished, 1))
            return false;
        if (!unfinished)
            return true;
        if (!make_batch(stride))
            return false;
    }
}

static PegLayer *make_layer(Stride *stride) {
    PegStore *store = stride->store = stride->recipe->sources[0]->store;
    PegLayer *layer = stride->layer = peg_layer_new(store);
    bool made = layer && peg_targets_list(&stride->targets, stride->recipe, layer) &&
                peg_layer_open(layer) && divide_memory(stride) && make_batches(stride);
    budget_free(store->budget, stride->targets.all);
    if (made && peg_layer_close(layer) &&
        crew_sum(store->crew, stride->sums, LENGTH_OF(stride->sums))) {
        layer->size = stride->sums[0];
        return layer;
    }
    peg_layer_free(layer);
    return NULL;
}

PegLayer *peg_stride(const PegRecipe *recipe, Orbits *orbits, uint32_t depth, uint64_t *count) {
    Stride stride = {.recipe = recipe, .orbits = orbits, .depth = depth};
    PegLayer *layer = make_layer(&stride);
    *count = orbits_count(orbits, stride.sums[1]);
    return layer;
}

PegLayer *peg_stride_unite(PegLayer *const *pair) {
    return make_layer(&(Stride){.recipe = &(PegRecipe){.sources = pair, .source_count = 2}});
}
