/* Symmetries against the plain rules, and counts up to symmetry against brute force. */
#include "analysis/automorphisms.h"
#include "analysis/symmetry.h"
#include "model/goal.h"
#include "search/units.h"
#include "study/study.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"
#include "support/random_slides.h"
#include "support/symmetric_puzzle.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 10000, MOST_POSITIONS = 900, MOST_SOLUTIONS = 2000, LONGEST = 64 };

typedef struct {
    Arena *arena;
    lf_host host;
    const char *text;
    unsigned symmetric, counted, with_fixed, by_bitmap;
} Trial;

/* Every reachable position, in order of depth, with the units between them. */
typedef struct {
    const Puzzle *puzzle;
    KeySet positions;
    uint32_t depth[MOST_POSITIONS + 1], next_count[MOST_POSITIONS + 1];
    uint32_t *next[MOST_POSITIONS + 1];
} World;

/* The shortest solutions, walked one by one. */
typedef struct {
    const World *world;
    uint32_t length, image_count;
    uint32_t **images; /* of each position, under each symmetry */
    uint32_t path[LONGEST];
    uint64_t orbits;
} Walk;

static const Value *position_at(Arena *arena, const World *world, uint32_t number) {
    return arena_copy(arena, keyset_key(&world->positions, number), world->puzzle->cell_count,
                      sizeof(Value));
}

/* False if there are too many positions. */
static bool explore(Arena *arena, World *world) {
    const Space *space = space_of_rules(arena, world->puzzle, 0);
    Units units;
    assert_true(units_init(&units, arena, space));
    world->positions = (KeySet){.budget = arena->budget, .words = state_words(space)};
    state_to_key(space, space->start, units.key);
    keyset_add(&world->positions, units.key);
    for (uint32_t at = 0; at < world->positions.count && world->positions.count <= MOST_POSITIONS;
         at++) {
        assert_true(units_expand(&units, position_at(arena, world, at)));
        world->next_count[at] = units.ends.count;
        world->next[at] = ARENA_NEW(arena, uint32_t, units.ends.count);
        for (uint32_t end = 0; end < units.ends.count; end++) {
            uint32_t fresh = world->positions.count;
            world->next[at][end] = keyset_add(&world->positions, keyset_key(&units.ends, end));
            if (world->next[at][end] == fresh && fresh <= MOST_POSITIONS)
                world->depth[fresh] = world->depth[at] + 1;
        }
    }
    units_free(&units);
    return world->positions.count <= MOST_POSITIONS;
}

static uint32_t **find_images(Trial *trial, const World *world, const Symmetries *symmetries) {
    Arena *arena = trial->arena;
    uint32_t **images = ARENA_NEW(arena, uint32_t *, symmetries->count);
    uint64_t *key = ARENA_NEW(arena, uint64_t, world->positions.words);
    Value *image = ARENA_NEW(arena, Value, world->puzzle->cell_count);
    for (uint32_t g = 0; g < symmetries->count; g++) {
        images[g] = ARENA_NEW(arena, uint32_t, world->positions.count);
        for (uint32_t at = 0; at < world->positions.count; at++) {
            symmetry_apply(symmetries, g, world->puzzle, position_at(arena, world, at), image);
            memcpy(key, image, world->puzzle->cell_count * sizeof *image);
            images[g][at] = keyset_find(&world->positions, key);
            if (images[g][at] == NO_KEY || world->depth[images[g][at]] != world->depth[at])
                fail_msg("symmetry %u changes a depth\n%s", g, trial->text);
        }
    }
    return images;
}

static void check_units_are_kept(Trial *trial, const World *world, const uint32_t *image) {
    for (uint32_t at = 0; at < world->positions.count; at++) {
        for (uint32_t i = 0; i < world->next_count[at]; i++) {
            bool found = false;
            for (uint32_t j = 0; j < world->next_count[image[at]]; j++)
                found |= world->next[image[at]][j] == image[world->next[at][i]];
            if (!found)
                fail_msg("a symmetry loses a move\n%s", trial->text);
        }
    }
}

static bool is_goal_at(Arena *arena, const World *world, uint32_t number) {
    return puzzle_is_goal(world->puzzle, position_at(arena, world, number));
}

static void check_goals_are_kept(Trial *trial, const World *world, const Symmetries *symmetries) {
    uint32_t **images = find_images(trial, world, symmetries);
    for (uint32_t at = 0; at < world->positions.count; at++)
        for (uint32_t g = 0; is_goal_at(trial->arena, world, at) && g < symmetries->count; g++)
            if (!is_goal_at(trial->arena, world, images[g][at]))
                fail_msg("a symmetry loses a goal\n%s", trial->text);
}

static Answer ask(Trial *trial, const Puzzle *puzzle, Question question, lf_options options) {
    Budget budget;
    budget_init(&budget, &trial->host, &options);
    Study *study = study_new(&budget);
    Answer answer = study_ask(study, puzzle, question, trial->arena);
    study_free(study);
    assert_int_equal(budget.used, 0);
    return answer;
}

static bool is_unsuited(const Answer *answer) {
    return answer->status == LF_ERROR && strstr(answer->reason, "engine that was asked for");
}

static void check_census(Trial *trial, const World *world, const Symmetries *symmetries,
                         uint32_t **images) {
    static const lf_options WAYS[] = {
        {.symmetry = true},
        {.symmetry = true, .engine = LF_ENGINE_LAYERED},
        {.symmetry = true, .engine = LF_ENGINE_LAYERED, .without = LF_SHORTCUT_SYMMETRY},
        {.symmetry = true, .engine = LF_ENGINE_BITMAP},
        {.symmetry = true, .engine = LF_ENGINE_PEGS}};
    uint32_t depth_count = world->depth[world->positions.count - 1] + 1;
    uint64_t *orbits = ARENA_NEW(trial->arena, uint64_t, depth_count);
    for (uint32_t at = 0; at < world->positions.count; at++) {
        bool is_first = true;
        for (uint32_t g = 0; g < symmetries->count; g++)
            is_first &= images[g][at] >= at;
        orbits[world->depth[at]] += is_first;
    }
    for (size_t way = 0; way < LENGTH_OF(WAYS); way++) {
        Answer answer = ask(trial, world->puzzle, QUESTION_CENSUS, WAYS[way]);
        if (is_unsuited(&answer))
            continue;
        uint64_t last = orbits[depth_count - 1];
        if (answer.status != LF_SOLVED || answer.symmetry_count != symmetries->count ||
            answer.depth_count != depth_count ||
            memcmp(answer.depths, orbits, depth_count * sizeof *orbits) != 0 ||
            (last * symmetries->count <= MAX_FARTHEST && answer.farthest_count != last))
            fail_msg("way %zu miscounts the orbits\n%s", way, trial->text);
        trial->by_bitmap += WAYS[way].engine == LF_ENGINE_BITMAP;
    }
}

static bool path_is_least(const Walk *walk) {
    for (uint32_t g = 0; g < walk->image_count; g++) {
        uint32_t i = 0;
        while (i < walk->length && walk->images[g][walk->path[i]] == walk->path[i])
            i++;
        if (walk->images[g][walk->path[i]] < walk->path[i])
            return false;
    }
    return true;
}

static void walk_from(Walk *walk, const bool *wins, uint32_t at) {
    const World *world = walk->world;
    walk->path[world->depth[at]] = at;
    if (world->depth[at] == walk->length) {
        walk->orbits += path_is_least(walk);
        return;
    }
    for (uint32_t i = 0; i < world->next_count[at]; i++)
        if (wins[world->next[at][i]] && world->depth[world->next[at][i]] > world->depth[at])
            walk_from(walk, wins, world->next[at][i]);
}

static uint64_t small_count(const Answer *answer) {
    return answer->solutions.length == 0   ? 0
           : answer->solutions.length == 1 ? answer->solutions.limbs[0]
                                           : UINT64_MAX;
}

/* Under `rest` the world lacks the flags, so the orbits are only bounded. */
static void check_count(Trial *trial, const World *world, const Symmetries *symmetries,
                        const Answer *truth) {
    uint64_t all = small_count(truth);
    if (truth->status != LF_SOLVED || all > MOST_SOLUTIONS || truth->length >= LONGEST)
        return;
    Walk walk = {.world = world,
                 .length = truth->length,
                 .image_count = symmetries->count,
                 .images = find_images(trial, world, symmetries)};
    bool *wins = ARENA_NEW(trial->arena, bool, world->positions.count);
    for (uint32_t at = world->positions.count; at-- > 0;) {
        wins[at] = world->depth[at] == walk.length && is_goal_at(trial->arena, world, at);
        for (uint32_t i = 0; i < world->next_count[at]; i++)
            wins[at] |=
                world->depth[world->next[at][i]] > world->depth[at] && wins[world->next[at][i]];
    }
    if (world->puzzle->rest == 0)
        walk_from(&walk, wins, 0);
    Answer answer = ask(trial, world->puzzle, QUESTION_COUNT, (lf_options){.symmetry = true});
    uint64_t orbits = small_count(&answer);
    if (answer.status != LF_SOLVED || answer.symmetry_count != symmetries->count || orbits > all ||
        orbits * symmetries->count < all || (world->puzzle->rest == 0 && orbits != walk.orbits))
        fail_msg("%u solutions up to symmetry, not %u\n%s", (unsigned)orbits, (unsigned)walk.orbits,
                 trial->text);
    trial->counted += orbits < all;
    trial->with_fixed += orbits < all && orbits * symmetries->count > all;
}

static bool same_bytes(const void *a, const void *b, size_t count) {
    return count == 0 || memcmp(a, b, count) == 0;
}

/* Solutions are replayed before they are returned, so it is enough that their lengths agree. */
static void check_pruning(Trial *trial, const Puzzle *puzzle, Question question,
                          const Answer *truth) {
    static const lf_engine ENGINES[] = {LF_ENGINE_LAYERED, LF_ENGINE_BOTH_ENDS};
    for (size_t i = 0; i < LENGTH_OF(ENGINES); i++) {
        Answer answer = ask(trial, puzzle, question, (lf_options){.engine = ENGINES[i]});
        if (!is_unsuited(&answer) &&
            (answer.status != truth->status || answer.length != truth->length ||
             (question == QUESTION_COUNT && small_count(&answer) != small_count(truth)) ||
             answer.depth_count != truth->depth_count ||
             answer.farthest_count != truth->farthest_count ||
             !same_bytes(answer.depths, truth->depths, truth->depth_count * sizeof(uint64_t)) ||
             !same_bytes(answer.farthest, truth->farthest,
                         (size_t)truth->farthest_count * puzzle->cell_count * sizeof(Value))))
            fail_msg("engine %d differs on question %d\n%s", ENGINES[i], question, trial->text);
    }
}

static const Symmetries *keeping_goal(Arena *arena, const Puzzle *puzzle,
                                      const Symmetries *symmetries, bool by_list) {
    Facts *facts = facts_new(arena, puzzle);
    facts_derive(facts, puzzle->start);
    GoalList goals = by_list ? list_goals(arena, puzzle, facts, 50000) : (GoalList){0};
    return symmetries_keeping_goal(arena, puzzle, symmetries, &goals);
}

static void check_world(Trial *trial, const World *world, const Symmetries *symmetries) {
    const Puzzle *puzzle = world->puzzle;
    uint32_t **images = find_images(trial, world, symmetries);
    for (uint32_t g = 1; g < symmetries->count; g++)
        check_units_are_kept(trial, world, images[g]);
    const Symmetries *of_goal = keeping_goal(trial->arena, puzzle, symmetries, true);
    check_goals_are_kept(trial, world, of_goal);
    check_goals_are_kept(trial, world, keeping_goal(trial->arena, puzzle, symmetries, false));
    check_census(trial, world, symmetries, images);
    for (Question question = QUESTION_SOLVE; question <= QUESTION_CENSUS; question++) {
        Answer truth = ask(trial, puzzle, question, (lf_options){.engine = LF_ENGINE_PLAIN});
        check_pruning(trial, puzzle, question, &truth);
        if (question == QUESTION_COUNT)
            check_count(trial, world, of_goal, &truth);
    }
    trial->symmetric++;
}

/* LEAPFROG_SEEDS multiplies the number of puzzles, for a longer soak. */
static Trial run_trials(Arena *arena, void (*write)(uint64_t, char *, size_t), uint64_t seeds) {
    const char *multiple = getenv("LEAPFROG_SEEDS");
    char text[RANDOM_PUZZLE_BYTES];
    Trial trial = {.arena = arena, .text = text};
    lf_host_open(&trial.host);
    for (uint64_t seed = 0; seed < seeds * (multiple ? strtoull(multiple, NULL, 10) : 1); seed++) {
        write(seed, text, sizeof text);
        World *world = ARENA_NEW(arena, World, 1);
        world->puzzle = try_input(arena, (ParseInput){.text = text}).puzzle;
        const Symmetries *symmetries =
            world->puzzle ? symmetries_of_start(arena, world->puzzle, 200) : NULL;
        if (symmetries && symmetries->complete && symmetries->count > 1) {
            if (explore(arena, world))
                check_world(&trial, world, symmetries);
            keyset_free(&world->positions);
        }
        arena_free(arena);
    }
    lf_host_close(&trial.host);
    trial.text = NULL;
    return trial;
}

static void orbits_of_symmetric_puzzles(void **state) {
    Trial trial = run_trials(*state, symmetric_puzzle_text, 600);
    assert_true(trial.symmetric > 150);
    assert_true(trial.counted > 25);
    assert_true(trial.with_fixed > 0);
    assert_true(trial.by_bitmap > 25);
}

static void orbits_of_any_puzzle(void **state) {
    assert_true(run_trials(*state, random_puzzle_text, 200).symmetric > 10);
}

static void orbits_of_sliding_puzzles(void **state) {
    assert_true(run_trials(*state, random_slides_text, 60).by_bitmap > 3);
}

static void finds_the_groups_that_one_would_expect(void **state) {
#define SLIDE "rule slide: any . -> . any\n"
#define TWO_BLOCKS "blocks\nstart A A . B B / . . . . .\n" SLIDE
    static const struct {
        const char *text;
        uint32_t of_start, of_goal;
    } CASES[] = {
        {"start 1 2 3 / 4 . 5 / 6 7 8\ngoal 8 7 6 / 5 . 4 / 3 2 1\n" SLIDE, 8, 8},
        {"start 1 2 3 / 4 . 5 / 6 7 8\ngoal 1 on b2\n" SLIDE, 8, 2},
        {"start 1 2 3 / 4 . 5 / 6 7 8\ngoal 1 on b2\nfix 2\n" SLIDE, 2, 1},
        {"start A . B / . . . / . . .\ngoal chain knight: A B\n" SLIDE, 2, 2},
        {"start A . B / . . . / . . .\ngoal chain left: A B\n" SLIDE, 2, 2},
        {"start A . B / . . . / . . .\ngoal chain up: A B\n" SLIDE, 2, 1},
        {"start A . B / . . . / . . .\ngoal distinct a1 c1\n" SLIDE, 2, 2},
        {"start A . B / . . . / . . .\ngoal distinct a1 b1\n" SLIDE, 2, 1},
        {"board ring 5\nstart . A B C D\ngoal around 1..5: . D C B A\n" SLIDE, 2, 2},
        {"board ring 5\nstart . A B C D\ngoal around 1..5: . B A C D\n" SLIDE, 2, 1},
        {"board ring 6\nstart o . o . o .\ngoal o on 2\nrule step clockwise: o . -> . o\n", 3, 1},
        {TWO_BLOCKS "goal A on c1\nmetric plays\n", 2, 1},
        {TWO_BLOCKS "goal A on a1\nand B on e1\nmetric runs\n", 2, 2},
        /* Cells that nothing can change add nothing, however many are alike. */
        {"board graph\ncells 1..20\nline 1 2 3\nstart . o . .*10 o*7\ngoal . on 2\n" SLIDE, 2, 2},
        /* Nor do pieces that could swap names where they stand. */
        {"board line 3\nstart . . .\ngoal count . = 0\nrule a: . -> A\nrule b: . -> B\n", 6, 6},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const Puzzle *puzzle = accept_text(*state, CASES[i].text);
        const Symmetries *symmetries = symmetries_of_start(*state, puzzle, MOST);
        if (!symmetries->complete || symmetries->count != CASES[i].of_start ||
            keeping_goal(*state, puzzle, symmetries, false)->count != CASES[i].of_goal ||
            keeping_goal(*state, puzzle, symmetries, true)->count != CASES[i].of_goal)
            fail_msg("%u symmetries of the start\n%s", symmetries->count, CASES[i].text);
    }
}

static void a_large_group_gives_way_to_a_subgroup(void **state) {
    const Puzzle *puzzle = accept_text(*state, "board line 6\nstart .*6\nrule put: . -> o\n");
    const Symmetries *whole = symmetries_of_start(*state, puzzle, 720);
    assert_true(whole->complete);
    assert_int_equal(whole->count, 720);
    const Symmetries *parts[] = {symmetries_of_start(*state, puzzle, 100),
                                 symmetries_at_most(*state, puzzle, whole, 100)};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        assert_false(parts[i]->complete);
        assert_in_range(parts[i]->count, 2, 100);
        assert_int_equal(720 % parts[i]->count, 0);
    }
}

static void graph_symmetries_respect_one_way_edges(void **state) {
    SiteGraph ring = {.site_count = 6};
    for (unsigned site = 0; site < 6; site++)
        ring.exits[site] = bit_at((site + 1) % 6);
    SiteMaps turns = symmetries_of_graph(*state, &ring, MOST);
    assert_int_equal(turns.count, 6);
    for (unsigned g = 0; g < turns.count; g++)
        assert_int_equal(turns.maps[g][1], (g + 1) % 6);
    ring = graph_undirected(&ring);
    assert_int_equal(symmetries_of_graph(*state, &ring, MOST).count, 12);
    assert_int_equal(symmetries_of_graph(*state, &ring, 1).count, 1);
}

static void only_the_identity_is_found_without_bliss(void **state) {
    const Puzzle *puzzle = accept_text(*state, "board line 3\nstart . o .\n" SLIDE);
    const Symmetries *symmetries = symmetries_of_start(*state, puzzle, MOST);
    assert_int_equal(symmetries->count, 1);
    assert_false(symmetries->complete);
}

int main(void) {
    const struct CMUnitTest with_bliss[] = {
        ARENA_TEST(finds_the_groups_that_one_would_expect),
        ARENA_TEST(a_large_group_gives_way_to_a_subgroup),
        ARENA_TEST(graph_symmetries_respect_one_way_edges),
        ARENA_TEST(orbits_of_symmetric_puzzles),
        ARENA_TEST(orbits_of_any_puzzle),
        ARENA_TEST(orbits_of_sliding_puzzles),
    };
    const struct CMUnitTest without[] = {ARENA_TEST(only_the_identity_is_found_without_bliss)};
    if (can_find_automorphisms())
        return cmocka_run_group_tests(with_bliss, NULL, NULL);
    return cmocka_run_group_tests(without, NULL, NULL);
}
