/* Each mapping counts, even where the driver returns the same pointer for all of them. */
#include "utests/lib/tracked_command.h"

enum { TIMES = 5, SIZE = 1001 };

static void buffer_map_again(void)
{
    const struct ocl_memory *buffer = ocl_track_buffer(ocl_axis_row("kind"), SIZE);
    void *mappings[TIMES];

    for (size_t i = 0; i < TIMES; i++)
        mappings[i] = ocl_use_mapping(
            buffer, &(struct ocl_box){.region = {SIZE, 1, 1}, .way = ocl_way(i)}, CL_MAP_READ);
    OCL_CHECK("unmap")
        for (size_t i = 0; i < TIMES; i++)
            OCL_UNMAP(ocl_way(i), buffer, mappings[(2 * i + 1) % TIMES]);
    ocl_assert_memory(buffer);
}

OCL_CASE(buffer_map_again, "A span mapped several times for reading is unmapped as often.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_UTEST("{kind}");
}

OCL_CLAUSE("Mapping Buffer Objects; Unmapping Mapped Memory Objects")
