#include "repro_run.h"

#include "files.h"
#include "folders.h"
#include "program.h"
#include "signals.h"
#include "spawning.h"
#include "text.h"
#include "variables.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_FOUND = 127, LONGEST_SECONDS = 60, MOST_PRINTED_BYTES = 4096 };

static _Noreturn void become(char *const *command, const struct words *environment, const char *log)
{
    const int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    variables_apply(environment);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execvp(command[0], command);
    _exit(EXIT_NOT_FOUND);
}

static char *log_path(void)
{
    return text_format("%s/printed", folders_scratch());
}

/* A driver, a sanitizer or a --wrap command may exit with the status of a wrong result too. */
static bool has_printed_verdict(void)
{
    char *log = log_path(), *line = NULL;
    FILE *file = fopen(log, "r");
    bool found = false;
    for (size_t room = 0; file && !found && getline(&line, &room, file) >= 0;)
        found = text_starts_with(line, "actual:   ");
    if (file)
        fclose(file);
    free(line);
    free(log);
    return found;
}

/* How it ended; with no `si_pid` if it had to be killed. */
static siginfo_t execute(char *const *command, const struct words *environment, char **printed)
{
    char *log = log_path();
    const pid_t pid = fork();
    if (pid < 0)
        die("cannot start %s: %s", command[0], strerror(errno));
    setpgid(pid, pid);
    if (pid == 0)
        become(command, environment, log);
    const double deadline = signals_clock() + LONGEST_SECONDS;
    siginfo_t end = {0};
    while (!end.si_pid && signals_clock() < deadline && !signals_interrupted()) {
        if (poll(&(struct pollfd){signals_descriptor(), POLLIN, 0}, 1, 100) > 0)
            signals_drain();
        waitid(P_PID, pid, &end, WEXITED | WNOHANG | WNOWAIT);
    }
    spawn_kill(pid);

    char start[MOST_PRINTED_BYTES];
    FILE *file = fopen(log, "r");
    text_replace(printed, text_printable(start, file ? fread(start, 1, sizeof start, file) : 0));
    if (file)
        fclose(file);
    free(log);
    return end;
}

static bool exited_with(siginfo_t end, int status)
{
    return end.si_pid && end.si_code == CLD_EXITED && end.si_status == status;
}

static void run_program(const struct session *session, size_t device, const char *program,
                        struct repro_run *run)
{
    const struct words *wrapper = &session->options->wrapper;
    char *platform = text_copy(session->about->devices.items[device].index);
    char *number = strchrnul(platform, ':');
    if (*number)
        *number++ = '\0';
    char **command = allocate(wrapper->count + 4, sizeof *command);
    for (size_t i = 0; i < wrapper->count; i++)
        command[i] = wrapper->items[i];
    memcpy(command + wrapper->count, (const char *[]){program, platform, number},
           3 * sizeof *command);
    const siginfo_t end =
        execute(command, &session->drivers[SIDE_TESTED].environment, &run->printed);
    if (exited_with(end, REPRO_WRONG) && has_printed_verdict()) {
        run->ending = ENDED_WRONG;
    } else if (end.si_pid && end.si_code != CLD_EXITED) {
        run->code = end.si_status;
        run->ending = end.si_status == SIGALRM ? ENDED_BY_HANG : ENDED_BY_CRASH;
        text_append(&run->printed, "(killed by signal %d, %s)\n", end.si_status,
                    strsignal(end.si_status));
    } else if (end.si_pid && end.si_status != REPRO_NO_VERDICT && !has_printed_verdict()) {
        run->code = end.si_status;
        run->ending = ENDED_BY_EXIT;
        text_append(&run->printed, "(exited with status %d)\n", end.si_status);
    }
    free(command);
    free(platform);
}

struct repro_run repro_run(const struct session *session, size_t device, const char *folder)
{
    /* A relative path gets a start that cannot be taken for an option. */
    char *source = text_format("%s%s/repro.c", *folder == '/' ? "" : "./", folder);
    char *program = text_format("%s/repro", folders_scratch());
    struct repro_run run = {0};
    const siginfo_t compiled =
        execute((char *[]){"cc", source, "-o", program, "-lOpenCL", "-lm", NULL},
                &(struct words){0}, &run.printed);
    if (exited_with(compiled, 0))
        run_program(session, device, program, &run);
    else
        run.ending = exited_with(compiled, EXIT_NOT_FOUND) ? NO_COMPILER : NOT_COMPILED;
    free(source);
    free(program);
    return run;
}
