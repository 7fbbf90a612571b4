/* A small file that is replaced whole, and checked when it is read. */
#ifndef LF_SCALE_STATE_FILE_H
#define LF_SCALE_STATE_FILE_H

#include "scale/clerk.h"

/* The clerk has been equipped. These give false when the budget is out, as it is after any fault.
 * Where there is no such file, `content` is left empty. */
bool state_file_read(Clerk *clerk, const char *name, Packet *content);
bool state_file_write(Clerk *clerk, const char *name, const Packet *content);

#endif
