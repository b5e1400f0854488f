/* Which files make up the driver. */
#ifndef CLAFOUTIS_WORKER_DRIVER_FILES_H
#define CLAFOUTIS_WORKER_DRIVER_FILES_H

#include "messages.h"

/* The paths of the libraries in this process. */
struct words driver_files_loaded(void);
/* The library that dlopen would give for this name, if it is loaded; else NULL. */
const struct link_map *driver_files_find(const char *name);
/* Fills in the inventory's `files`, and its driver's libraries and hashes. The driver is the
 * libraries of its devices, those that were not loaded `before`, and all that they need. */
void driver_files_survey(const struct words *before, bool with_code_hash,
                         struct inventory *inventory);
/* The second tells the kernel cache of the libraries that were loaded since the first. */
void driver_files_note_start(void);
void driver_files_note_late(const char *kernel_cache);

#endif
