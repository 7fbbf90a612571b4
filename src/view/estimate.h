/* What a search is expected to take. */
#ifndef LF_VIEW_ESTIMATE_H
#define LF_VIEW_ESTIMATE_H

#include "base/text.h"

void estimate_as_text(Text *text, const lf_estimate *estimate);
void estimate_as_json(Text *text, const lf_estimate *estimate);

#endif
