/* What the cases leave for the tests to read, in the folder $SELFTEST_FOLDER. */
#ifndef CLAFOUTIS_SELFTEST_TRACE_H
#define CLAFOUTIS_SELFTEST_TRACE_H

#include "utests/utest_helper.h"

/* Adds the line "PID WORD RANDOM" to the file "trace". */
void trace(const char *word);
/* True for the first call with this name, in whichever process. */
bool is_first_time(const char *name);
/* An environment variable, or "". */
const char *setting(const char *name);
OCL_NORETURN void hang(void);

#endif
