/* SMIL, in which every attribute also has its value at the start, for renderers that stand still.
 */
#include "draw/strip.h"
#include "draw/strip_stage.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 3000, HOP_PARTS = 6, HEADROOM = 30, FOOTROOM = 24 };
/* In milliseconds. */
enum { OPENING = 1000, MOVE = 450, TRAIN_STEP = 200, REST = 250, FADE = 200, CLOSING = 2200 };
#define NEVER UINT32_MAX

typedef struct Key {
    uint32_t time;
    Xy at;
} Key;

/* A piece for as long as it looks the same. */
typedef struct Actor {
    Text shape;
    uint32_t enters, leaves;
    Key *keys;
    size_t key_count, key_capacity;
} Actor;

typedef struct Film {
    Stage stage;
    Arena *arena;
    Actor *actors;
    size_t actor_count, actor_capacity;
    uint32_t *cast, *old_cast; /* for each cell, its actor or NEVER */
    uint32_t now, duration;
    Text captions;
} Film;

static void add_key(Film *film, Actor *actor, uint32_t time, Xy at) {
    if (actor->key_count > 0 && actor->keys[actor->key_count - 1].time == time)
        return;
    if (arena_reserve(film->arena, &actor->keys, &actor->key_capacity, actor->key_count + 1,
                      sizeof(Key)))
        actor->keys[actor->key_count++] = (Key){time, at};
}

static uint32_t enter(Film *film, Cell cell, uint32_t time) {
    if (!arena_reserve(film->arena, &film->actors, &film->actor_capacity, film->actor_count + 1,
                       sizeof(Actor)))
        return NEVER;
    Actor *actor = &film->actors[film->actor_count];
    *actor = (Actor){.shape = {.arena = film->arena}, .enters = time, .leaves = NEVER};
    stage_draw_piece(&actor->shape, &film->stage, cell);
    add_key(film, actor, 0, film->stage.scene.centres[cell]);
    return (uint32_t)film->actor_count++;
}

static void travel(Film *film, Actor *actor, Cell from, Cell to, uint32_t span) {
    Xy start = film->stage.scene.centres[from];
    Xy end = film->stage.scene.centres[to];
    const Reel *reel = &film->stage.reel;
    if (reel->puzzle->train &&
        track_goes_round(reel->puzzle, reel->run.west ? to : from, reel->run.west ? from : to)) {
        double lane = fmin(start.y, end.y) - TRACK_LOOP_RISE;
        const Xy way[] = {start, {start.x, lane}, {end.x, lane}, end};
        for (uint32_t i = 0; i < LENGTH_OF(way); i++)
            add_key(film, actor, film->now + span * i / 3, way[i]);
        return;
    }
    Xy swing = stage_swing(&film->stage, from, to);
    uint32_t parts = swing.x != 0 || swing.y != 0 ? HOP_PARTS : 1;
    for (uint32_t part = 0; part <= parts; part++) {
        double t = (double)part / parts;
        double lift = 5 * t * (1 - t);
        add_key(film, actor, film->now + span * part / parts,
                (Xy){start.x + (end.x - start.x) * t + swing.x * lift,
                     start.y + (end.y - start.y) * t + swing.y * lift});
    }
}

static bool has_turned(const Reel *reel, Value value) {
    const Train *train = reel->puzzle->train;
    return train && !train_is_wagon(train, value) &&
           train_heads_west(train, reel->values, value) !=
               train_heads_west(train, reel->old_values, value);
}

/* Moves the actor of the piece that has come to the cell, and returns the one that is there now. */
static uint32_t follow(Film *film, Cell cell, uint32_t span) {
    const Reel *reel = &film->stage.reel;
    Cell origin = reel->origins[cell];
    uint32_t actor = origin == NO_CELL ? NEVER : film->old_cast[origin];
    if (actor == NEVER)
        return enter(film, cell, film->now + span);
    if (has_turned(reel, reel->values[cell])) {
        film->actors[actor].leaves = film->now;
        actor = enter(film, cell, film->now);
        if (film->arena->failed)
            return NEVER;
        film->actors[actor].keys[0].at = film->stage.scene.centres[origin];
    }
    film->old_cast[origin] = NEVER;
    if (origin != cell)
        travel(film, &film->actors[actor], origin, cell, span);
    if (strcmp(reel->names[cell], reel->old_names[origin]) == 0)
        return actor;
    film->actors[actor].leaves = film->now + span + FADE;
    return enter(film, cell, film->now + span + FADE);
}

static void shoot_step(Film *film, uint32_t span) {
    const Scene *scene = &film->stage.scene;
    reel_step(&film->stage.reel);
    memcpy(film->old_cast, film->cast, scene->cell_count * sizeof *film->cast);
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        film->cast[cell] =
            scene_has_piece(scene, film->stage.reel.names, cell) ? follow(film, cell, span) : NEVER;
    film->now += span;
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        if (film->old_cast[cell] != NEVER)
            film->actors[film->old_cast[cell]].leaves = film->now;
}

/* One of a list of keyTimes, which lies strictly inside the loop. */
static void add_time(Text *svg, const Film *film, uint32_t time) {
    text_format(svg, ";0.%06u", (unsigned)((uint64_t)time * 1000000 / film->duration));
}

static void end_animation(Text *svg, const Film *film) {
    svg_add(svg, "\" dur=\"%gs\" repeatCount=\"indefinite\"/>", film->duration / 1000.0);
}

/* Ends the open tag of a group that is seen between two times, and fades just before each. */
static void add_presence(Text *svg, const Film *film, uint32_t enters, uint32_t leaves,
                         uint32_t fade) {
    text_add(svg, enters > 0 ? " opacity=\"0\">" : ">");
    if (enters == 0 && leaves == NEVER)
        return;
    svg_add(svg, "<animate attributeName=\"opacity\" values=\"%s%s\" keyTimes=\"0",
            enters > 0 ? "0;0;1" : "1", leaves == NEVER ? ";1" : ";1;0;0");
    if (enters > 0) {
        add_time(svg, film, enters - fade);
        add_time(svg, film, enters);
    }
    if (leaves != NEVER) {
        add_time(svg, film, MAX(leaves - fade, enters));
        add_time(svg, film, MAX(leaves, enters));
    }
    text_add(svg, ";1");
    end_animation(svg, film);
}

/* Shows the words from `since` until now, beside whose turn it then is. */
static void add_caption(Film *film, const char *words, uint32_t since, bool is_last) {
    const Scene *scene = &film->stage.scene;
    text_add(&film->captions, "<g");
    add_presence(&film->captions, film, since, is_last ? NEVER : film->now, 0);
    svg_label(&film->captions, (Xy){scene->width / 2, scene->height + FOOTROOM / 2.0},
              fmin(14, scene->width / svg_text_width(words, 1)), SVG_MIDDLE, words);
    scene_draw_turn(&film->captions, scene, film->stage.reel.names);
    text_add(&film->captions, "</g>\n");
}

static void shoot(Film *film, uint32_t span) {
    Reel *reel = &film->stage.reel;
    for (Cell cell = 0; cell < film->stage.scene.cell_count; cell++)
        film->cast[cell] =
            scene_has_piece(&film->stage.scene, reel->names, cell) ? enter(film, cell, 0) : NEVER;
    film->now = OPENING;
    add_caption(film, "Start", 0, false);
    for (uint32_t number = 1; reel->played < reel->count && !film->arena->failed; number++) {
        const char *words =
            stage_play_caption(&film->stage, reel->played, number, film->stage.scene.width / 10);
        uint32_t since = film->now;
        do
            shoot_step(film, span);
        while (reel->run_left > 0 ||
               (reel->played < reel->count && !reel_begins_play(reel, reel->played)));
        film->now += REST;
        add_caption(film, words, since, reel->played == reel->count);
    }
}

static void write_actor(Text *svg, const Film *film, const Actor *actor) {
    const Key *keys = actor->keys;
    svg_add(svg, "<g class=\"lf-piece\" transform=\"translate(%g %g)\"", keys->at.x, keys->at.y);
    add_presence(svg, film, actor->enters, actor->leaves, FADE);
    if (actor->key_count > 1) {
        text_add(svg, "<animateTransform attributeName=\"transform\" type=\"translate\" values=\"");
        for (size_t i = 0; i <= actor->key_count; i++) {
            Xy at = keys[MIN(i, actor->key_count - 1)].at;
            svg_add(svg, "%s%g %g", i > 0 ? ";" : "", round(at.x * 10) / 10, round(at.y * 10) / 10);
        }
        text_add(svg, "\" keyTimes=\"0");
        for (size_t i = 1; i < actor->key_count; i++)
            add_time(svg, film, keys[i].time);
        text_add(svg, ";1");
        end_animation(svg, film);
    }
    text_add(svg, text_string(&actor->shape));
    text_add(svg, "</g>\n");
}

const char *animation_draw(Sheet *sheet, const Report *report) {
    if (!strip_has_moves(report))
        return strip_refusal(report);
    Film film = {.arena = sheet->body.arena, .captions = {.arena = sheet->body.arena}};
    if (!stage_begin(&film.stage, film.arena, report))
        return NULL;
    const Scene *scene = &film.stage.scene;
    uint32_t span = report->puzzle->train ? TRAIN_STEP : MOVE;
    uint64_t steps = 0;
    film.duration = OPENING + CLOSING;
    for (uint32_t i = 0; i < film.stage.reel.count && steps <= MOST_STEPS; i++) {
        steps += report->puzzle->train ? report->train_runs[i].distance : 1;
        film.duration += reel_begins_play(&film.stage.reel, i) ? REST : 0;
    }
    if (steps > MOST_STEPS)
        return "an animation has at most 3,000 steps; a strip shows a selection";
    film.duration += (uint32_t)steps * span;
    film.cast = ARENA_NEW(film.arena, uint32_t, scene->cell_count);
    film.old_cast = ARENA_NEW(film.arena, uint32_t, scene->cell_count);
    if (!film.arena->failed)
        shoot(&film, span);
    if (film.arena->failed)
        return NULL;

    /* Hops along the rim need room outside it. */
    int headroom = report->puzzle->chess || report->puzzle->blocks ? 0 : HEADROOM;
    int margin = report->puzzle->board == BOARD_LINE || report->puzzle->train ? 0 : headroom;
    svg_add(&sheet->body, "<g transform=\"translate(%d %d)\">\n", margin, headroom);
    stage_draw_ground(&sheet->body, &film.stage);
    for (size_t i = 0; i < film.actor_count; i++)
        write_actor(&sheet->body, &film, &film.actors[i]);
    text_add(&sheet->body, text_string(&film.captions));
    text_add(&sheet->body, "</g>\n");
    Text caption = {.arena = film.arena};
    stage_add_outcome(&caption, report);
    sheet->width = scene->width + 2 * margin;
    sheet->height = headroom + scene->height + FOOTROOM;
    sheet->caption = text_string(&caption);
    return NULL;
}
