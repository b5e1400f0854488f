#include "runner.h"

#include "coverage.h"
#include "device_choice.h"
#include "dump.h"
#include "folders.h"
#include "fuzz.h"
#include "janitor.h"
#include "messages.h"
#include "replay/saved_cases.h"
#include "shrinker.h"
#include "signals.h"
#include "spawning.h"
#include "stale_outputs.h"
#include "text.h"
#include "worker.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

bool runner_is_worker(int argc, char **argv, enum ocl_runner *kind)
{
    if (argc != 4 || !text_equal(argv[1], WORKER_FLAG))
        return false;
    *kind = text_equal(argv[3], WORKER_OF_UTESTS) ? OCL_UTEST_RUN : OCL_BENCHMARK_RUN;
    return true;
}

void runner_add_cases(const char *folder)
{
    saved_cases_add(folder);
}

void runner_choose_cases(const struct options *options)
{
    saved_cases_choose(&options->cases, options->write_outputs  ? SAVED_WRITE_OUTPUTS
                                        : options->mark_varying ? SAVED_MARK_VARYING
                                                                : SAVED_CHECK);
}

static void describe_cases(const struct selection *selection)
{
    for (size_t first = 0, end = 0; first < selection->count; first = end) {
        const size_t case_index = selection->variants[first].case_index;
        while (end < selection->count && selection->variants[end].case_index == case_index)
            end++;
        const struct ocl_case *described = &registry_case(case_index)->declared;
        printf("%s\t%zu\t%s\n", described->name, end - first, described->description);
    }
}

static void leave_nothing_behind(void)
{
    spawn_kill_strays();
    folders_remove_scratch();
    janitor_dismiss();
}

static void prepare_for_workers(void)
{
    janitor_start();
    signals_install();
    spawn_spare_present_children();
    atexit(leave_nothing_behind);
}

int runner_main(int argc, char **argv, const struct runner *runner)
{
    /* They last as long as the program. */
    static struct options options;
    static struct session session;
    static struct selection selection;

    if (runner_is_worker(argc, argv, &(enum ocl_runner){0})) {
        saved_cases_inherit();
        registry_open(runner->kind);
        worker_main((int)text_to_whole(argv[2], WORKER_FLAG, 0, INT_MAX));
    }
    stale_outputs_guard(argc, argv);
    options = options_parse(argc, argv, runner->kind);
    options.serve = worker_serve;
    runner_choose_cases(&options);
    registry_open(runner->kind);
    if (options.action == ACTION_VERSION) {
        printf("%s (Clafoutis) %s\n", program_invocation_short_name, CLAFOUTIS_VERSION);
        return EXIT_ALL_WELL;
    }
    if (options.action == ACTION_LIST_DEVICES) {
        prepare_for_workers();
        session.drivers[SIDE_TESTED] = driver_open(&options, &options.driver);
        devices_print(&session.drivers[SIDE_TESTED].devices, stdout);
        return EXIT_ALL_WELL;
    }

    if (options.action == ACTION_DESCRIBE)
        options.selection.scope = SCOPE_ALL;
    selection = selection_make(&options.selection);
    if (options.action == ACTION_DESCRIBE) {
        describe_cases(&selection);
        return EXIT_ALL_WELL;
    }
    if (options.action == ACTION_COVERAGE) {
        prepare_for_workers();
        struct driver *driver = &session.drivers[SIDE_TESTED];
        *driver = driver_open(&options, &options.driver);
        struct devices chosen = devices_choose(&driver->devices, options.device);
        coverage_print_table(&chosen, &selection, stdout);
        codec_free(&devices_shape, &chosen);
        return EXIT_ALL_WELL;
    }
    if (options.action == ACTION_LIST) {
        if (options.shard_count)
            plan_keep_shard(&selection, options.shard_index, options.shard_count);
        for (size_t i = 0; i < selection.count; i++)
            puts(selection.variants[i].name);
        return EXIT_ALL_WELL;
    }

    if (!selection.count)
        die("the selection is empty%s",
            selection.not_quick  ? "; the quick set has none of these variants"
            : selection.left_out ? "; -a adds the slow and known-issue variants"
                                 : "");
    dump_check(&options);
    if (options.in_process)
        spawn_restart_with(&options.driver.settings, argv);
    prepare_for_workers();
    if (options.fuzz) {
        fuzz_run(&session, runner, &options, &selection);
    } else {
        session_open(&session, runner, &options, selection);
        fuzz_prepare_replay(&session);
        runner->run_jobs(&session);
        shrink_failures(&session);
        dump_failures(&session);
    }
    const int status = session_close(&session);
    leave_nothing_behind();
    signals_pass_on();
    return status;
}
