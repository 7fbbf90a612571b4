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

static lf_status run_command(Session *session) {
    const Command *command = session->request.command;
    lf_options *options = &session->request.options;
    char cache_folder[FILENAME_MAX];
    if (!session->request.no_cache)
        options->cache_folder = find_cache_folder(cache_folder, sizeof cache_folder);
    lf_host_open(&session->host);
    if (command->traits & SEARCHES)
        session->solver = lf_solver_new(&session->host, options);
    lf_status status = command->run(session);
    lf_solver_free(session->solver);
    lf_host_close(&session->host);
    options->cache_folder = NULL;
    return status;
}

static lf_status serve(Session *session) {
    const Request *request = &session->request;
    if (request->fault[0] != '\0')
        return console_fail(&session->console, "%s", request->fault);
    if (request->help)
        print_help(request->command);
    else if (request->version)
        printf("leapfrog %s\n", lf_version());
    else
        return run_command(session);
    return LF_SOLVED;
}

int main(int argc, char **argv) {
    Session session = {0};
    bool read = request_read(&session.request, argc > 0 ? (size_t)argc - 1 : 0, argv + 1);
    console_open(&session.console, &session.request);
    lf_status status = read ? serve(&session) : console_written(&session.console, false);
    if (!console_close(&session.console))
        status = LF_ERROR;
    request_free(&session.request);
    return exit_status(status);
}
