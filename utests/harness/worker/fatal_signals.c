/* Drivers install handlers of their own. LLVM's hides an abort from any earlier handler, and raises
 * a fault again from another stack. PoCL's lets a kernel survive a division by zero. So ours stays
 * installed throughout and calls theirs, and writes nothing until a signal is going to be fatal. */
#include "fatal_signals.h"

#include "die.h"
#include "snapshot.h"
#include "snapshot_writer.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* LLVM replaces a smaller one. */
enum { SIGNAL_STACK_BYTES = 256 << 10 };

static bool is_watched[NSIG], expects_exit;
/* What each signal would do without our handler. */
static struct sigaction displaced[NSIG];
/* The signal for which a displaced handler is running. */
static _Thread_local struct delivery {
    int number;
    const siginfo_t *info;
    const ucontext_t *context;
} handled;

static int real_sigaction(int number, const struct sigaction *action, struct sigaction *earlier)
{
    static __typeof__(sigaction) *_Atomic next;
    if (!next)
        next = (__typeof__(sigaction) *)dlsym(RTLD_NEXT, "sigaction");
    return next(number, action, earlier);
}

static bool has_handler(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

/* If a handler has raised its signal again, the first delivery shows the cause. One that left by a
 * jump is no longer above us on the stack. */
static void write_crash(struct delivery delivery)
{
    const uintptr_t above = (uintptr_t)handled.context - (uintptr_t)delivery.context;
    if (handled.number == delivery.number && above < SIGNAL_STACK_BYTES)
        delivery = handled;
    const int saved = errno;
    snapshot_write_crash(delivery.number, delivery.info, delivery.context);
    errno = saved;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    /* The worker is about to be killed. Until then, no interrupted wait may go on. */
    if (number == SNAPSHOT_SIGNAL && snapshot_write_hung_thread(context))
        for (;;)
            pause();
    const struct delivery delivery = {number, info, context}, outer = handled;
    const struct sigaction next = displaced[number];
    /* abort() ends the process even if a handler returns. */
    if (!has_handler(&next) || number == SIGABRT)
        write_crash(delivery);
    if (!has_handler(&next)) {
        real_sigaction(number, &next, NULL);
        raise(number);
        return;
    }
    if (next.sa_flags & SA_RESETHAND)
        displaced[number].sa_handler = SIG_DFL;
    handled = delivery;
    if (next.sa_flags & SA_SIGINFO)
        next.sa_sigaction(number, info, context);
    else
        next.sa_handler(number);
    handled = outer;
}

/* Our handler runs on the stack, and with the signals blocked, that the displaced one asks for. */
static int displace(int number, struct sigaction action)
{
    displaced[number] = action;
    if (action.sa_handler == SIG_IGN)
        return real_sigaction(number, &action, NULL);
    action.sa_flags =
        SA_SIGINFO | (has_handler(&action) ? action.sa_flags & ~SA_RESETHAND : SA_ONSTACK);
    action.sa_sigaction = on_signal;
    return real_sigaction(number, &action, NULL);
}

/* Stands in for the C library's, for every library in the process. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int sigaction(int number, const struct sigaction *action, struct sigaction *earlier)
{
    if (number < 0 || number >= NSIG || !is_watched[number])
        return real_sigaction(number, action, earlier);
    /* signal() does not come this way, and may have replaced our handler. */
    struct sigaction before;
    real_sigaction(number, NULL, &before);
    if (before.sa_sigaction == on_signal)
        before = displaced[number];
    const int status = action ? displace(number, *action) : 0;
    if (earlier)
        *earlier = before;
    return status;
}

static void on_exit_call(void)
{
    ucontext_t context = {0};
    if (!expects_exit && getcontext(&context) == 0)
        snapshot_write_crash(SNAPSHOT_EXIT, NULL, &context);
}

/* For a crash on an exhausted stack. A sanitizer has set up its own. */
static void provide_signal_stack(void)
{
    static char stack[SIGNAL_STACK_BYTES];
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
}

void fatal_signals_watch(const char *snapshot_path)
{
    static const int watched[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS};
    if (!snapshot_open(snapshot_path))
        return;
    provide_signal_stack();
    for (size_t i = 0; i < COUNT(watched); i++) {
        struct sigaction present;
        real_sigaction(watched[i], NULL, &present);
        displace(watched[i], present);
        is_watched[watched[i]] = true;
    }
    atexit(on_exit_call);
}

void fatal_signals_expect_exit(void)
{
    expects_exit = true;
}
