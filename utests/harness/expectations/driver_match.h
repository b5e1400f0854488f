/* Which files of known faults are meant for a device, by their header lines. */
#ifndef CLAFOUTIS_EXPECTATIONS_DRIVER_MATCH_H
#define CLAFOUTIS_EXPECTATIONS_DRIVER_MATCH_H

#include "about.h"
#include "list_file.h"

#include <stdio.h>

#define FAILS_SUFFIX "-fails.txt"

enum driver_match { MATCH_NO_HEADER, MATCH_OTHER_DRIVER, MATCH_OTHER_RELEASE, MATCH_EXACT };

enum driver_match driver_match(const struct list_file *file, const struct device *device);
void driver_write_header(FILE *out, const struct device *device);

/* The shipped file for the device's release, else for the nearest earlier one, else NULL. */
char *shipped_file_for(const struct device *device);
/* The shipped file with a name such as "pocl-7.1", or NULL. Both are to be freed. */
char *shipped_file_named(const char *name);
/* Their names, with commas between, to be freed. */
char *shipped_file_names(void);

#endif
