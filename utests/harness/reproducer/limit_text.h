/* A call that must be refused often has a number that the case took from a limit of the device. The
 * reproducer asks for that limit again, so that the call is as wrong on any other device. */
#ifndef CLAFOUTIS_REPRODUCER_LIMIT_TEXT_H
#define CLAFOUTIS_REPRODUCER_LIMIT_TEXT_H

#include <stdint.h>

/* The `derive` of a namer whose context is a writer. */
char *limit_text(void *writer, uint64_t number);

#endif
