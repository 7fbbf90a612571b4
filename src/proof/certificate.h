/* The envelope of a certificate. docs/certificates.md gives the format, and src/verify reads it. */
#ifndef LF_PROOF_CERTIFICATE_H
#define LF_PROOF_CERTIFICATE_H

#include "view/json.h"

/* Writes everything up to the opening brace of the "proof", whose members the caller then adds with
 * view/json.h. `puzzle_text` is from show_puzzle. */
void certificate_begin(Text *text, const char *kind, const char *puzzle_text);
/* Begins a new line for the next member or element. */
void certificate_break(Text *text);
/* `kind` is as before, and `argument` says in a few words what the proof rests on. The bytes are
 * NULL if memory ran out. */
lf_certificate certificate_end(Text *text, const char *kind, const char *argument);

#endif
