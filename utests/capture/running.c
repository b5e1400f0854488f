#include "running.h"

#include "text.h"
#include "words.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static struct words list_children(void)
{
    struct words children = {0};
    FILE *list = fopen("/proc/thread-self/children", "re");
    for (char number[16]; list && fscanf(list, "%15s", number) == 1;)
        words_add(&children, number);
    if (list)
        fclose(list);
    return children;
}

/* What hangs may be the child of a script. The program shares our process group, so that it keeps
 * the terminal; we therefore adopt its orphans to find them. Returns as waitpid does. */
static int kill_with_descendants(pid_t program)
{
    /* A shell may have left us children of its own. */
    struct words spared = list_children();
    int status = 0;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    kill(program, SIGKILL);
    waitpid(program, &status, 0);
    for (bool killed_any = true; killed_any;) {
        struct words children = list_children();
        killed_any = false;
        for (size_t i = 0; i < children.count; i++) {
            const pid_t orphan = (pid_t)strtol(children.items[i], NULL, 10);
            if (!words_contain(&spared, children.items[i]) && kill(orphan, SIGKILL) == 0)
                killed_any |= waitpid(orphan, NULL, 0) == orphan;
        }
        words_free(&children);
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    words_free(&spared);
    return status;
}

int run_program(char **command, double timeout)
{
    static const int handled[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM};
    sigset_t awaited, before;
    sigemptyset(&awaited);
    for (size_t i = 0; i < COUNT(handled); i++)
        sigaddset(&awaited, handled[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &before);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child;
    errno = posix_spawnp(&child, *command, NULL, &attributes, command, environ);
    if (errno)
        return -1;
    alarm((unsigned)(timeout + 0.999));
    int status = 0, interruptions = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t cause;
        const int number = sigwaitinfo(&awaited, &cause);
        if (number < 0 || number == SIGCHLD)
            continue;
        if (number == SIGALRM || (number == SIGINT && interruptions++)) {
            status = kill_with_descendants(child);
            break;
        }
        if (cause.si_code != SI_KERNEL)
            kill(child, number);
    }
    alarm(0);
    while (sigtimedwait(&awaited, NULL, &(struct timespec){0}) > 0)
        continue;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}
