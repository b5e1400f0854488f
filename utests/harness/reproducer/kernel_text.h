/* Cutting down a program's source. */
#ifndef CLAFOUTIS_REPRODUCER_KERNEL_TEXT_H
#define CLAFOUTIS_REPRODUCER_KERNEL_TEXT_H

#include "words.h"

/* Removes, in place, each function that neither `kernels` nor the rest of the source names. It
 * knows only functions whose braces stand alone at the start of a line. */
void kernel_text_trim(char *source, const struct words *kernels);

#endif
