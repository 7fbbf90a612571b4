#include "session.h"

static int exit_status(lf_status status) {
    static const int statuses[] = {[LF_SOLVED] = 0, [LF_IMPOSSIBLE] = 1, [LF_ILLEGAL] = 1,
                                   [LF_FAILED] = 1, [LF_ERROR] = 2,      [LF_UNKNOWN] = 3};
    return statuses[status];
}

static lf_status run_command(Session *session) {
    const Command *command = session->request.command;
    lf_host_open(&session->host);
    if (command->traits & SEARCHES)
        session->solver = lf_solver_new(&session->host, &session->request.options);
    lf_status status = command->run(session);
    lf_solver_free(session->solver);
    lf_host_close(&session->host);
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
