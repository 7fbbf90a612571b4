#include "search/layered/reader.h"

#include "search/layered/merge.h"

void reader_open(Reader *reader, const Front *front, unsigned worker, unsigned partition,
                 uint32_t depth) {
    *reader = (Reader){.depth = depth,
                       .words = front->codec->words,
                       .limbs = depth == front->depth ? front->limbs : 0};
    if (front_has_in_memory(front, depth)) {
        reader->store = front->store;
        reader->slice = layer_store_read(front->store, partition, depth);
    } else if (cellar_owns(front->cellar, partition)) {
        const Volume *volume = archive_volume(&front->archive, depth);
        reader->is_among_others = !volume_is_one_layer(volume);
        reader->cursor = run_open((Desk){front->cellar, worker}, &volume->runs[partition],
                                  (uint32_t)volume->extra);
    }
}

void reader_close(Reader *reader) {
    if (!reader->store)
        run_close(&reader->cursor);
}

static bool take_from_cursor(Reader *reader) {
    reader->key = reader->cursor.record;
    reader->count = reader->key + reader->words;
    return !reader->is_among_others || *reader->count == reader->depth;
}

bool reader_next_on_disk(Reader *reader) {
    Cursor *cursor = &reader->cursor;
    if (reader->passed++ > 0 && cursor->record)
        run_next(cursor);
    while (cursor->record && !take_from_cursor(reader))
        run_next(cursor);
    return cursor->record != NULL;
}

bool reader_seek(Reader *reader, const uint64_t *key) {
    if (!reader->store)
        return merge_seek(&reader->cursor, key, reader->words) && take_from_cursor(reader);
    size_t place = layer_store_find(reader->store, key, reader->depth);
    if (place != SIZE_MAX)
        reader_move_to(reader, place);
    return place != SIZE_MAX;
}
