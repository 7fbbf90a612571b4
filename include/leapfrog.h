/* Leapfrog: shortest solutions, counts and censuses of puzzles played with counters.
 *
 * The library never exits, prints or keeps global state. Structs that the caller fills in may gain
 * fields at their end, so zero them first: zero always means "the default". Structs that the
 * library hands out by pointer may grow too, and live as long as the handle that they came from.
 *
 * A call that makes a handle returns NULL only when memory is out, and every call takes a NULL
 * handle to mean that, so a run of calls can be checked once at its end. Text is UTF-8. */
#ifndef LEAPFROG_H
#define LEAPFROG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lf_status {
    LF_UNKNOWN = 0, /* a limit or an interrupt came first; zero, so that it is the default */
    LF_SOLVED,      /* answered */
    LF_IMPOSSIBLE,  /* proved to have no solution */
    LF_ILLEGAL,     /* a move list breaks the rules */
    LF_FAILED,      /* a file's `expect` or `solution` line is wrong */
    LF_ERROR        /* bad input */
} lf_status;

/* Why work ended with LF_UNKNOWN. */
typedef enum lf_limit {
    LF_LIMIT_NONE = 0,
    LF_LIMIT_TIME,
    LF_LIMIT_MEMORY,
    LF_LIMIT_INTERRUPT,
    LF_LIMIT_DISK, /* the work folder has no more room */
    LF_LIMIT_TEAM  /* a rank has dropped out */
} lf_limit;

typedef enum lf_metric {
    LF_METRIC_DEFAULT = 0, /* whatever the puzzle says */
    LF_METRIC_MOVES,
    LF_METRIC_RUNS,
    LF_METRIC_PLAYS,
    LF_METRIC_REVERSALS /* only for trains */
} lf_metric;

/* A report from long work. */
typedef struct lf_progress {
    const char *activity; /* such as "searching" or "building tables" */
    uint64_t depth;
    uint64_t positions; /* visited by this activity so far */
    double seconds;     /* since the question was put */
    size_t memory;      /* bytes in use */
} lf_progress;

/* All that the library asks of the outside world. Any function may be NULL. */
typedef struct lf_host {
    void *context; /* handed to each function */
    /* Zeroed memory aligned to 64 bytes, or NULL. Give both or neither; any thread may call. */
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    /* Seconds on a steady clock; any thread may call. Without it there is no time limit. */
    double (*now)(void *context);
    /* Calls job(argument, w) once for each w below `workers`, side by side if it can, and returns
     * when all have. Jobs never wait for one another. */
    void (*run)(void *context, unsigned workers, void (*job)(void *argument, unsigned worker),
                void *argument);
    unsigned cores; /* the default number of threads */
    size_t memory;  /* the default memory cap, in bytes */
    /* The size of a file, or 0 if it cannot be read. Give all three of these or none. */
    uint64_t (*file_size)(void *context, const char *path);
    /* False unless it gets the first `size` bytes of the file. */
    bool (*read_file)(void *context, const char *path, void *bytes, size_t size);
    /* Replaces a file, making its folders: all of it or nothing, even if the process is killed. */
    bool (*write_file)(void *context, const char *path, const void *bytes, size_t size);
} lf_host;

/* Fills in the host of this machine: its clock, a pool of threads that starts on first use, and as
 * many cores and as much memory as the process and its cgroup can safely use. Several solvers may
 * share it. Not in the WebAssembly build. */
void lf_host_open(lf_host *host);
/* Ends the threads. Free everything that was made with the host first. */
void lf_host_close(lf_host *host);

/* Ways to cut the search short. Each can be switched off, which changes speed and no result. */
typedef enum lf_shortcut {
    LF_SHORTCUT_PARITY = 1 << 0,         /* refusing by parity, order or a colouring */
    LF_SHORTCUT_DEAD_POSITIONS = 1 << 1, /* dropping positions that can never reach a goal */
    LF_SHORTCUT_MOVE_PRUNING = 1 << 2,   /* skipping move sequences that repeat others */
    LF_SHORTCUT_VECTORS = 1 << 3,        /* the processor's vector instructions */
    LF_SHORTCUT_SYMMETRY = 1 << 4        /* searching one of each set of mirror images */
} lf_shortcut;

typedef enum lf_engine {
    LF_ENGINE_AUTO = 0,  /* chosen from the rules */
    LF_ENGINE_PLAIN,     /* the referee: a plain breadth-first search */
    LF_ENGINE_LAYERED,   /* packed layers from the start */
    LF_ENGINE_BOTH_ENDS, /* packed layers from the start and from the goals */
    LF_ENGINE_BITMAP,    /* a census with many positions to a word */
    LF_ENGINE_DEEPENING, /* IDA* with pattern tables */
    LF_ENGINE_GUIDED,    /* packed layers, pruned by pattern tables */
    LF_ENGINE_PEGS       /* bitmaps of a board with two values to a cell */
} lf_engine;

typedef struct lf_options {
    unsigned threads; /* 0: the host's cores */
    size_t memory;    /* bytes; 0: the host's default */
    double seconds;   /* for each question; 0: no limit */
    lf_engine engine; /* one that does not suit the puzzle or the question gives LF_ERROR */
    unsigned without; /* the lf_shortcut bits to switch off */
    void *context;    /* handed to the three functions below, each of which may be NULL */
    bool (*cancelled)(void *context); /* polled often, from any thread */
    void (*progress)(void *context, const lf_progress *progress); /* a few times a second */
    void (*explain)(void *context, const char *sentence); /* which engine was chosen, and why */
    bool symmetry;            /* counts and censuses take mirror images as one */
    bool quick;               /* lf_solve settles for any solution */
    bool slow;                /* lf_test also checks the lines marked `slow` */
    const char *cache_folder; /* for saved tables; NULL: none. It must outlive the solver. */
    unsigned tree_moves;      /* how deep a mate's variations go; 0: all of a short one, else 2 */
    bool any_length; /* counts, lists and samples take in every solution, not only the shortest */
    uint64_t seed;   /* for samples and scrambles */
} lf_options;

/* Such as "1.2.3". */
const char *lf_version(void);

/* The candidate that `word` is most likely a slip for, or NULL if none is near. */
const char *lf_nearest_word(const char *word, const char *const *candidates, size_t count);

/* ---- Puzzles ---- */

/* A value for a parameter, in place of the one that its `let` gives. */
typedef struct lf_setting {
    const char *name;
    int64_t value;
} lf_setting;

typedef struct lf_source {
    const char *text; /* .leap text, which need not be terminated */
    size_t length;
    const char *name; /* what messages call it, such as the file's path; may be NULL */
    const lf_setting *settings;
    size_t setting_count;
    lf_metric metric;
    const char *start; /* a word list in place of the text's start, or NULL */
    /* The format of the text, one of lf_import_format's. NULL: .leap, unless the text is certainly
     * in another, which is then turned into .leap text. */
    const char *from;
} lf_source;

/* The text that a diagnostic points into. */
typedef enum lf_origin {
    LF_ORIGIN_PUZZLE = 0,
    LF_ORIGIN_START, /* lf_source.start */
    LF_ORIGIN_MOVES  /* the list given to lf_replay */
} lf_origin;

typedef struct lf_diagnostic {
    const char *message; /* begins in lower case, and has no final full stop */
    bool is_warning;
    lf_origin origin;
    const char *name;      /* of the text; may be NULL */
    uint32_t line, column; /* from 1, in characters; 0 when the fault has no place */
    uint32_t width;        /* the characters at fault */
    const char *line_text; /* may be NULL */
} lf_diagnostic;

/* Never changes once made, so any number of threads may use it. */
typedef struct lf_puzzle lf_puzzle;

/* Reads a puzzle, and keeps no pointer into `source`. Bad text also gives a handle: lf_puzzle_error
 * says what is wrong, and so does the result of any question about it. `host` may be NULL. */
lf_puzzle *lf_puzzle_parse(const lf_host *host, const lf_source *source);
/* Free the results of a puzzle before the puzzle. */
void lf_puzzle_free(lf_puzzle *puzzle);
/* The first fault in the text, or NULL. */
const lf_diagnostic *lf_puzzle_error(const lf_puzzle *puzzle);
/* NULL past the last. */
const lf_diagnostic *lf_puzzle_warning(const lf_puzzle *puzzle, size_t index);

/* The formats that can be read; NULL past the last. */
const char *lf_import_format(size_t index);

/* The names of the built-in puzzles, in alphabetical order; NULL past the last. */
const char *lf_library_name(size_t index);
/* The terminated .leap text of a built-in puzzle, or NULL if none has that name. */
const char *lf_library_text(const char *name);

/* ---- Questions ---- */

/* Answers one question at a time, and keeps its tables for the next, on any puzzle they suit. */
typedef struct lf_solver lf_solver;
typedef struct lf_result lf_result;

/* Copies both structs. Either may be NULL: without a host there is one thread and no clock. */
lf_solver *lf_solver_new(const lf_host *host, const lf_options *options);
/* Its results stay valid. */
void lf_solver_free(lf_solver *solver);
/* Changes lf_options.seconds for the questions to come, and keeps the tables. */
void lf_solver_allow(lf_solver *solver, double seconds);

/* A shortest solution, which has been written as text, read back and replayed; or why there is
 * none. */
lf_result *lf_solve(lf_solver *solver, const lf_puzzle *puzzle);
/* The number of shortest solutions. Where there is none, the status is still LF_SOLVED. */
lf_result *lf_count(lf_solver *solver, const lf_puzzle *puzzle);
/* The reachable positions by depth, and the farthest ones. */
lf_result *lf_census(lf_solver *solver, const lf_puzzle *puzzle);
/* In chess, the number of games of each length up to `half_moves`, as the summary's depths. */
lf_result *lf_perft(lf_solver *solver, const lf_puzzle *puzzle, uint32_t half_moves);
/* The positions that meet the goal, with the pieces that there can be on cells that they can get
 * to, and whether each can be reached. `rest` is ignored. */
lf_result *lf_goals(lf_solver *solver, const lf_puzzle *puzzle);
/* Checks the puzzle's `expect`, `solution` and `claim` lines. A claim never gives LF_FAILED. */
lf_result *lf_test(lf_solver *solver, const lf_puzzle *puzzle);
/* Hands each solution that lf_count would count to `each`, in a fixed order, until that returns
 * false. A solution lasts only for the call. The result says how many were handed over. */
lf_result *lf_list(lf_solver *solver, const lf_puzzle *puzzle,
                   bool (*each)(void *context, const lf_result *solution), void *context);
/* As lf_list, but each solution is drawn uniformly, and there is no last one. */
lf_result *lf_sample(lf_solver *solver, const lf_puzzle *puzzle,
                     bool (*each)(void *context, const lf_result *solution), void *context);
/* Plays a terminated move list, or for a tour its cells in order. LF_SOLVED: it is legal, and ends
 * in a goal if the puzzle has any. LF_ERROR: it cannot be read, or is ambiguous. Otherwise
 * LF_ILLEGAL. */
lf_result *lf_replay(const lf_puzzle *puzzle, const char *moves);
void lf_result_free(lf_result *result);

/* ---- Long searches ---- */

/* From now on, lf_solve, lf_count and lf_census save each finished layer in this folder, keep there
 * what does not fit in memory, and go on from whatever it holds. A folder that is another puzzle's,
 * in use or damaged gives LF_ERROR; a full one, LF_LIMIT_DISK. The path must outlive the solver;
 * NULL is no folder. `note` may be NULL, and is told with lf_options.context when a search resumes,
 * and what it has saved when it stops. Not in the WebAssembly build. See docs/work-folders.md. */
void lf_solver_use_folder(lf_solver *solver, const char *path,
                          void (*note)(void *context, const char *sentence));

/* What a search is expected to take. */
typedef struct lf_estimate {
    const char *work; /* such as "a bitmap census" */
    double positions;
    bool at_most;  /* the figures are upper bounds, and not guesses */
    double memory; /* bytes, to keep everything there */
    double disk;   /* bytes, at the peak of a work folder; 0 if this search would not use one */
    bool is_long;  /* more than some seconds */
    double most_positions; /* beside a guess, an upper bound; 0 if none is known */
    double allowed;        /* bytes of memory, over all the ranks */
    bool has_folder;
    double free_disk; /* bytes, if it has */
} lf_estimate;

/* Has `foretell` called, with lf_options.context, before a search that could be long, and again
 * whenever the outlook has grown several times over. It returns false to end the question as an
 * interrupt would. */
void lf_solver_foretell(lf_solver *solver,
                        bool (*foretell)(void *context, const lf_estimate *estimate));

typedef struct lf_parcel {
    unsigned rank; /* at the other end */
    void *bytes;
    size_t size; /* may be 0 */
} lf_parcel;

/* Processes, on machines of one kind, that share searches. Rank 0 leads, and puts the questions. */
typedef struct lf_team {
    void *context;
    unsigned rank, size; /* at most 65,536 */
    /* Sends and receives all of these at once, and returns when it has. The parcels from one rank
     * to another arrive in order, each with the size that is expected. False if a rank is lost. It
     * is called only on the thread that put the question, or called lf_solver_follow. */
    bool (*exchange)(void *context, const lf_parcel *sent, size_t sent_count,
                     const lf_parcel *received, size_t received_count);
} lf_team;

/* For rank 0: from now on, the solver shares its longer searches. The answers are those that it
 * would give alone. Copies `team`. False when memory is out. */
bool lf_solver_lead(lf_solver *solver, const lf_team *team);
/* For every other rank: works for the leader, with this solver's threads, memory and folder, until
 * lf_team_release. False at once when memory is out; the team must then be ended by other means. */
bool lf_solver_follow(lf_solver *solver, const lf_team *team);
/* For rank 0, when it has no more questions. */
void lf_team_release(const lf_team *team);

/* ---- Results ---- */

/* Fields that do not bear on the question are zero. */
typedef struct lf_summary {
    lf_status status;
    lf_limit limit;             /* why work was cut short */
    const lf_diagnostic *error; /* with LF_ERROR */
    const char *reason;         /* why there is no solution, or why a move list is illegal */
    lf_metric metric;
    uint64_t length;       /* in that metric, or in half-moves: of the moves, or of those counted */
    uint64_t lower_bound;  /* no solution is shorter */
    bool optimal;          /* `length` is proved least; of a route, greatest */
    bool goal;             /* the moves end in a goal; with LF_UNKNOWN, they are the best found */
    uint64_t resting;      /* the pieces that the moves never disturb */
    size_t move_count;     /* uses of a rule; in an illegal list, those before the fault */
    const char *solutions; /* in decimal */
    uint64_t positions;
    size_t depth_count;     /* with LF_UNKNOWN, the depths that were finished */
    const uint64_t *depths; /* how many positions lie at each depth */
    /* With lf_options.symmetry, how many the figures were reduced by, the identity included. */
    uint64_t symmetries;
    const char *convention; /* beside a count of tours: what counts as one, in a sentence */
    const char *distance;   /* of a route that is measured so, such as "17 + 12 sqrt 2" */
    uint64_t upper_bound;   /* where not 0, no route has more moves */
    bool complete;          /* lf_list came to the last solution */
    const char *fen;        /* in chess, the position after the moves */
    uint64_t lost;          /* positions from which no goal can be reached */
    uint64_t stuck;         /* those of them that have no move */
    bool any_length;        /* `solutions` counts them all, from `length` to `longest` */
    uint64_t longest;
    const char *position; /* an arrangement or a placement, as a word list */
    /* From lf_play, what an army weighs for the cell of the goal that suits it best. It needs 1. */
    const char *weight;       /* cut short, never rounded up: "0.8541" */
    const char *exact_weight; /* "-1 + 3w", where w*w + w = 1; NULL if a man is very far away */
    bool defends;             /* in a direct mate, the choices are the defender's */
} lf_summary;

/* One use of a rule, in the puzzle's own names. */
typedef struct lf_move {
    const char *rule, *piece, *from, *to;
    const char *text; /* as lf_replay reads it: `from-to`, or a longer form where that is needed */
    bool counts;      /* it adds one to the length, rather than going on with a play or a run */
} lf_move;

/* A tour or a route. A solution may have several. */
typedef struct lf_route {
    size_t cell_count;
    const char *const *cells; /* in order, without the first again at the end */
    bool closed;
} lf_route;

/* A move in the solution of a mate. Its children are every defence, or every move that still wins
 * in time; there are none where the tree is cut short. */
typedef struct lf_variation {
    const char *move; /* in algebraic notation */
    uint64_t length;  /* half-moves to the end with best play, this one included */
    size_t child_count;
    const struct lf_variation *children;
} lf_variation;

typedef enum lf_verdict {
    LF_VERDICT_UNDECIDED = 0, /* a limit came first */
    LF_VERDICT_CONFIRMED,
    LF_VERDICT_BEATEN, /* there is a shorter solution */
    LF_VERDICT_REFUTED,
    LF_VERDICT_SKIPPED /* it is marked `slow` */
} lf_verdict;

/* What became of one `expect`, `solution` or `claim` line. */
typedef struct lf_check {
    uint32_t line;
    const char *statement; /* such as "expect length 23" */
    bool is_claim;
    lf_verdict verdict;
    const char *found; /* such as "the shortest takes 28 moves" */
} lf_check;

/* One position that meets the goal. */
typedef struct lf_arrangement {
    const char *position; /* a word list */
    lf_status status;     /* LF_SOLVED if it can be reached, LF_IMPOSSIBLE if not, or LF_UNKNOWN */
} lf_arrangement;

/* Never NULL: for a NULL result it says that memory ran out. */
const lf_summary *lf_result_summary(const lf_result *result);
/* These return NULL past the last. */
const lf_move *lf_result_move(const lf_result *result, size_t index);
const lf_route *lf_result_route(const lf_result *result, size_t index);
const lf_variation *lf_result_key(const lf_result *result, size_t index);
const lf_check *lf_result_check(const lf_result *result, size_t index);
const lf_arrangement *lf_result_arrangement(const lf_result *result, size_t index);
/* Some or all of a census's farthest positions, each as a word list for lf_source.start. */
const char *lf_result_farthest(const lf_result *result, size_t index);

/* ---- Advice ---- */

typedef enum lf_effect {
    LF_EFFECT_UNDECIDED = 0, /* a limit came first */
    LF_EFFECT_KEEPS,         /* the game can still be won in the fewest moves */
    LF_EFFECT_DELAYS,        /* it can be won, but takes longer */
    LF_EFFECT_LOSES          /* it can no longer be won */
} lf_effect;

typedef struct lf_choice {
    lf_move move;
    lf_effect effect;
    uint64_t length; /* unless it loses: the least that is left to play, this move included */
} lf_choice;

/* About the position after `moves`, which may be NULL for the start. LF_SOLVED: `length` is the
 * least that is left to play. LF_IMPOSSIBLE: it can no longer be won. Either way, and at a limit,
 * every legal move is a choice. A list that lf_replay would refuse gives its status, unless its
 * only fault is to stop short. `goal` says that the game is won, and `limit` that something is
 * undecided.
 *
 * The best choice comes first: to play the first each time wins in the minimum, and never goes
 * round in a play that costs nothing. The solver keeps a table of the last puzzle's distances where
 * one fits, so that later calls are instant.
 *
 * For a tour, `moves` is the cells so far, a choice is the next, and lengths are cells to visit.
 * A longest route is won only by a route that none beats.
 * For the defender in chess, the longest resistance KEEPS, a shorter one DELAYS, and an escape
 * LOSES the problem. */
lf_result *lf_advise(lf_solver *solver, const lf_puzzle *puzzle, const char *moves);
/* NULL past the last. */
const lf_choice *lf_result_choice(const lf_result *result, size_t index);

/* ---- Playing ---- */

/* The game after `moves`, which may be NULL, with no search. As lf_replay, but a legal list that
 * has not come to a goal is LF_SOLVED too, with `goal` false; and each legal move is an undecided
 * choice. A choice is played by adding a space and its text to the list, and the texts of the
 * result's moves make up the list again. lf_draw takes the result as it does a replay's.
 *
 * In a tour a move is a cell, whose `from` is NULL where a route begins; each later route begins
 * with a text such as "/ c3". A tour's `length` is in cells. A longest route is `complete` when it
 * meets its terms, and a `goal` when it also cannot go on; it need not be the longest.
 *
 * To place an army, parse the puzzle again with lf_source.start a list of points, such as
 * "(0,0) (0,-1)", or "" for none. In JSON, "army" is that list, "places" are the cells that may be
 * put in or out of it, and "weight" has "decimal", "exact", "target" and "enough". The window that
 * is drawn stays still until a man comes within a jump of its edge. See docs/playing.md. */
lf_result *lf_play(const lf_puzzle *puzzle, const char *moves);

typedef struct lf_parameter {
    const char *name;
    int64_t value;
} lf_parameter;

/* What a puzzle says of itself. */
typedef struct lf_about {
    const char *title, *source, *note; /* each may be NULL */
    const char *genre; /* "moving", "army", "tour", "route", "chess", "trains" or "counting" */
    const char *unit;  /* what a length counts, in the plural */
    const char *task;  /* the goal, in a sentence or two */
    size_t parameter_count;
    const lf_parameter *parameters; /* those that its `let` lines give as plain numbers */
} lf_about;

/* NULL if the puzzle has an error. */
const lf_about *lf_puzzle_about(const lf_puzzle *puzzle);

/* ---- Designing ---- */

/* The starts that lie farthest from a goal, among all arrangements of the puzzle's pieces. The
 * summary has their `length`, and as `depths` the number of starts at each distance; some or all of
 * the hardest come from lf_result_farthest. Unless it is `complete`, there were too many
 * arrangements, and only those that the puzzle's own start leads to were searched. */
lf_result *lf_hardest(lf_solver *solver, const lf_puzzle *puzzle);

typedef struct lf_scrambling {
    uint64_t distance; /* from the nearest goal, in the puzzle's metric */
    size_t count;      /* 0: one */
    bool unique;       /* only starts with a single shortest solution */
} lf_scrambling;

/* Different random starts, from lf_result_farthest; fewer than were asked for if there are no more.
 * LF_IMPOSSIBLE if there is none. `complete` says that they were drawn uniformly from all there
 * are. LF_UNKNOWN, with a limit or else a reason, comes with those that were found. */
lf_result *lf_scramble(lf_solver *solver, const lf_puzzle *puzzle, const lf_scrambling *wanted);

/* Counts the `positions` that play can reach before it comes to a goal, or with it, and among them
 * the `lost` and the `stuck`. */
lf_result *lf_dead_ends(lf_solver *solver, const lf_puzzle *puzzle);

/* ---- Families ---- */

/* The values of one parameter. */
typedef struct lf_range {
    const char *name;
    int64_t first, last;
    int64_t step; /* 0: 1, or -1 if `last` is the less */
} lf_range;

typedef enum lf_column {
    LF_COLUMN_LENGTH = 1 << 0,
    LF_COLUMN_SOLUTIONS = 1 << 1,
    LF_COLUMN_POSITIONS = 1 << 2
} lf_column;

typedef struct lf_family {
    const lf_range *ranges; /* one or two */
    size_t range_count;
    unsigned columns; /* lf_column bits; 0: those that suit the puzzle */
    bool one_column;  /* where `columns` is 0: only the length, or for want of one the count */
} lf_family;

/* A table of answers over the parameters, with any formulas that fit it, and what becomes of the
 * text's claims. The time limit is for each question. It keeps no pointer into its arguments.
 * LF_UNKNOWN: some row was cut short. LF_ERROR: every row is an error. Each `claim` or `expect`
 * that is a formula of the parameters gives one lf_result_check, for the whole table. */
lf_result *lf_sweep(lf_solver *solver, const lf_source *source, const lf_family *family);

/* Each figure is in decimal, or NULL if it was not asked for, not settled or, for the length of an
 * impossible puzzle, does not exist. A route that is measured by distance has that as its length.
 */
typedef struct lf_row {
    int64_t values[2];
    lf_status status;
    const char *length, *solutions, *positions;
    lf_limit limit;      /* what cut one of its questions short */
    const char *message; /* with LF_ERROR */
} lf_row;

/* A formula that was fitted to some rows and holds for the others. It is not proved. */
typedef struct lf_conjecture {
    lf_column column;
    const char *formula;   /* such as "n*m + n + m" */
    const char *condition; /* NULL, or such as "n even" */
    size_t fitted, checked;
    const char *recurs_in; /* NULL, or the n of a formula such as "a(n-1) + a(n-2)" */
} lf_conjecture;

/* NULL past the last. */
const lf_row *lf_result_row(const lf_result *result, size_t index);
const lf_conjecture *lf_result_conjecture(const lf_result *result, size_t index);

/* ---- Proofs ---- */

typedef enum lf_proof_form {
    LF_PROOF_CERTIFICATE = 0, /* JSON, for leapfrog-verify: of impossibility or of optimality */
    LF_PROOF_COQ              /* a file for coqc: of impossibility, or that a solution is one */
} lf_proof_form;

typedef struct lf_certificate {
    const char *kind;     /* as the certificate names it, or "coq" */
    const char *argument; /* what it rests on, such as "the parity of a permutation" */
    const char *bytes;    /* the whole file, terminated */
    size_t size;
} lf_certificate;

/* As lf_solve, but LF_SOLVED and LF_IMPOSSIBLE come with a certificate. Where none of a sensible
 * size exists, the status is LF_UNKNOWN with no limit, and the summary's reason says so. */
lf_result *lf_prove(lf_solver *solver, const lf_puzzle *puzzle, lf_proof_form form);
/* NULL if the result has none. */
const lf_certificate *lf_result_certificate(const lf_result *result);

/* ---- Writing ---- */

typedef enum lf_format {
    LF_FORMAT_TEXT = 0, /* for people */
    LF_FORMAT_JSON,     /* one object on one line */
    LF_FORMAT_PGN,      /* for a game of chess; anything else is written as text */
    LF_FORMAT_CSV,      /* for a sweep; likewise */
    LF_FORMAT_BFILE     /* for a sweep over one parameter, as the OEIS has them; likewise */
} lf_format;

/* How a solution's moves are written. */
typedef enum lf_notation {
    LF_NOTATION_CELLS = 0, /* a3-c2 */
    LF_NOTATION_PIECES,    /* the names of the pieces moved */
    LF_NOTATION_INITIALS,  /* of the rules, as in SJSJJSJS */
    LF_NOTATION_HOLE       /* the hole's path, as in lRrLLrRl */
} lf_notation;

/* Why the puzzle's moves cannot be written so, as a diagnostic's message; NULL if they can. Where
 * they cannot, lf_write_result writes cells. */
const char *lf_notation_fault(const lf_puzzle *puzzle, lf_notation notation);

typedef struct lf_output {
    void (*write)(void *context, const char *bytes, size_t length);
    void *context;
    lf_format format;
    bool boards; /* in text, draw the board after each counted move */
    lf_notation notation;
} lf_output;

/* Each of these writes whole lines. If memory is out, it writes nothing and returns false. */
bool lf_write_result(const lf_output *output, const lf_result *result);
/* For a result of lf_prove: what was proved and how, or why nothing was. It mentions `path`, where
 * the caller put the certificate, and the `command` that checks it; either may be NULL. */
bool lf_write_proof(const lf_output *output, const lf_result *result, const char *path,
                    const char *command);
/* In text, the message, its line and a caret; in JSON, an object whose status is "error". */
bool lf_write_diagnostic(const lf_output *output, const lf_diagnostic *diagnostic);
/* The puzzle as it was understood, as .leap text; or its error. */
bool lf_write_puzzle(const lf_output *output, const lf_puzzle *puzzle);
/* A puzzle of moving pieces as a PDDL domain and problem. Returns NULL, or else why it cannot be
 * written, having written nothing. */
const char *lf_write_pddl(const lf_output *domain, const lf_output *problem,
                          const lf_puzzle *puzzle);
bool lf_write_estimate(const lf_output *output, const lf_estimate *estimate);
/* The built-in puzzles with their titles and book numbers. */
bool lf_write_library(const lf_output *output);
/* Its lf_about, and in JSON also its warnings; or its error. */
bool lf_write_about(const lf_output *output, const lf_puzzle *puzzle);

/* ---- Pictures ---- */

typedef enum lf_view {
    LF_VIEW_DEFAULT = 0, /* whatever suits the result */
    LF_VIEW_POSITION,    /* one board: a puzzle's start, or where a result's moves end */
    LF_VIEW_GOAL,
    LF_VIEW_STRIP,     /* a board for each counted move */
    LF_VIEW_ANIMATION, /* the same, one after another */
    LF_VIEW_STRING,    /* the graph of moves untangled, beside the board */
    LF_VIEW_DOT        /* that graph for Graphviz, in place of SVG */
} lf_view;

typedef struct lf_drawing {
    lf_view view;
    bool bare; /* no title, caption or background, for use inside a page */
} lf_drawing;

/* Writes SVG of a result, or with NULL of the puzzle itself. Returns NULL, or else why there is no
 * such picture, having written nothing. */
const char *lf_draw(const lf_output *output, const lf_puzzle *puzzle, const lf_result *result,
                    const lf_drawing *drawing);

/* Writes one page of HTML that plays a puzzle offline; for NULL, the library and an editor. Returns
 * as lf_draw does. Not in the WebAssembly build. */
const char *lf_write_page(const lf_output *output, const lf_source *source);

#ifdef __cplusplus
}
#endif

#endif
