/* What a device says that it can do. */
#ifndef CLAFOUTIS_WORKER_OFFERS_H
#define CLAFOUTIS_WORKER_OFFERS_H

#include "utests/api/opencl_headers.h"
#include "words.h"

/* Its versions from OpenCL 1.2 on, its OpenCL C features and its extensions, in the words that
 * OCL_COVERS takes. A query that fails adds nothing. */
struct words offers_of(cl_device_id device);

#endif
