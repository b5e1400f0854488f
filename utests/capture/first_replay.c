#include "first_replay.h"

#include "files.h"
#include "folders.h"
#include "ledger.h"
#include "run.h"
#include "text.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* As the program had it, so that the same driver loads and finds its compiled kernels. */
static struct words environment_of(const struct ledger_device *used)
{
    struct words environment = {0};
    for (const char *setting = used->environment; *setting; setting += strlen(setting) + 1)
        if (!text_starts_with(setting, "OPENCL_LAYERS=") &&
            !text_starts_with(setting, LEDGER_VARIABLE "="))
            words_add(&environment, setting);
    APPEND(environment.items, environment.count, NULL);
    return environment;
}

static bool run_runner(const struct words *command, const struct words *environment)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t runner;
    int status = 0;
    const int error =
        posix_spawn(&runner, *command->items, &actions, NULL, command->items, environment->items);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        warning("cannot run %s: %s", *command->items, strerror(error));
    return !error && waitpid(runner, &status, 0) == runner && WIFEXITED(status) &&
           WEXITSTATUS(status) <= EXIT_FOUND_FAULT;
}

/* Returns how many passed. */
static size_t report_results(const char *path)
{
    struct run run = run_read(path);
    size_t passed = 0;
    for (const struct result *result = run.results; result < run.results + run.count; result++) {
        passed += result->status == STATUS_PASS;
        if (result->status == STATUS_PASS)
            continue;
        char *message = text_first_line(result->message ? result->message : "", 300);
        warning("%s: %s%s", result->name,
                result->status == STATUS_SKIP ? "" : "its replay fails: ", message);
        const char *error =
            result->message ? strstr(strchrnul(result->message, '\n'), "error: ") : NULL;
        if (error)
            warning("%s: %.*s", result->name, (int)strcspn(error, "\n"), error);
        free(message);
    }
    run_free(&run);
    return passed;
}

static size_t replay_on(size_t place, size_t *tried)
{
    char *runner = path_beside_executable("utest_run");
    char *results = text_format("%s/replay.json", folders_scratch());
    const char *const options[] = {
        runner, "--cases", ledger->folder, "--mark-varying", "--expect",
        "none", "--json",  results,        "--device",       ledger->devices[place].index};
    struct words command = {0}, environment = environment_of(&ledger->devices[place]);
    size_t passed = 0;
    for (size_t i = 0; i < COUNT(options); i++)
        words_add(&command, options[i]);
    for (const struct ledger_case *saved = ledger->cases;
         saved < ledger->cases + ledger->case_count; saved++)
        if (!saved->is_unfinished && saved->identity.device == place)
            APPEND(command.items, command.count,
                   text_format("-c%s/%zu", saved->identity.name, saved->number));
    const size_t count = command.count - COUNT(options);
    APPEND(command.items, command.count, NULL);
    if (count && run_runner(&command, &environment))
        passed = report_results(results);
    else if (count)
        warning("the cases were not replayed, so output that varies is not marked; utest_run "
                "--cases DIR --mark-varying does that");
    *tried += count;
    words_free(&command);
    words_free(&environment);
    free(results);
    free(runner);
    return passed;
}

void first_replay(void)
{
    size_t passed = 0, tried = 0;
    for (size_t place = 0; place < ledger->device_count; place++)
        passed += replay_on(place, &tried);
    if (tried)
        warning("%zu of %zu cases replay and pass on the driver that they came from", passed,
                tried);
}
