/* The block reads and writes of cl_intel_subgroups and the extensions that add to it. */
#include "utests/lib/group_shape.h"
#include "utests/lib/types.h"

enum { GROUP_SIZE = 64, ITEMS = 2 * GROUP_SIZE, ROWS = 16, MARGIN = 16 };
static const struct ocl_shape shape = {"", 2, {32, 2, 1}, .global = {64, 2, 1}};

static const struct element {
    const char *name, *suffix, *extension;
    enum ocl_type_id type;
} elements[] = {
    {"uint", "", "cl_intel_subgroups", OCL_UINT},
    {"uchar", "_uc", "cl_intel_subgroups_char", OCL_UCHAR},
    {"ushort", "_us", "cl_intel_subgroups_short", OCL_USHORT},
    {"ulong", "_ul", "cl_intel_subgroups_long", OCL_ULONG},
    {"uint_suffixed", "_ui", "cl_intel_subgroups_short", OCL_UINT},
};
enum { GLOBAL, IMAGE, LOCAL };
static const char *const memories[] = {"global", "image", "local"};
static const char *const directions[] = {"read", "write"};

struct layout {
    size_t element_size, lanes;
    size_t skew;  /* bytes before the first block, to try the least alignment that is allowed */
    size_t pitch; /* of an image; 0 for a buffer */
};

static cl_uint widest(const struct element *element)
{
    if (element->type == OCL_USHORT)
        return ocl_extension_version(element->extension) >= CL_MAKE_VERSION(1, 1, 0) ? 16 : 8;
    return element->type == OCL_UCHAR ? 16 : 8;
}

static size_t byte_of(const struct layout *layout, size_t item, size_t element)
{
    const size_t lane = item % layout->lanes;

    if (layout->pitch)
        return layout->skew + (1 + element) * layout->pitch + item * layout->element_size;
    return layout->skew +
           ((item - lane) * ROWS + element * layout->lanes + lane) * layout->element_size;
}

static void check_width(const struct layout *layout, cl_uint width, bool writing)
{
    const size_t size = layout->element_size, own_bytes = ITEMS * ROWS * size;
    const size_t block_bytes = layout->pitch ? (ROWS + 2) * layout->pitch : own_bytes + MARGIN;
    char *own = ocl_random_bytes(own_bytes), *blocks = ocl_random_bytes(block_bytes);

    buf[0] = ocl_input_buffer(own, own_bytes);
    buf[1] = layout->pitch
                 ? ocl_image_2d(CL_MEM_READ_WRITE, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
                                layout->pitch / 4, ROWS + 2, blocks)
                 : ocl_input_buffer(blocks, block_bytes);
    OCL_ARGS(buf[0], width, buf[1]);
    ocl_launch_shape(&shape);

    for (size_t item = 0; item < ITEMS; item++)
        for (size_t i = 0; i < width; i++) {
            char *in_own = own + (item * ROWS + i) * size;
            char *in_block = blocks + byte_of(layout, item, i);
            memcpy(writing ? in_block : in_own, writing ? in_own : in_block, size);
        }
    OCL_ASSERT_BYTES(ocl_read(buf[0]), own, own_bytes);
    OCL_ASSERT_BYTES(ocl_read(buf[1]), blocks, block_bytes);
}

static void subgroup_block(void)
{
    static const char *const macros[] = {"IN_GLOBAL", "IN_IMAGE", "IN_LOCAL"};
    const struct element *element = ocl_axis_row("element");
    const struct ocl_type *type = &ocl_types[element->type];
    const long memory = ocl_axis_value("memory");
    const bool writing = ocl_axis_value("direction");
    struct layout layout = {.element_size = type->size};

    ocl_require_extension(element->extension);
    if (memory == LOCAL) {
        ocl_require_extension("cl_intel_subgroup_local_block_io");
        ocl_require_local_memory(type->size * GROUP_SIZE * ROWS);
    } else if (memory == IMAGE) {
        ocl_require_images();
        layout.skew = 4;
        layout.pitch = ITEMS * type->size + MARGIN;
    } else {
        layout.skew = writing || type->size == 8 ? 16 : 4;
    }
    ocl_build_for_type("subgroup_block.cl", type,
                       ocl_format("%s -DSUFFIX=%s -DSKEW=%zu -DWIDEST=%u -DGROUP_SIZE=%d -D%s -D%s",
                                  ocl_require_sub_groups(0), element->suffix, layout.skew,
                                  widest(element), GROUP_SIZE, macros[memory],
                                  writing ? "WRITING" : "READING"));
    ocl_kernel("subgroup_block");
    ocl_require_groups_of(&shape);
    layout.lanes = ocl_sub_group_number(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, &shape);
    OCL_ASSERT(layout.lanes > 0);
    /* Partial sub-groups are undefined here, and so is a block that starts inside a pixel. */
    if (GROUP_SIZE % layout.lanes || (memory == IMAGE && layout.lanes * type->size % 4))
        ocl_skip_for_machine("sub-groups of %zu do not fit the blocks", layout.lanes);

    for (cl_uint width = 1; width <= widest(element); width *= 2)
        OCL_CHECK("width%u", width)
            check_width(&layout, width, writing);
}

OCL_CASE(subgroup_block, "Intel's block reads and writes, in buffers, images and local memory.")
{
    OCL_AXIS_NAMES(direction, directions)
        OCL_AXIS(element, elements)
            OCL_AXIS_NAMES(memory, memories)
                OCL_UTEST(NULL, .slow = element != elements && (memory != GLOBAL || direction),
                          .covers = memory == LOCAL ? "cl_intel_subgroup_local_block_io"
                                                    : element->extension);
}

OCL_CLAUSE("cl_intel_subgroups, Sub-group Read and Write Functions")
