#include "program.h"

#include "session.h"

#include <stdlib.h>

/* As the XDG Base Directory Specification says, which ignores a path that is not absolute. */
static const char *find_cache_folder(char *path, size_t size) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    int length = 0;
    if (cache && cache[0] == '/')
        length = snprintf(path, size, "%s/leapfrog", cache);
    else if (home && home[0] == '/')
        length = snprintf(path, size, "%s/.cache/leapfrog", home);
    return length > 0 && (size_t)length < size ? path : NULL;
}

static int exit_status(lf_status status) {
    static const int statuses[] = {[LF_SOLVED] = 0, [LF_IMPOSSIBLE] = 1, [LF_ILLEGAL] = 1,
                                   [LF_FAILED] = 1, [LF_ERROR] = 2,      [LF_UNKNOWN] = 3};
    return statuses[status];
}

static bool follows(const Launch *launch) {
    return launch->team && launch->team->rank > 0;
}

/* NULL when memory is out. */
static lf_solver *new_solver(Session *session, const Launch *launch) {
    const Request *request = &session->request;
    lf_solver *solver = lf_solver_new(&session->host, &request->options);
    lf_solver_use_folder(solver, request->workdir, request->estimate ? NULL : console_note);
    if (follows(launch))
        return solver;
    /* One estimate for each line or row would bury the answers. */
    if ((request->command->traits & RUNS_LONG) && !request->batch && !request->all)
        lf_solver_foretell(solver, console_foretell);
    if (!launch->team || lf_solver_lead(solver, launch->team))
        return solver;
    lf_solver_free(solver);
    return NULL;
}

static lf_status run_command(Session *session, const Launch *launch) {
    const Command *command = session->request.command;
    lf_options *options = &session->request.options;
    lf_host *host = &session->host;
    char cache_folder[FILENAME_MAX];
    if (!session->request.no_cache)
        options->cache_folder = find_cache_folder(cache_folder, sizeof cache_folder);
    lf_host_open(host);
    host->cores = host->cores > launch->neighbours ? host->cores / launch->neighbours : 1;
    host->memory /= launch->neighbours;
    if (follows(launch) || (command->traits & SEARCHES))
        session->solver = new_solver(session, launch);
    lf_status status = !follows(launch)                                  ? command->run(session)
                       : lf_solver_follow(session->solver, launch->team) ? LF_SOLVED
                                                                         : LF_UNKNOWN;
    lf_solver_free(session->solver);
    lf_host_close(host);
    options->cache_folder = NULL;
    return status;
}

static lf_status serve(Session *session, const Launch *launch) {
    Request *request = &session->request;
    if (follows(launch)) {
        request->options.progress = NULL;
        request->options.explain = NULL;
        return run_command(session, launch);
    }
    if (request->fault[0] != '\0')
        return console_fail(&session->console, "%s", request->fault);
    if (request->help)
        print_help(request->command);
    else if (request->version)
        printf("%s %s\n", launch->name, lf_version());
    else
        return run_command(session, launch);
    return LF_SOLVED;
}

int program_run(const Launch *launch, int argc, char **argv) {
    Session session = {0};
    bool read = request_read(&session.request, argc > 0 ? (size_t)argc - 1 : 0, argv + 1);
    console_open(&session.console, &session.request);
    lf_status status = read ? serve(&session, launch) : console_written(&session.console, false);
    if (!console_close(&session.console))
        status = LF_ERROR;
    if (launch->team && !follows(launch))
        lf_team_release(launch->team);
    request_free(&session.request);
    return exit_status(status);
}
