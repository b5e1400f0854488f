/* The time that sampling may take. Time in which the run was stopped, as by Ctrl-Z, is free. */
#ifndef CLAFOUTIS_MEASURE_ALLOWANCE_H
#define CLAFOUTIS_MEASURE_ALLOWANCE_H

#include <stdbool.h>

struct allowance {
    double deadline, last_look;
};

/* `deadline` is by clock_now, and may be infinite. */
struct allowance allowance_until(double deadline);
/* Ask before each attempt: all the time since the last call is free if it held a stop. */
bool allowance_is_spent(struct allowance *allowance);

#endif
