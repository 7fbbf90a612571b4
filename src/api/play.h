/* What the genres of lf_play share. */
#ifndef LF_API_PLAY_H
#define LF_API_PLAY_H

#include "api/questions.h"
#include "lang/table.h"

/* A call of lf_play. */
typedef struct Playing {
    lf_result *result;
    Arena *arena;
    Report *report;
    const lf_puzzle *puzzle;
    LIST_OF(lf_choice) choices;
} Playing;

/* False when memory is out. */
static inline bool playing_offer(Playing *playing, lf_move move) {
    return LIST_ADD(playing->arena, playing->choices, ((lf_choice){.move = move}));
}

static inline bool playing_is_blank(const char *moves) {
    while (*moves == ' ' || *moves == '\t' || *moves == '\r' || *moves == '\n')
        moves++;
    return *moves == '\0';
}

void playing_trains(Playing *playing, const char *runs);
/* play_tour.c */
void playing_tour(Playing *playing, const char *cells);

/* play_army.c: a window with room to place men and move them, or NULL when memory is out. */
const Puzzle *playing_window(Playing *playing, const char *moves);
/* Weighs the men where the replay ends. */
void playing_weigh(Playing *playing);

#endif
