/* A call that hangs some drivers, made so that a hang does not cost the whole time-out. */
#ifndef CLAFOUTIS_LIB_WATCHED_CALL_H
#define CLAFOUTIS_LIB_WATCHED_CALL_H

#include "utests/utest_helper.h"

struct ocl_watched_call {
    cl_int (*call)(void *argument);    /* it must not fail or skip the case */
    void (*meanwhile)(void *argument); /* if any; on the watching thread, once the call has begun */
    void *argument;
    int patience_milliseconds; /* after `meanwhile` */
};

/* Gives the call's status, or ends the check as a time-out. Only the time in which the caller does
 * no work counts, so neither a driver that compiles nor a stalled machine uses up the patience. */
cl_int ocl_call_watched(struct ocl_watched_call watched);

#endif
