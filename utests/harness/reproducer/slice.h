/* Choosing the calls that a finding depends on.
 *
 * Dropping calls at random while the program still fails would soon give one that fails on every
 * driver: without the write, the read is wrong too. So calls are dropped only by rules that leave a
 * right driver's answer as it was, and a run then shows whether the fault is still there. */
#ifndef CLAFOUTIS_REPRODUCER_SLICE_H
#define CLAFOUTIS_REPRODUCER_SLICE_H

#include "finding.h"

enum cut {
    CUT_TIGHT, /* also unused functions of a kernel file, and contents that nothing judges */
    CUT_LOOSE, /* only calls on unrelated objects, and queries */
    CUT_NONE,
    CUT_COUNT
};

/* Sets each step's `is_kept`, and each object's needs. Returns how many steps are kept. */
size_t slice(struct trace *trace, const struct finding *finding, enum cut cut);

#endif
