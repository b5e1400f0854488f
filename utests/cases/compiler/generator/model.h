/* The host's model of a script. It alone decides which scripts are valid. */
#ifndef CLAFOUTIS_GENERATOR_MODEL_H
#define CLAFOUTIS_GENERATOR_MODEL_H

#include "script.h"

struct prediction {
    cl_uint results[MAX_GROUPS * MAX_ITEMS];
    bool reached[MAX_LINES]; /* by any work-item */
};

/* What the kernel's `in` holds. */
void model_fill_input(cl_uint in[MAX_ITEMS]);

/* False if the script is malformed, races, reads local memory that it has not written, lets part
 * of a group near a barrier, or loops for long. */
bool model_predict(const struct script *script, struct prediction *prediction);

#endif
