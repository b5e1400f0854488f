#include "runner.h"

#include "device_choice.h"
#include "folders.h"
#include "signals.h"
#include "spawning.h"
#include "text.h"
#include "worker.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

static _Noreturn void become_worker(const char *socket_number, const char *device_index)
{
    const int socket = (int)text_to_whole(socket_number, WORKER_FLAG, 0, INT_MAX);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    /* Again, because a --wrap command may have forked. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A crash must not take the last words with it. */
    setvbuf(stdout, NULL, _IONBF, 0);
    worker_serve(socket, device_index);
    /* Drivers' exit handlers are slow, and some hang. */
    _exit(EXIT_ALL_WELL);
}

static void describe_cases(const struct selection *selection)
{
    for (size_t first = 0, end = 0; first < selection->count; first = end) {
        const size_t case_index = selection->choices[first].case_index;
        while (end < selection->count && selection->choices[end].case_index == case_index)
            end++;
        const struct ocl_case *described = &registry_case(case_index)->declared;
        printf("%s\t%zu\t%s\n", described->name, end - first, described->description);
    }
}

static void leave_nothing_behind(void)
{
    spawn_kill_strays();
    folders_remove_scratch();
}

static void prepare_for_workers(void)
{
    signals_install();
    spawn_spare_present_children();
    atexit(leave_nothing_behind);
}

int runner_main(int argc, char **argv, enum ocl_runner runner, void (*run_jobs)(struct session *))
{
    /* They last as long as the program. */
    static struct session session;
    static struct selection selection;

    registry_open(runner);
    if (argc == 4 && text_equal(argv[1], WORKER_FLAG))
        become_worker(argv[2], argv[3]);
    options_parse(argc, argv, runner);
    if (options.action == ACTION_LIST_DEVICES) {
        prepare_for_workers();
        session.drivers[SIDE_TESTED] = driver_open(&options.driver);
        devices_print(session.drivers[SIDE_TESTED].devices, stdout);
        return EXIT_ALL_WELL;
    }

    if (options.action == ACTION_DESCRIBE)
        options.selection.scope = SCOPE_ALL;
    selection = selection_make(&options.selection);
    if (options.action == ACTION_DESCRIBE) {
        describe_cases(&selection);
        return EXIT_ALL_WELL;
    }
    if (options.action == ACTION_LIST) {
        if (options.shard_count)
            plan_keep_shard(&selection, options.shard_index, options.shard_count);
        for (size_t i = 0; i < selection.count; i++)
            puts(selection.choices[i].name);
        return EXIT_ALL_WELL;
    }

    if (!selection.count)
        die("the selection is empty%s",
            selection.left_out ? "; -a adds the slow and known-issue variants" : "");
    prepare_for_workers();
    session_open(&session, selection);
    run_jobs(&session);
    const int status = session_close(&session);
    leave_nothing_behind();
    signals_pass_on();
    return status;
}
