/* A recorded command keeps what it was given at the recording, whatever happens to that later. */
#include "utests/lib/launch_report.h"
#include "utests/lib/pointers.h"
#include "utests/lib/samples.h"
#include "utests/lib/tracked_command.h"

enum { NOTHING, SCALAR, VECTOR, BUFFER, SVM, SIZES };
static const char *const changes[] = {"nothing", "scalar", "vector", "buffer", "svm", "sizes"};
static const char *const moments[] = {"before_finalize", "after_finalize"};

static void change(struct ocl_reported_launch *given)
{
    switch (ocl_axis_value("changed")) {
    case SCALAR:
        OCL_ARG(OCL_SCALAR_ARG, (cl_uint){22});
        break;
    case VECTOR:
        OCL_SET_ARG(OCL_VECTOR_ARG, sizeof(cl_uint4), ocl_random_bytes(sizeof(cl_uint4)));
        break;
    case BUFFER:
    case SVM:
        ocl_set_memory_argument(OCL_POINTED_ARG,
                                ocl_track_buffer(given->pointed->kind, sizeof(cl_uint)), 0);
        break;
    case SIZES:
        given->offset[0] = given->local[0] = 1;
        given->global[0] /= 2;
    }
}

static void command_buffer_arguments(void)
{
    const bool is_late = ocl_axis_value("moment");
    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, 0);
    struct ocl_reported_launch given = ocl_new_reported_launch(
        ocl_axis_value("dimensions"),
        ocl_axis_value("changed") == SVM ? ocl_svm_kinds : ocl_buffer_kinds);

    given.scalar = 11;
    OCL_ARG(OCL_SCALAR_ARG, given.scalar);
    const struct ocl_reported_launch expected = given;
    OCL_CALL(ocl_record_reported, &given, OCL_INTO(recorded));
    if (!is_late)
        change(&given);
    ocl_finalize(recorded);
    if (is_late)
        change(&given);
    OCL_CHECK("reports")
        for (int i = 0; i < 2; i++) {
            ocl_replay_and_wait(recorded);
            ocl_assert_reports(&expected);
        }
}

static void fill_pattern(void)
{
    const struct ocl_memory_kind *kind = ocl_axis_row("kind");

    ocl_require_command_buffers(kind->fill ? OCL_WITH_SVM_COMMANDS : 0);

    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, 0);
    const struct ocl_memory *memory = ocl_track_buffer(kind, 64);
    uint8_t *pattern = ocl_random_bytes(16);
    const struct ocl_command fill = ocl_fill_command(memory, 16, 16, pattern, 16);

    OCL_CALL(ocl_record, &fill, OCL_INTO(recorded));
    memcpy(memory->expected.start + 16, pattern, 16);
    memset(pattern, OCL_POISON, 16);
    ocl_replay_and_wait(ocl_finalize(recorded));
    ocl_assert_memory(memory);
}

/* The kernel copies the first pixel. Its arguments then get other images and another sampler. */
static void images_and_sampler(void)
{
    const size_t one = 1;
    const struct ocl_memory *images[4];
    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, 0);

    for (size_t i = 0; i < OCL_COUNT(images); i++)
        images[i] = OCL_TRACK(ocl_image_types[OCL_IMAGE_2D].plain, CL_MEM_READ_WRITE,
                              ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT8), .size = {3, 2});
    ocl_sample_kernel("pictures");
    for (size_t i = 0; i < OCL_COUNT(images); i += 2) {
        cl_sampler sampler;

        OCL_CALL2(clCreateSampler, sampler, ctx, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
        OCL_ARGS(images[i]->object, images[i + 1]->object, sampler);
        if (i == 0)
            OCL_CALL(OCL_EXT(clCommandNDRangeKernelKHR), recorded, NULL, NULL, kernel, 1, NULL,
                     &one, &one, 0, NULL, NULL, NULL);
    }
    memcpy(images[1]->expected.start, images[0]->expected.start, sizeof(cl_uchar4));
    OCL_CHECK("pixels") {
        ocl_replay_and_wait(ocl_finalize(recorded));
        for (size_t i = 0; i < OCL_COUNT(images); i++)
            ocl_assert_memory(images[i]);
    }
}

OCL_CASE(command_buffer_arguments, "Changes arguments, sizes and patterns after their recording.")
{
    OCL_AXIS_NAMES(changed, changes)
        OCL_AXIS_NAMES(moment, moments)
            OCL_AXIS_NUMBERS(dimensions, 1, 2, 3)
                if (changed == NOTHING && moment)
                    OCL_UTEST("unchanged_{dimensions}d");
                else if (changed != NOTHING && dimensions == 1)
                    OCL_UTEST("{changed}_{moment}");
    /* Slow, because PoCL 3.1 hangs in recording a launch with a sampler. */
    OCL_UTEST("images_and_sampler", .run = images_and_sampler, .slow = true);
    OCL_AXIS_OF(kind, ocl_buffer_kinds, 1)
        OCL_UTEST("buffer_pattern", .run = fill_pattern);
    OCL_AXIS_OF(kind, ocl_svm_kinds, 1)
        OCL_UTEST("svm_pattern", .run = fill_pattern);
}

OCL_CLAUSE("Recording Commands to a Command-Buffer")
OCL_COVERS("cl_khr_command_buffer")
