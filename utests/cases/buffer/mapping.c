#include "mapping.h"

#include "submission.h"

const struct map_mode map_modes[MAP_MODES] = {
    {"read", CL_MAP_READ},
    {"write", CL_MAP_WRITE},
    {"read_write", CL_MAP_READ | CL_MAP_WRITE},
    {"invalidate", CL_MAP_WRITE_INVALIDATE_REGION},
};

static void assert_mapping(struct pitched mapped, struct pitched expected, const size_t region[3])
{
    for (size_t z = 0; z < region[2]; z++)
        for (size_t y = 0; y < region[1]; y++) {
            const size_t row[3] = {0, y, z};
            const uint8_t *mapped_row = pitched_from(mapped, row).start;

            OCL_ASSERT_BYTES(mapped_row, pitched_from(expected, row).start, region[0]);
        }
}

void use_mapping(cl_map_flags flags, struct pitched mapped, struct pitched expected,
                 const size_t region[3], void *fresh)
{
    /* CL_MAP_WRITE alone also promises the latest bits. */
    if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
        assert_mapping(mapped, expected, region);
    if (flags != CL_MAP_READ) {
        pitched_copy(mapped, pitched_memory(fresh, 0, 0, region), region);
        pitched_copy(expected, pitched_memory(fresh, 0, 0, region), region);
    }
}

void unmap_in_turn(cl_mem object, void *mapped, size_t turn)
{
    const struct submission submission = submission_for(turn);

    OCL_CALL(clEnqueueUnmapMemObject, queue, object, mapped, SUBMISSION_EVENTS(submission));
    await_submission(submission);
}
