/* What `prove` tells the user. */
#ifndef LF_PROOF_NOTE_H
#define LF_PROOF_NOTE_H

#include "view/report.h"

typedef struct ProofNote {
    const Report *report;              /* as for a solution; its status is not LF_ERROR */
    const lf_certificate *certificate; /* NULL if there is none */
    const char *path, *command;        /* where it was put, and what checks it; each may be NULL */
} ProofNote;

void proof_note_as_text(Text *text, const ProofNote *note);
void proof_note_as_json(Text *text, const ProofNote *note);

#endif
