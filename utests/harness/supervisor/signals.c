#include "signals.h"

#include "clock.h"
#include "die.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static int wake_pipe[2];
static volatile sig_atomic_t interruption, continued;

static void note_signal(int number)
{
    const int saved = errno;
    if (number == SIGCONT)
        continued = true;
    else if (number != SIGCHLD && !interruption)
        interruption = number;
    /* A full pipe is awake already. */
    const ssize_t written = write(wake_pipe[1], "", 1);
    (void)written;
    errno = saved;
}

void signals_install(void)
{
    if (pipe2(wake_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
        die("cannot make a pipe: %s", strerror(errno));
    const struct sigaction action = {.sa_handler = note_signal,
                                     .sa_flags = SA_RESTART | SA_NOCLDSTOP};
    static const int caught[] = {SIGCHLD, SIGCONT, SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT(caught); i++) {
        struct sigaction earlier;
        sigaction(caught[i], &action, &earlier);
        /* Under nohup, SIGHUP must stay ignored. */
        if (caught[i] == SIGHUP && earlier.sa_handler == SIG_IGN)
            sigaction(SIGHUP, &earlier, NULL);
    }
}

int signals_descriptor(void)
{
    return wake_pipe[0];
}

void signals_drain(void)
{
    char bytes[64];
    while (read(wake_pipe[0], bytes, sizeof bytes) > 0)
        continue;
}

/* SIGSTOP cannot be caught, so all the time since the last reading counts as stopped. */
double signals_clock(void)
{
    static double latest, stopped;
    const double now = clock_now();
    if (continued && latest)
        stopped += now - latest;
    continued = false;
    latest = now;
    return now - stopped;
}

bool signals_interrupted(void)
{
    return interruption != 0;
}

void signals_pass_on(void)
{
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
}
