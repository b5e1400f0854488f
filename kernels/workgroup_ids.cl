#include "group_shape.cl"

#define ALONG_EACH_AXIS(function) function(0), function(1), function(2)

/* In the host's order. */
kernel void workgroup_ids(global uint *results)
{
    const uint answers[] = {
        ALONG_EACH_AXIS(get_enqueued_local_size),
        ALONG_EACH_AXIS(get_local_size),
        ALONG_EACH_AXIS(get_local_id),
        ALONG_EACH_AXIS(get_group_id),
        ALONG_EACH_AXIS(get_num_groups),
        get_local_linear_id(),
        get_global_linear_id(),
    };
    const uint count = sizeof answers / sizeof *answers;

    for (uint i = 0; i < count; i++)
        results[ITEM * count + i] = answers[i];
}
