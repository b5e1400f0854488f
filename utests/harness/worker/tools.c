#include "tools.h"

#include "text.h"
#include "utests/utest_helper.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A tool that loops must end before the driver is blamed for a time-out. */
enum { MOST_CPU_SECONDS = 30 };
/* In the order of their numbers in the tool's process. */
enum { INPUT, OUTPUT, ERRORS, SECOND, STREAMS };

bool tools_have(const char *name)
{
    char *folders = ocl_format("%s", text_from_environment("PATH", "/usr/bin:/bin"));
    for (const char *folder; (folder = strsep(&folders, ":"));) {
        char *path = text_format("%s/%s", *folder ? folder : ".", name);
        const bool found = access(path, X_OK) == 0;
        free(path);
        if (found)
            return true;
    }
    return false;
}

static int file_holding(const void *bytes, size_t size)
{
    const int file = memfd_create("tool", MFD_CLOEXEC);
    const int moved = fcntl(file, F_DUPFD_CLOEXEC, STREAMS);
    close(file);
    if (moved < 0 || (size && pwrite(moved, bytes, size, 0) != (ssize_t)size))
        ocl_skip_for_machine("cannot make a file for a tool: %s", strerror(errno));
    return moved;
}

static struct ocl_module contents_of(int file)
{
    const size_t size = lseek(file, 0, SEEK_END);
    char *bytes = ocl_alloc_zeroed(size + 1);
    return (struct ocl_module){bytes, pread(file, bytes, size, 0) > 0 ? size : 0};
}

/* A sanitizer that is preloaded for the driver would report on the tool. */
static char **tool_environment(void)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **kept = ocl_alloc_zeroed((count + 1) * sizeof *kept), **next = kept;
    for (size_t i = 0; i < count; i++)
        if (!text_starts_with(environ[i], "LD_PRELOAD="))
            *next++ = environ[i];
    return kept;
}

/* NULL, or how the tool failed. */
static const char *run(const char *const *command, const int files[STREAMS])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAMS; stream++)
        posix_spawn_file_actions_adddup2(&actions, files[stream], stream);
    pid_t pid;
    const int error =
        posix_spawnp(&pid, command[0], &actions, NULL, (char *const *)command, tool_environment());
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return strerror(error);
    prlimit(pid, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
    prlimit(pid, RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS}, NULL);
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) < 0)
        return strerror(errno);
    if (WIFSIGNALED(status))
        return strsignal(WTERMSIG(status));
    return status ? ocl_format("exit status %d", WEXITSTATUS(status)) : NULL;
}

struct product tools_run(const char *const *command, struct product input, const char *second_input)
{
    if (input.failure)
        return input;
    const int files[STREAMS] = {
        file_holding(input.module.bytes, input.module.size), file_holding(NULL, 0),
        file_holding(NULL, 0), file_holding(second_input, second_input ? strlen(second_input) : 0)};
    const char *cause = run(command, files);
    struct product output = {.module = contents_of(files[OUTPUT])};
    if (cause)
        output.failure =
            ocl_format("%s failed (%s), which is no fault of the driver: %.600s", command[0], cause,
                       (const char *)contents_of(files[ERRORS]).bytes);
    for (int stream = 0; stream < STREAMS; stream++)
        close(files[stream]);
    return output;
}
