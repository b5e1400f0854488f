/* The libraries that a driver loads only when it compiles, which its fingerprint therefore lacks. A
 * kernel cache keeps a link to each, named after the file's stamp. */
#ifndef CLAFOUTIS_BASE_LATE_FILES_H
#define CLAFOUTIS_BASE_LATE_FILES_H

#include <stdbool.h>

void late_files_add(const char *kernel_cache, const char *path);
bool late_files_have_changed(const char *kernel_cache);

#endif
