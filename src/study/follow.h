/* A follower's side of each job: it sets up what the leader had when it summoned the crew. */
#ifndef LF_STUDY_FOLLOW_H
#define LF_STUDY_FOLLOW_H

#include "scale/crew.h"
#include "study/study.h"
#include "study/survey.h"

typedef struct Assignment {
    Crew *crew;
    Packet *brief;
    struct Shelf *shelf; /* kept from job to job */
    Task task;           /* a census, until the brief says otherwise; a tour's has no space */
    Survey survey;       /* begun, unless it is a tour */
} Assignment;

/* The caller dismisses the crew. */
void study_follow(Study *study, const Puzzle *puzzle, Crew *crew, Job job, Packet *brief);

void follow_flood(Assignment *assignment);
void follow_layers(Assignment *assignment);
void follow_pegs(Assignment *assignment);
void follow_descent(Assignment *assignment);
void follow_sweep(Assignment *assignment);

#endif
