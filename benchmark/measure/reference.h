#ifndef CLAFOUTIS_MEASURE_REFERENCE_H
#define CLAFOUTIS_MEASURE_REFERENCE_H

#include "about.h"

/* The results file's "host.reference": how fast the machine is today, without any driver. Stored
 * runs are compared by it, so the two jobs must not change. */
struct host_reference reference_measure(void);

#endif
