/* What the running variant declared: its parameters, data and axes. */
#include "axes.h"
#include "params.h"
#include "steps.h"
#include "utests/api/axes.h"

#include <string.h>

size_t ocl_param(const char *name)
{
    const uint64_t value = params_find(steps_attempt()->params, name);
    if (!value)
        ocl_fail("the variant's .params lack '%s'", name);
    return value;
}

const void *ocl_data(void)
{
    return steps_attempt()->variant->data;
}

int ocl_axis(int index)
{
    if (index < 0 || index >= OCL_MAX_AXES)
        ocl_fail("there is no axis %d", index);
    return steps_attempt()->variant->axes[index];
}

static const struct ocl_coordinate *find_coordinate(const char *axis)
{
    const struct ocl_coordinate *at = steps_attempt()->variant->coordinates;
    while (at->axis && strcmp(at->axis, axis) != 0)
        at++;
    return at->axis ? at : NULL;
}

bool ocl_has_axis(const char *axis)
{
    return find_coordinate(axis) != NULL;
}

long ocl_axis_value(const char *axis)
{
    if (!ocl_has_axis(axis))
        ocl_fail("the variant has no axis named '%s'", axis);
    return find_coordinate(axis)->value;
}

const void *ocl_axis_row(const char *axis)
{
    const struct ocl_coordinate *at = find_coordinate(axis);
    if (!at || !at->row)
        ocl_fail("the variant has no axis of rows named '%s'", axis);
    return at->row;
}
