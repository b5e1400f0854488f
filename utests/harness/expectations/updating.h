/* --write-expectations. */
#ifndef CLAFOUTIS_EXPECTATIONS_UPDATING_H
#define CLAFOUTIS_EXPECTATIONS_UPDATING_H

#include "run.h"

/* Makes the file list the run's failures and skips, and the cases that it ran. Of an existing file
 * it keeps the comments, and the lines of variants that were not run. Shards may share one file. */
void expectations_write(const struct run *run, const char *path);

#endif
