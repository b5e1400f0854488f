/* Pointing the ICD loader at one driver. */
#ifndef CLAFOUTIS_SUPERVISOR_ICD_H
#define CLAFOUTIS_SUPERVISOR_ICD_H

#include "options.h"

/* The libraries that the request's path stands for. Dies if it is no driver. */
struct words icd_libraries(const struct driver_request *request);
/* A new folder in `parent` with an .icd file for each library: the one form of OCL_ICD_VENDORS
 * that both ocl-icd and the Khronos loader take. The path, to be freed, ends in a slash. */
char *icd_make_vendors_folder(const char *parent, const struct words *libraries);

#endif
