#ifndef CLAFOUTIS_REPLAY_ORIGIN_H
#define CLAFOUTIS_REPLAY_ORIGIN_H

#include "utests/api/opencl_headers.h"

/* The driver and the device in one line, as a case's 'from' has them. To be freed. */
char *origin_text(cl_device_id described);

#endif
