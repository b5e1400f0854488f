#include "child.h"

#include "files.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_OUTPUT_BYTES = 1 << 20 };

static char *scratch;
static volatile sig_atomic_t interrupted, running_group;

static void interrupt(int signal_number)
{
    (void)signal_number;
    if (running_group)
        kill(-running_group, interrupted ? SIGKILL : SIGTERM);
    interrupted = 1;
}

static void remove_scratch(void)
{
    folder_remove(scratch);
}

static void create_scratch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART},
                  NULL);
    char *pattern =
        text_format("%s/clafoutis-bisect-XXXXXX", text_from_environment("TMPDIR", "/tmp"));
    if (!mkdtemp(pattern) || !(scratch = realpath(pattern, NULL)))
        die("cannot create %s: %s", pattern, strerror(errno));
    free(pattern);
    atexit(remove_scratch);
}

char *scratch_path(const char *name)
{
    if (!scratch)
        create_scratch();
    return text_format("%s/%s", scratch, name);
}

/* In a session of its own, so that a signal reaches all that a build has started, and a prompt for
 * a password fails rather than waits unseen. */
static pid_t start(const char *folder, const char *const *words, int log)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    if (folder)
        posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t child;
    const int error =
        posix_spawnp(&child, words[0], &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        die("cannot run %s: %s", words[0], strerror(error));
    return child;
}

static char *read_end(int log)
{
    const off_t size = lseek(log, 0, SEEK_END);
    char *bytes = allocate(KEPT_OUTPUT_BYTES + 1, 1);
    if (pread(log, bytes, KEPT_OUTPUT_BYTES,
              size > KEPT_OUTPUT_BYTES ? size - KEPT_OUTPUT_BYTES : 0) < 0)
        die("cannot read a command's output: %s", strerror(errno));
    const char *trimmed = text_trim(bytes);
    char *text = text_printable(trimmed, strlen(trimmed));
    free(bytes);
    return text;
}

struct child_exit child_run(const char *folder, const char *const *words)
{
    /* A file, as a server that the build leaves running would hold a pipe open. */
    char *path = scratch_path("output");
    const int log = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (log < 0)
        die("cannot write %s: %s", path, strerror(errno));
    unlink(path);
    free(path);

    int status = 0;
    if (!interrupted) {
        running_group = start(folder, words, log);
        waitpid(running_group, &status, 0);
        running_group = 0;
    }
    if (interrupted)
        die("interrupted");
    const struct child_exit ended = {
        WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_end(log)};
    close(log);
    return ended;
}

const char *last_lines(const char *text, int count)
{
    const char *start = text + strlen(text);
    while (start > text && (start[-1] != '\n' || --count > 0))
        start--;
    return start;
}
