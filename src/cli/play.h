/* A game in the terminal. */
#ifndef LF_CLI_PLAY_H
#define LF_CLI_PLAY_H

#include "session.h"

typedef struct Match {
    Session *session;
    const lf_puzzle *puzzle;
    const lf_about *about;
    lf_solver *solver;
    double deadline; /* on the host's clock, for advice that nobody asked for; 0 for none */

    Buffer record; /* a move to a line; those from `played` on have been undone */
    size_t played;
    lf_result *best;   /* of lf_solve, from the start */
    lf_result *now;    /* of lf_play */
    lf_result *advice; /* about the same position */
    bool has_warned, is_over;
} Match;

static inline const lf_summary *match_now(const Match *match) {
    return lf_result_summary(match->now);
}

bool match_is(const Match *match, const char *genre);
bool match_is_drawn(const Match *match);

/* play_talk.c: all that the game says. */
void match_say(const Match *match, const char *format, ...) PRINTF_LIKE(2, 3);
void match_say_opening(const Match *match);
/* The board, the count and what has come of the game. */
void match_say_position(Match *match);
void match_say_refusal(const Match *match, const lf_result *tried, const char *command);
void match_say_hint(const Match *match);
void match_say_choices(const Match *match);
void match_say_help(const Match *match);

/* play_game.c */
lf_status match_run(Session *session, const lf_puzzle *puzzle);

#endif
