#include "spawning.h"

#include "clock.h"
#include "files.h"
#include "janitor.h"
#include "messages.h"
#include "registry.h"
#include "text.h"
#include "variables.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_CANNOT_EXECUTE = 127, THREAD_STACK_BYTES = 64 << 20, REAP_SECONDS = 5 };

static _Noreturn void become_worker(const struct words *wrapper, int socket, int output)
{
    struct words command = {0};
    for (size_t i = 0; i < wrapper->count; i++)
        APPEND(command.items, command.count, wrapper->items[i]);
    char *const own[] = {
        text_copy(own_executable()), WORKER_FLAG, text_format("%d", dup(socket)),
        registry_runner() == OCL_UTEST_RUN ? WORKER_OF_UTESTS : WORKER_OF_BENCHMARKS, NULL};
    for (size_t i = 0; i < COUNT(own); i++)
        APPEND(command.items, command.count, own[i]);

    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execvp(command.items[0], command.items);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", command.items[0], strerror(errno));
    _exit(EXIT_CANNOT_EXECUTE);
}

pid_t spawn_process(const struct words *wrapper, const struct words *environment, int socket,
                    int *output_pipe)
{
    /* Orphans of a killed worker come to us, so that we can reap them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int output[2];
    const pid_t pid = pipe2(output, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0)
        die("cannot start a worker: %s", strerror(errno));
    /* Both sides set the group, so that it exists whichever runs first. */
    setpgid(pid, pid);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        variables_apply(environment);
        become_worker(wrapper, socket, output[1]);
    }
    janitor_watch_worker(pid, output[0]);
    close(socket);
    close(output[1]);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    *output_pipe = output[0];
    return pid;
}

static struct {
    int socket;
    void (*serve)(int socket);
} thread_request;

static void *serve_on_thread(void *unused)
{
    thread_request.serve(thread_request.socket);
    return unused;
}

void spawn_restart_with(const struct words *settings, char **argv)
{
    if (!variables_apply(settings))
        return;
    execv(own_executable(), argv);
    die("cannot start again with --env's variables: %s", strerror(errno));
}

static void refuse_exit_from_case(void)
{
    if (gettid() != getpid()) {
        warning("a case called exit() before it had finished");
        _exit(EXIT_FOUND_FAULT);
    }
}

pthread_t spawn_thread(void (*serve)(int socket), const struct words *environment, int socket)
{
    if (!thread_request.serve) {
        variables_apply(environment);
        atexit(refuse_exit_from_case);
    }
    thread_request.socket = socket;
    thread_request.serve = serve;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    pthread_t thread;
    const int error = pthread_create(&thread, &attributes, serve_on_thread, NULL);
    if (error)
        die("cannot start a thread: %s", strerror(error));
    pthread_attr_destroy(&attributes);
    return thread;
}

/* A process that is stuck in a kernel driver may never die, and must not hold up the run. */
static void kill_and_reap(pid_t target)
{
    const double deadline = clock_now() + REAP_SECONDS;
    kill(target, SIGKILL);
    for (pid_t reaped; (reaped = waitpid(target, NULL, WNOHANG)) >= 0 && clock_now() < deadline;)
        if (!reaped)
            usleep(500);
}

void spawn_kill(pid_t worker)
{
    kill(-worker, SIGKILL);
    janitor_forget_worker(worker);
    kill_and_reap(-worker);
}

struct children {
    pid_t *pids;
    size_t count;
};

/* A shell's `> >(tee log)` is our child too, and must outlive us. */
static struct children inherited;

static struct children list_children(void)
{
    struct children children = {0};
    char *path = text_format("/proc/self/task/%d/children", (int)getpid());
    char *text = file_read(path, 1 << 20, NULL), *rest = text;
    for (long child; rest && (child = strtol(rest, &rest, 10)) > 0;)
        APPEND(children.pids, children.count, (pid_t)child);
    free(text);
    free(path);
    return children;
}

void spawn_spare_present_children(void)
{
    inherited = list_children();
}

void spawn_kill_strays(void)
{
    const struct children children = list_children();
    for (size_t i = 0; i < children.count; i++) {
        bool spared = false;
        for (size_t j = 0; j < inherited.count; j++)
            spared |= children.pids[i] == inherited.pids[j];
        if (!spared) {
            kill(-children.pids[i], SIGKILL);
            kill_and_reap(children.pids[i]);
        }
    }
    free(children.pids);
}
