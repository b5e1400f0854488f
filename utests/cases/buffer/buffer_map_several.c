/* Several mappings of one buffer work side by side, and may be unmapped in any order. */
#include "utests/lib/tracked_command.h"

enum { PIECES = 5, PIECE_SIZE = 1001 };

static void map_pieces(cl_map_flags flags, size_t stride)
{
    const struct ocl_memory *buffer = ocl_track_buffer(ocl_axis_row("kind"), PIECES * PIECE_SIZE);
    void *mappings[PIECES];

    for (size_t i = 0; i < PIECES; i++) {
        const struct ocl_box span = {{i * stride}, {PIECE_SIZE, 1, 1}, .way = ocl_way(i)};

        mappings[i] = ocl_use_mapping(buffer, &span, flags);
    }
    for (size_t i = 0; i < PIECES; i++)
        OCL_UNMAP(ocl_way(i), buffer, mappings[(2 * i + 1) % PIECES]);
    ocl_assert_memory(buffer);
}

static void buffer_map_several(void)
{
    ocl_require_kind(ocl_axis_row("kind"));
    for (size_t i = 0; i < OCL_COUNT(ocl_map_modes); i++)
        OCL_CHECK("adjacent.%s", ocl_map_modes[i].name)
            map_pieces(ocl_map_modes[i].flags, PIECE_SIZE);
    OCL_CHECK("overlapping")
        map_pieces(CL_MAP_READ, PIECE_SIZE / 2);
}

OCL_CASE(buffer_map_several, "Holds adjacent mappings, and overlapping ones for reading, at once.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_UTEST("{kind}");
    OCL_AXIS_OF(kind, ocl_svm_kinds, OCL_FINE_SVM + 1)
        OCL_UTEST("{kind}", .covers = kind->covers);
}

OCL_CLAUSE("Mapping Buffer Objects; Accessing Mapped Regions of a Memory Object")
