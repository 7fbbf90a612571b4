#include "scale/estimate.h"

#include "scale/crew.h"
#include "scale/folder.h"

enum { GROWTH_WORTH_TELLING = 3 };

bool estimate_tell(Budget *budget, lf_estimate estimate) {
    if (!budget->foretell || estimate.positions <= budget->foretold * GROWTH_WORTH_TELLING)
        return true;
    budget->foretold = estimate.positions;
    estimate.allowed =
        (double)budget->options.memory * (budget->team ? budget->team->link.size : 1);
    estimate.has_folder = budget->folder != NULL;
    if (budget->folder)
        estimate.free_disk = budget->folder->disk->free_bytes(budget->folder->handle);
    if (budget->foretell(budget->options.context, &estimate))
        return true;
    budget_stop(budget, LF_LIMIT_INTERRUPT);
    return false;
}
