/* In a worker: which files make up the driver. */
#ifndef CLAFOUTIS_RUNNER_DRIVER_FILES_H
#define CLAFOUTIS_RUNNER_DRIVER_FILES_H

#include <jansson.h>

/* Calls `load`, and adds to the object that it returns: "libraries", those that it loaded; their
 * "fingerprint"; their "build", which leaves out file times and so survives a copy; and
 * "load_errors", why any of the `expected` libraries cannot be loaded. */
json_t *driver_files_survey(json_t *(*load)(void), json_t *expected);

#endif
