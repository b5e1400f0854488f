/* Whether a device's rate drifted while one figure was measured, as it does under throttling. */
#ifndef CLAFOUTIS_MEASURE_RATE_DRIFT_H
#define CLAFOUTIS_MEASURE_RATE_DRIFT_H

#include "measurement.h"

/* One worker that differs from the first may only be unlucky. This many in a row are a drift. */
enum { DRIFT_WORKERS = 4 };

/* Whether the latest workers differ from the first, and are still too few to tell. */
bool rate_drift_is_in_doubt(const struct measurement *measurement);
/* If the rate drifted, sets the result's `drift` and says so in its message. */
void rate_drift_note(const struct measurement *measurement, struct result *result);

#endif
