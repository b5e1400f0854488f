/* The inputs of one call of a collective function in one team, and the results that they give. */
#ifndef CLAFOUTIS_LIB_COLLECTIVE_MODEL_H
#define CLAFOUTIS_LIB_COLLECTIVE_MODEL_H

#include "collective.h"

struct ocl_collective_call {
    const struct ocl_collective *function;
    const struct ocl_type *operand, *result;
    size_t operand_width, result_width;
    bool gives_truth; /* any result but 0 is true, so the kernel turns it into 1 */
    size_t cluster;   /* 0 for the whole team */
};

/* Values are held as bits. */
struct ocl_lane {
    bool active;
    cl_uint n;
    uint64_t x[OCL_MAX_WIDTH], y[OCL_MAX_WIDTH];
};

bool ocl_collective_takes(const struct ocl_collective *function, const struct ocl_type *type);
struct ocl_collective_call ocl_collective_call(const struct ocl_collective *function,
                                               const struct ocl_type *type, size_t width,
                                               size_t cluster);

/* Extreme inputs are a type's limits, infinities and NaN, and truths other than 1. */
bool ocl_collective_has_extremes(const struct ocl_collective *function);
/* Fills in all but `active`. `turn` steps through patterns, such as all true but for one lane. */
void ocl_collective_inputs(const struct ocl_collective_call *call, const struct ocl_team *team,
                           size_t turn, bool extreme, struct ocl_lane *lanes);

/* False where the specification leaves the result of that lane undefined. */
bool ocl_collective_result(const struct ocl_collective_call *call, const struct ocl_team *team,
                           const struct ocl_lane *lanes, size_t lane, uint64_t *result);

#endif
