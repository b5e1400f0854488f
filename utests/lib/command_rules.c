#include "utests/lib/command_rules.h"

#include "utests/lib/samples.h"

#define READS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)
#define WRITES (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)

const struct ocl_use ocl_buffer_uses[] = {
    {"read", CL_COMMAND_READ_BUFFER, .barred_by = READS},
    {"write", CL_COMMAND_WRITE_BUFFER, .as_target = true, WRITES},
    {"copy_from", CL_COMMAND_COPY_BUFFER, .as_target = false},
    {"copy_to", CL_COMMAND_COPY_BUFFER, .as_target = true},
    {"fill", CL_COMMAND_FILL_BUFFER, .as_target = true},
    {"map_read", CL_COMMAND_MAP_BUFFER, .barred_by = READS, CL_MAP_READ},
    {"map_write", CL_COMMAND_MAP_BUFFER, .barred_by = WRITES, CL_MAP_WRITE},
    {"read_rect", CL_COMMAND_READ_BUFFER_RECT, .barred_by = READS},
    {"write_rect", CL_COMMAND_WRITE_BUFFER_RECT, .as_target = true, WRITES},
    {"copy_rect_from", CL_COMMAND_COPY_BUFFER_RECT, .as_target = false},
    {"copy_rect_to", CL_COMMAND_COPY_BUFFER_RECT, .as_target = true},
};

const struct ocl_use ocl_image_uses[] = {
    {"read", CL_COMMAND_READ_IMAGE, .barred_by = READS},
    {"write", CL_COMMAND_WRITE_IMAGE, .as_target = true, WRITES},
    {"fill", CL_COMMAND_FILL_IMAGE, .as_target = true},
    {"copy_from", CL_COMMAND_COPY_IMAGE, .as_target = false},
    {"copy_to", CL_COMMAND_COPY_IMAGE, .as_target = true},
    {"to_buffer", CL_COMMAND_COPY_IMAGE_TO_BUFFER, .as_target = false},
    {"from_buffer", CL_COMMAND_COPY_BUFFER_TO_IMAGE, .as_target = true},
    {"map", CL_COMMAND_MAP_IMAGE, .barred_by = READS | CL_MEM_HOST_READ_ONLY,
     CL_MAP_READ | CL_MAP_WRITE},
};

const struct ocl_image_family ocl_image_families[] = {
    {"", 1 << OCL_IMAGE_1D | 1 << OCL_IMAGE_2D | 1 << OCL_IMAGE_3D},
    {"_array", 1 << OCL_IMAGE_1D_ARRAY | 1 << OCL_IMAGE_2D_ARRAY},
    {"_1d_buffer", 1 << OCL_IMAGE_1D_BUFFER},
};

void(ocl_for_each_small_image)(const struct ocl_image_family *family, cl_mem_flags flags,
                               bool roomy, void (*check)(const struct ocl_memory *image))
{
    for (int type = 0; type < OCL_IMAGE_TYPES; type++) {
        const int kind = roomy && type != OCL_IMAGE_1D_BUFFER ? OCL_IMAGE_TYPES + type : type;
        const struct ocl_memory wanted = {&ocl_image_kinds[kind], flags,
                                          ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT8),
                                          .size = {8, 4, 3}};
        /* A device may lack only 3D images; the family's other types still run on it. */
        if (family->types & 1 << type && !(type == OCL_IMAGE_3D && ocl_why_unsupported(&wanted)))
            check(ocl_track(wanted));
    }
}

struct ocl_command *(ocl_command_on)(const struct ocl_use *use, const struct ocl_memory *memory,
                                     int axis, size_t first, size_t count)
{
    struct ocl_command *command = ocl_sample_command(use->type);
    struct ocl_side *side = use->as_target ? &command->to : &command->from;
    if (use->type == CL_COMMAND_COPY_IMAGE)
        command->from.object = command->to.object =
            ocl_track_image(memory->kind, 0, memory->format, memory->size)->object;
    side->object = memory->object;
    side->origin[axis] = first;
    command->region[0] = command->region[1] = command->pattern_size = 1;
    command->region[axis] = count;
    command->map_flags = use->map_flags;
    command->blocking = CL_TRUE;
    return command;
}
