/* Extensions that a driver may list for its platform, and not for the device. */
#ifndef CLAFOUTIS_LIB_PLATFORM_EXTENSION_H
#define CLAFOUTIS_LIB_PLATFORM_EXTENSION_H

/* Skips unless one of the two lists it. */
void ocl_require_platform_extension(const char *name);

#endif
