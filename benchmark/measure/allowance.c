#include "allowance.h"

#include "clock.h"

#include <signal.h>

static volatile sig_atomic_t was_stopped;

static void note_stop(int number)
{
    (void)number;
    was_stopped = true;
}

struct allowance allowance_until(double deadline)
{
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = note_stop, .sa_flags = SA_RESTART}, NULL);
    return (struct allowance){deadline, clock_now()};
}

bool allowance_is_spent(struct allowance *allowance)
{
    const double now = clock_now();
    if (was_stopped)
        allowance->deadline += now - allowance->last_look;
    was_stopped = false;
    allowance->last_look = now;
    return now > allowance->deadline;
}
