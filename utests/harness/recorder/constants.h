/* The names of OpenCL's constants, as CL/cl.h has them. */
#ifndef CLAFOUTIS_RECORDER_CONSTANTS_H
#define CLAFOUTIS_RECORDER_CONSTANTS_H

#include <stdint.h>

/* Of a status, or of a query, format or mode; NULL if it has none. */
const char *constant_name(int64_t value);
/* These give C, to be freed, with a number for whatever has no name. */
char *constant_text(int64_t value);
char *flags_text(uint64_t flags, const char *prefix);

#endif
