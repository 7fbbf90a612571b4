/* What the calls that put questions share. */
#ifndef LF_API_QUESTIONS_H
#define LF_API_QUESTIONS_H

#include "api/handles.h"
#include "scale/crew.h"
#include "scale/folder.h"
#include "study/study.h"

struct lf_solver {
    Handle handle;
    Study *study;
    struct Adviser *adviser; /* NULL until advice is asked for */
    Budget budget; /* the caller's limits, which bind the search and not the writing of results */
    Folder folder; /* its path is NULL if there is none */
    Team *team;    /* NULL unless it leads one */
};

/* Restarts the clock for a question, and lets its engines call on the team until end_question. */
void begin_question(lf_solver *solver, const lf_puzzle *puzzle);
/* Lets them use the work folder too, if there is one. False if it cannot be had. */
bool open_work_folder(lf_solver *solver, const lf_puzzle *puzzle);
/* The same for a follower, whose leader has opened it. */
bool join_work_folder(lf_solver *solver);
void end_question(lf_solver *solver);
/* Turns an answer that a fault of the work folder cut short into the error, and tells the user of
 * any other that the folder has not helped. */
Answer blame_work_folder(lf_solver *solver, Answer answer, Arena *results);

/* The result already holds the error of a puzzle that could not be read. */
lf_result *begin_result(const lf_puzzle *puzzle, ReportKind kind);
void take_answer(lf_result *result, const lf_puzzle *puzzle, const Answer *answer);
/* Frees the result and returns NULL if memory ran out while it was made. */
lf_result *end_result(lf_result *result);
void set_error(lf_result *result, lf_diagnostic error);
/* For a move list that cannot be read. */
void set_error_in_moves(lf_result *result, const lf_puzzle *puzzle, const Diagnostic *error);

typedef struct Draws Draws;

/* A call of lf_list or lf_sample. */
typedef struct Listing {
    lf_solver *solver;
    const lf_puzzle *puzzle;
    bool (*each)(void *context, const lf_result *solution);
    void *context;
    uint64_t count;
    bool was_ended; /* by the caller */
    bool fault;     /* the referee has refused a solution */
    Draws *draws;   /* if not NULL, solutions go here and not to the caller */
} Listing;

/* Hands over a result of the kind REPORT_ENTRY, which may be NULL, and frees it. Returns whether
 * the list goes on. */
bool listing_pass_on(Listing *listing, lf_result *entry);

/* Gives the caller a finished entry, and returns whether the list goes on. */
bool listing_hand_over(Listing *listing, const lf_result *entry);

/* Keeps or frees the next entry of a list. Returns whether any later one has been drawn. */
bool draws_offer(Draws *draws, lf_result *entry);
Answer sample_by_listing(Listing *listing, Arena *results);

/* A move list as clean text; NULL if it is no text, which is then the result's error, or if memory
 * is out. */
const char *decode_moves(lf_result *result, const lf_puzzle *puzzle, const char *moves);

lf_move describe_chess_move(Arena *arena, const Puzzle *puzzle, const ChessPosition *position,
                            ChessMove move);

/* What differs from one kind of puzzle to another. */
typedef struct Genre {
    /* Adds the solution to a result whose summary has been begun. */
    void (*take_answer)(lf_result *result, const Answer *answer);
    void (*replay)(lf_result *result, const lf_puzzle *puzzle, const char *moves);
    Answer (*list)(Listing *listing, Arena *results);   /* may be NULL */
    Answer (*sample)(Listing *listing, Arena *results); /* NULL: sample_by_listing */
} Genre;

extern const Genre moving_genre, tour_genre, chess_genre;
extern const Genre setup_genre, train_genre;

static inline const Genre *genre_of(const Puzzle *puzzle) {
    if (puzzle->setup)
        return &setup_genre;
    if (puzzle->train)
        return &train_genre;
    return puzzle->tour ? &tour_genre : puzzle->chess ? &chess_genre : &moving_genre;
}

#endif
