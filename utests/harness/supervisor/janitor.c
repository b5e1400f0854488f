#include "janitor.h"

#include "files.h"
#include "lookup.h"
#include "text.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct order {
    enum { WATCH_WORKER, FORGET_WORKER, WATCH_FOLDER } kind;
    pid_t worker;
    char text[PATH_MAX]; /* the folder, or the pipe as /proc names it */
};

struct chores {
    pid_t *workers;
    size_t worker_count;
    struct lookup pipes;
    char *folder;
};

static int orders = -1;
static pid_t janitor;

static void take_order(struct chores *chores, const struct order *order)
{
    if (order->kind == WATCH_WORKER) {
        APPEND(chores->workers, chores->worker_count, order->worker);
        lookup_add(&chores->pipes, order->text, 0);
    } else if (order->kind == WATCH_FOLDER) {
        text_replace(&chores->folder, text_copy(order->text));
    }
    for (size_t i = 0; order->kind == FORGET_WORKER && i < chores->worker_count; i++)
        if (chores->workers[i] == order->worker)
            chores->workers[i] = chores->workers[--chores->worker_count];
}

static void kill_writers(const struct lookup *pipes)
{
    glob_t outputs = {0};
    glob("/proc/[0-9]*/fd/[12]", GLOB_NOSORT, NULL, &outputs);
    for (size_t i = 0; i < outputs.gl_pathc; i++) {
        char target[64] = "";
        if (readlink(outputs.gl_pathv[i], target, sizeof target - 1) > 0 &&
            lookup_find(pipes, target) != LOOKUP_ABSENT)
            kill((pid_t)strtol(outputs.gl_pathv[i] + strlen("/proc/"), NULL, 10), SIGKILL);
    }
    globfree(&outputs);
}

static _Noreturn void serve(int socket)
{
    /* A signal to the supervisor's group must miss it, and no reader of a pipe may wait for it. */
    setsid();
    for (int descriptor = 0; descriptor < FD_SETSIZE; descriptor++)
        if (descriptor != socket)
            close(descriptor);
    struct chores chores = {0};
    for (struct order order; recv(socket, &order, sizeof order, MSG_WAITALL) == sizeof order;)
        take_order(&chores, &order);
    for (size_t i = 0; i < chores.worker_count; i++)
        kill(-chores.workers[i], SIGKILL);
    kill_writers(&chores.pipes);
    if (chores.folder)
        folder_remove(chores.folder);
    _exit(EXIT_ALL_WELL);
}

void janitor_start(void)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 || (janitor = fork()) < 0)
        die("cannot start a process: %s", strerror(errno));
    if (!janitor) {
        close(sockets[0]);
        serve(sockets[1]);
    }
    close(sockets[1]);
    orders = sockets[0];
}

static void send_order(const struct order *order)
{
    if (orders >= 0)
        send(orders, order, sizeof *order, MSG_NOSIGNAL);
}

void janitor_watch_worker(pid_t worker, int output_pipe)
{
    struct order order = {WATCH_WORKER, .worker = worker};
    struct stat about = {0};
    fstat(output_pipe, &about);
    snprintf(order.text, sizeof order.text, "pipe:[%ju]", (uintmax_t)about.st_ino);
    send_order(&order);
}

void janitor_forget_worker(pid_t worker)
{
    send_order(&(struct order){FORGET_WORKER, .worker = worker});
}

void janitor_watch_folder(const char *path)
{
    struct order order = {.kind = WATCH_FOLDER};
    if (snprintf(order.text, sizeof order.text, "%s", path) < (int)sizeof order.text)
        send_order(&order);
}

void janitor_dismiss(void)
{
    if (orders < 0)
        return;
    kill(janitor, SIGKILL);
    waitpid(janitor, NULL, 0);
    close(orders);
    orders = -1;
}
