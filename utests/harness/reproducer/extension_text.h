/* A reproducer declares the extensions that it uses by itself, since the Khronos headers lack some,
 * and have changed others. */
#ifndef CLAFOUTIS_REPRODUCER_EXTENSION_TEXT_H
#define CLAFOUTIS_REPRODUCER_EXTENSION_TEXT_H

#include "writer.h"

/* Asks the driver for the step's function, if that is needed and has not been done. */
void extension_declare(struct writer *writer);
/* The argument with the updates of mutable commands, to be freed. */
char *extension_updates_text(struct writer *writer, int index);
/* The types and functions that those need. */
void extension_append_heading(char **text, const struct replay *replay);

#endif
