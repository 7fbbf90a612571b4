/* The PDDL that is written is read back by a small planner, which knows nothing of puzzles. */
#include "base/keyset.h"
#include "base/text.h"
#include "lang/table.h"
#include "support/parsing.h"
#include "support/random_puzzle.h"

#include <string.h>

enum { MOST_STATES = 3000, NO_PLAN = -1, TOO_LARGE = -2 };

/* A word or a list. */
typedef struct Node {
    const char *word;
    struct Node *first, *next;
} Node;

typedef LIST_OF(uint32_t) Atoms;

typedef struct {
    Atoms needs, deletes, adds;
    unsigned cost;
} Operator;

typedef struct {
    const char *name, *type, *value;
} Typed;
typedef LIST_OF(Typed) TypedList;

typedef struct {
    Arena *arena;
    const Node *domain, *problem;
    TypedList objects, parameters;
    KeyTable atoms;
    LIST_OF(Operator) operators;
    bool has_costs;
} Task;

static Node *read_list(Arena *arena, const char **text) { // NOLINT(misc-no-recursion)
    Node *list = ARENA_NEW(arena, Node, 1);
    for (Node **link = &list->first; **text != '\0' && *(*text)++ != ')';) {
        const char *at = *text - 1;
        if (*at == ';')
            *text += strcspn(*text, "\n");
        if (strchr("; \n", *at))
            continue;
        *link = *at == '(' ? read_list(arena, text) : ARENA_NEW(arena, Node, 1);
        if (*at != '(') {
            *text = at + strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789-_?:=");
            assert_true(*text > at);
            (*link)->word = arena_string(arena, at, (size_t)(*text - at));
        }
        link = &(*link)->next;
    }
    return list;
}

static bool is(const Node *node, const char *word) {
    return node && node->word && strcmp(node->word, word) == 0;
}

/* What follows the word, among the list's members or at the head of one. */
static const Node *after(const Node *list, const char *word) {
    for (const Node *node = list->first; node; node = node->next)
        if (is(node, word) || is(node->first, word))
            return node->word ? node->next : node->first->next;
    return NULL;
}

static Typed *find(TypedList list, const char *name) {
    for (uint32_t i = 0; i < list.count; i++)
        if (strcmp(list.at[i].name, name) == 0)
            return &list.at[i];
    return NULL;
}

static void read_typed(Arena *arena, const Node *node, TypedList *list) {
    for (uint32_t untyped = list->count; node; node = node->next) {
        if (is(node, "-")) {
            for (node = node->next; untyped < list->count; untyped++)
                list->at[untyped].type = node->word;
        } else {
            assert_null(find(*list, node->word));
            assert_true(LIST_ADD(arena, *list, (Typed){.name = node->word}));
        }
    }
}

static uint32_t ground_atom(Task *task, const Node *atom) {
    Text text = {.arena = task->arena};
    for (const Node *node = atom->first; node; node = node->next) {
        text_add(&text,
                 *node->word == '?' ? find(task->parameters, node->word)->value : node->word);
        text_add(&text, " ");
    }
    return key_add(task->arena, &task->atoms, text.bytes, text.length);
}

static bool is_static(const Node *atom) {
    const char *name = atom->first->word;
    return strncmp(name, "fits", 4) == 0 || strncmp(name, "group", 5) == 0 ||
           is(atom->first, "leads");
}

static void add_operator(Task *task, const Node *action) {
    Operator ground = {.cost = !task->has_costs};
    for (const Node *atom = after(action, ":precondition")->first->next; atom; atom = atom->next)
        if (!is_static(atom))
            assert_true(LIST_ADD(task->arena, ground.needs, ground_atom(task, atom)));
    for (const Node *atom = after(action, ":effect")->first->next; atom; atom = atom->next) {
        if (is(atom->first, "increase"))
            ground.cost++;
        else if (is(atom->first, "not"))
            assert_true(
                LIST_ADD(task->arena, ground.deletes, ground_atom(task, atom->first->next)));
        else
            assert_true(LIST_ADD(task->arena, ground.adds, ground_atom(task, atom)));
    }
    assert_true(LIST_ADD(task->arena, task->operators, ground));
}

/* Binds parameters by the static facts, from `atom` on, and then any others by their types. */
static void bind(Task *task, const Node *action, const Node *atom) { // NOLINT(misc-no-recursion)
    while (atom && !is_static(atom))
        atom = atom->next;
    for (const Node *fact = after(task->problem, ":init"); atom && fact; fact = fact->next) {
        if (!is(fact->first, atom->first->word))
            continue;
        const Node *value = fact->first->next;
        for (const Node *term = atom->first->next; term; term = term->next, value = value->next) {
            Typed *parameter = find(task->parameters, term->word);
            assert_string_equal(parameter->type, find(task->objects, value->word)->type);
            parameter->value = value->word;
        }
        bind(task, action, atom->next);
    }
    if (atom)
        return;
    for (uint32_t i = 0; i < task->parameters.count; i++) {
        Typed *parameter = &task->parameters.at[i];
        if (parameter->value)
            continue;
        for (uint32_t j = 0; j < task->objects.count; j++) {
            parameter->value = task->objects.at[j].name;
            if (strcmp(task->objects.at[j].type, parameter->type) == 0)
                bind(task, action, NULL);
        }
        parameter->value = NULL;
        return;
    }
    add_operator(task, action);
}

static void ground_actions(Task *task) {
    read_typed(task->arena, after(task->domain, ":constants"), &task->objects);
    read_typed(task->arena, after(task->problem, ":objects"), &task->objects);
    task->has_costs = after(task->problem, ":metric") != NULL;
    for (const Node *action = task->domain->first; action; action = action->next) {
        if (!is(action->first, ":action"))
            continue;
        task->parameters.count = 0;
        read_typed(task->arena, after(action, ":parameters")->first, &task->parameters);
        bind(task, action, after(action, ":precondition")->first->next);
    }
}

static Atoms ground_atoms(Task *task, const Node *atom) {
    Atoms atoms = {0};
    for (; atom; atom = atom->next)
        if (!is(atom->first, "=") && !is_static(atom))
            assert_true(LIST_ADD(task->arena, atoms, ground_atom(task, atom)));
    return atoms;
}

static bool all_hold(Atoms atoms, const uint64_t *state) {
    for (uint32_t i = 0; i < atoms.count; i++)
        if (!bitset_has(state, atoms.at[i]))
            return false;
    return true;
}

static void expand(const Task *task, KeySet *states, uint32_t state, unsigned cost,
                   uint64_t *next) {
    for (uint32_t i = 0; i < task->operators.count; i++) {
        const Operator *ground = &task->operators.at[i];
        if (ground->cost != cost || !all_hold(ground->needs, keyset_key(states, state)))
            continue;
        key_copy(next, keyset_key(states, state), states->words);
        for (uint32_t j = 0; j < ground->deletes.count; j++)
            bitset_remove(next, ground->deletes.at[j]);
        for (uint32_t j = 0; j < ground->adds.count; j++)
            bitset_add(next, ground->adds.at[j]);
        keyset_add(states, next);
    }
}

/* Each layer takes in all that is free before anything is paid for. */
static int search(const Task *task, KeySet *states, Atoms goal, uint64_t *scratch) {
    uint32_t first = 0;
    for (int cost = 0; first < states->count; cost++) {
        for (uint32_t state = first; state < states->count; state++) {
            if (all_hold(goal, keyset_key(states, state)))
                return cost;
            if (state > MOST_STATES)
                return TOO_LARGE;
            expand(task, states, state, 0, scratch);
        }
        for (uint32_t end = states->count; first < end; first++)
            expand(task, states, first, 1, scratch);
    }
    return NO_PLAN;
}

static int least_cost(Arena *arena, const char *domain, const char *problem) {
    Task task = {.arena = arena,
                 .domain = read_list(arena, &domain)->first,
                 .problem = read_list(arena, &problem)->first};
    ground_actions(&task);
    Atoms start = ground_atoms(&task, after(task.problem, ":init"));
    Atoms goal = ground_atoms(&task, after(task.problem, ":goal")->first->next);
    KeySet states = {.budget = arena->budget, .words = bitset_words(task.atoms.count)};
    uint64_t *scratch = ARENA_NEW(arena, uint64_t, states.words);
    for (uint32_t i = 0; i < start.count; i++)
        bitset_add(scratch, start.at[i]);
    keyset_add(&states, scratch);
    int cost = search(&task, &states, goal, scratch);
    keyset_free(&states);
    return cost;
}

static void collect(void *text, const char *bytes, size_t length) {
    text_add_bytes(text, bytes, length);
}

/* False if the puzzle is refused, or is too large for the planner. */
static bool compare(Arena *arena, const char *text, lf_metric metric) {
    lf_puzzle *puzzle =
        lf_puzzle_parse(NULL, &(lf_source){.text = text, .length = strlen(text), .metric = metric});
    assert_null(lf_puzzle_error(puzzle));
    Text domain = {.arena = arena};
    Text problem = {.arena = arena};
    const char *fault = lf_write_pddl(&(lf_output){.write = collect, .context = &domain},
                                      &(lf_output){.write = collect, .context = &problem}, puzzle);
    assert_true(!fault || domain.length + problem.length == 0);
    int cost = fault ? TOO_LARGE : least_cost(arena, text_string(&domain), text_string(&problem));
    if (cost != TOO_LARGE) {
        lf_solver *solver = lf_solver_new(NULL, &(lf_options){.engine = LF_ENGINE_PLAIN});
        lf_result *result = lf_solve(solver, puzzle);
        const lf_summary *summary = lf_result_summary(result);
        if (cost != (summary->status == LF_IMPOSSIBLE ? NO_PLAN : (int)summary->length))
            fail_msg("the best plan costs %d, which is not the answer to\n%s", cost, text);
        lf_result_free(result);
        lf_solver_free(solver);
    }
    lf_puzzle_free(puzzle);
    arena_free(arena);
    return cost != TOO_LARGE;
}

static void test_library_puzzles(void **state) {
    static const char *const names[] = {"toads-and-frogs", "wolf-goat-cabbage", "four-frogs"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        assert_true(compare(*state, lf_library_text(names[i]), LF_METRIC_MOVES));
    assert_true(compare(*state, lf_library_text("four-frogs"), LF_METRIC_PLAYS));
}

static void test_names_that_differ_in_case_or_script(void **state) {
    assert_true(compare(*state,
                        "board graph\ncells a A \xc3\xa9 \xc3\xa8\nloop a A \xc3\xa9 \xc3\xa8\n"
                        "start x X . .\ngoal X x . .\nrule go: any . -> . any\n",
                        LF_METRIC_MOVES));
}

static void test_turns_and_conditions(void **state) {
    assert_true(compare(*state,
                        "start W . . / . . B\nturns W B\nrule step: any . -> . any\n"
                        "forbid W on b2\ngoal W on c1\nand turn B\n",
                        LF_METRIC_MOVES));
}

static void test_random_puzzles(void **state) {
    unsigned compared = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        char text[RANDOM_PUZZLE_BYTES];
        random_puzzle_text(seed, text, sizeof text);
        compared += compare(*state, text, LF_METRIC_DEFAULT);
    }
    assert_true(compared >= 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(test_library_puzzles), ARENA_TEST(test_names_that_differ_in_case_or_script),
        ARENA_TEST(test_turns_and_conditions), ARENA_TEST(test_random_puzzles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
