#include "api/questions.h"

void lf_solver_use_folder(lf_solver *solver, const char *path,
                          void (*note)(void *context, const char *sentence)) {
    if (solver)
        solver->folder = (Folder){
            .budget = &solver->budget, .disk = disk_of_machine(), .path = path, .note = note};
}
