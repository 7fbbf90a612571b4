/* A chess position in FEN or EPD, with the stipulation beside it. */
#ifndef LF_IMPORT_EPD_H
#define LF_IMPORT_EPD_H

#include "import/importer.h"

extern const Importer FEN_IMPORTER;

#endif
