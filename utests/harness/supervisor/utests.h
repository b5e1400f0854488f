/* Running each job once, as a test, on -j workers. */
#ifndef CLAFOUTIS_SUPERVISOR_UTESTS_H
#define CLAFOUTIS_SUPERVISOR_UTESTS_H

#include "session.h"

extern const struct runner utest_runner;

#endif
