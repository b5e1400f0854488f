#include "collective.h"

/* clang-format off */
#define FOLD(name, arguments, model, fold)                                                         \
    {name, arguments, model, .operation = OCL_FOLD_##fold}
#define REDUCE_AND_SCANS(name, operation)                                                          \
    FOLD("reduce_" name, "(x)", OCL_REDUCE, operation),                                            \
    FOLD("scan_inclusive_" name, "(x)", OCL_INCLUSIVE_SCAN, operation),                            \
    FOLD("scan_exclusive_" name, "(x)", OCL_EXCLUSIVE_SCAN, operation)
#define CLUSTERED(name, operation) FOLD("reduce_" name, "(x, CLUSTER)", OCL_REDUCE, operation)
#define BASIC_FOLDS(ROWS) ROWS("add", ADD), ROWS("min", MIN), ROWS("max", MAX)
#define ALL_FOLDS(ROWS)                                                                            \
    BASIC_FOLDS(ROWS), ROWS("mul", MUL), ROWS("and", AND), ROWS("or", OR), ROWS("xor", XOR),       \
    ROWS("logical_and", ALL), ROWS("logical_or", ANY), ROWS("logical_xor", PARITY)
#define ALL_AND_ANY FOLD("all", "(x)", OCL_REDUCE, ALL), FOLD("any", "(x)", OCL_REDUCE, ANY)
#define ROW(name, arguments, ...) {name, arguments, .model = __VA_ARGS__}
/* clang-format on */

static const struct ocl_collective work_group[] = {
    ALL_AND_ANY,
    ROW("broadcast", "(x, N_X)", OCL_BROADCAST, .dimensions = 1),
    ROW("broadcast_2d", "work_group_broadcast(x, N_X, N_Y)", OCL_BROADCAST, .dimensions = 2),
    ROW("broadcast_3d", "work_group_broadcast(x, N_X, N_Y, N_Z)", OCL_BROADCAST),
    BASIC_FOLDS(REDUCE_AND_SCANS),
};
static const struct ocl_collective basic[] = {
    ALL_AND_ANY,
    ROW("broadcast", "(x, n)", OCL_BROADCAST),
    BASIC_FOLDS(REDUCE_AND_SCANS),
};
static const struct ocl_collective broadcast[] = {ROW("broadcast", "(x, n)", OCL_BROADCAST)};
static const struct ocl_collective arithmetic[] = {ALL_FOLDS(REDUCE_AND_SCANS)};
static const struct ocl_collective clustered[] = {ALL_FOLDS(CLUSTERED)};
static const struct ocl_collective vote[] = {
    ALL_AND_ANY,
    ROW("all_equal", "(x)", OCL_ALL_EQUAL),
    ROW("elect", "sub_group_elect()", OCL_ELECT),
};
static const struct ocl_collective ballot[] = {ROW("ballot", "(x)", OCL_BALLOT)};
static const struct ocl_collective ballot_broadcast[] = {
    ROW("non_uniform_broadcast", "(x, n)", OCL_BROADCAST),
    ROW("broadcast_first", "(x)", OCL_BROADCAST_FIRST),
};
static const struct ocl_collective ballot_bits[] = {
    ROW("inverse_ballot", "sub_group_inverse_ballot(x)", OCL_OWN_BIT),
    ROW("bit_extract", "(x, n)", OCL_NTH_BIT),
    ROW("bit_count", "(x)", OCL_COUNT_BITS,
        .lanes = OCL_LANES_BELOW | OCL_LANE_ITSELF | OCL_LANES_ABOVE),
    ROW("inclusive_scan", "(x)", OCL_COUNT_BITS, .lanes = OCL_LANES_BELOW | OCL_LANE_ITSELF),
    ROW("exclusive_scan", "(x)", OCL_COUNT_BITS, .lanes = OCL_LANES_BELOW),
    ROW("find_lsb", "(x)", OCL_LOWEST_BIT),
    ROW("find_msb", "(x)", OCL_HIGHEST_BIT),
};
static const struct ocl_collective ballot_masks[] = {
    ROW("eq_mask", "()", OCL_LANE_MASK, .lanes = OCL_LANE_ITSELF),
    ROW("ge_mask", "()", OCL_LANE_MASK, .lanes = OCL_LANE_ITSELF | OCL_LANES_ABOVE),
    ROW("gt_mask", "()", OCL_LANE_MASK, .lanes = OCL_LANES_ABOVE),
    ROW("le_mask", "()", OCL_LANE_MASK, .lanes = OCL_LANE_ITSELF | OCL_LANES_BELOW),
    ROW("lt_mask", "()", OCL_LANE_MASK, .lanes = OCL_LANES_BELOW),
};
static const struct ocl_collective shuffle[] = {
    ROW("shuffle", "(x, n)", OCL_SHUFFLE),
    ROW("shuffle_xor", "(x, n)", OCL_SHUFFLE_XOR),
};
static const struct ocl_collective relative[] = {
    ROW("shuffle_up", "(x, n)", OCL_SHUFFLE_UP),
    ROW("shuffle_down", "(x, n)", OCL_SHUFFLE_DOWN),
};
static const struct ocl_collective rotate[] = {
    ROW("rotate", "(x, (int)n)", OCL_ROTATE),
    ROW("clustered_rotate", "(x, (int)n, CLUSTER)", OCL_ROTATE),
};
static const struct ocl_collective intel_relative[] = {
    ROW("shuffle_up", "(y, x, n)", OCL_SHUFFLE_UP_INTO_Y),
    ROW("shuffle_down", "(x, y, n)", OCL_SHUFFLE_DOWN_INTO_Y),
};

#define EXCHANGE(name, memory, barrier) ROW(name, "EXCHANGE(" #memory ", " barrier ")", OCL_SHUFFLE)
#define BARRIERS(team)                                                                             \
    EXCHANGE("local", LOCAL, team "_barrier(CLK_LOCAL_MEM_FENCE)"),                                \
        EXCHANGE("global", GLOBAL, team "_barrier(CLK_GLOBAL_MEM_FENCE)"),                         \
        EXCHANGE("both", BOTH, team "_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)")
#define SCOPED(team, memory, scope)                                                                \
    EXCHANGE(scope, memory, team "_barrier(CLK_" #memory "_MEM_FENCE, memory_scope_" scope ")")

static const struct ocl_collective work_group_barriers[] = {
    BARRIERS("work_group"),
    SCOPED("work_group", LOCAL, "work_group"),
};
static const struct ocl_collective device_barrier[] = {SCOPED("work_group", GLOBAL, "device")};
static const struct ocl_collective svm_barrier[] = {
    SCOPED("work_group", GLOBAL, "all_svm_devices"),
};
static const struct ocl_collective image_barrier[] = {SCOPED("work_group", IMAGE, "work_group")};
static const struct ocl_collective sub_group_barriers[] = {BARRIERS("sub_group")};
static const struct ocl_collective scoped_sub_group_barriers[] = {
    SCOPED("sub_group", LOCAL, "sub_group"),
    SCOPED("sub_group", GLOBAL, "work_group"),
};
static const struct ocl_collective sub_group_image_barrier[] = {
    EXCHANGE("image", IMAGE, "sub_group_barrier(CLK_IMAGE_MEM_FENCE)"),
};

#define TYPE(name) (1 << OCL_##name)
enum {
    INT = TYPE(INT),
    CHARS = TYPE(CHAR) | TYPE(UCHAR),
    SHORTS = TYPE(SHORT) | TYPE(USHORT),
    BASIC_TYPES = OCL_ALL_TYPES & ~(CHARS | SHORTS),
    EVEN_WIDTHS = 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16,
    ALL_WIDTHS = EVEN_WIDTHS | 1 << 3,
};

#define ROWS(prefix, table) prefix, table, OCL_COUNT(table)
#define WORK_GROUP(table) ROWS("work_group_", table), .of_work_group = true
#define TOGETHER(table) ROWS("sub_group_", table)
#define APART(prefix, table) ROWS(prefix, table), .lanes_may_diverge = true
#define KHR(name) .needs = "cl_khr_subgroup_" name
#define INTEL(suffix) .needs = "cl_intel_subgroups" suffix
#define FEATURE(name) .needs = "__opencl_c_" name

const struct ocl_collective_family ocl_collective_families[] = {
    {"collective", WORK_GROUP(work_group), FEATURE("work_group_collective_functions"), BASIC_TYPES,
     INT | TYPE(FLOAT)},
    {"barrier", WORK_GROUP(work_group_barriers), .types = INT, INT},
    {"device_barrier", WORK_GROUP(device_barrier), FEATURE("atomic_scope_device"), INT, INT},
    {"svm_barrier", WORK_GROUP(svm_barrier), FEATURE("atomic_scope_all_devices"), INT, INT},
    {"image_barrier", WORK_GROUP(image_barrier), FEATURE("read_write_images"), INT, INT,
     .with_image = true},

    {"barrier", TOGETHER(sub_group_barriers), .types = INT, INT},
    {"scoped_barrier", TOGETHER(scoped_sub_group_barriers), FEATURE("subgroups"), .types = INT},
    {"image_barrier", TOGETHER(sub_group_image_barrier), FEATURE("read_write_images"), INT, 0,
     .with_image = true},
    {"basic", TOGETHER(basic), .types = BASIC_TYPES, INT | TYPE(FLOAT)},
    {"extended", TOGETHER(basic), KHR("extended_types"), CHARS | SHORTS, TYPE(CHAR),
     .core_in_3_1 = true},
    {"extended_vector", TOGETHER(broadcast), KHR("extended_types"), OCL_ALL_TYPES, TYPE(SHORT),
     ALL_WIDTHS, .core_in_3_1 = true},
    {"shuffle", APART("sub_group_", shuffle), KHR("shuffle"), OCL_ALL_TYPES, INT | TYPE(DOUBLE),
     .core_in_3_1 = true},
    {"relative", APART("sub_group_", relative), KHR("shuffle_relative"), OCL_ALL_TYPES, INT,
     .core_in_3_1 = true},
    {"rotate", APART("sub_group_", rotate), KHR("rotate"), OCL_ALL_TYPES, INT, .core_in_3_1 = true},
    {"vote", APART("sub_group_non_uniform_", vote), KHR("non_uniform_vote"), OCL_ALL_TYPES,
     INT | TYPE(FLOAT)},
    {"arithmetic", APART("sub_group_non_uniform_", arithmetic), KHR("non_uniform_arithmetic"),
     OCL_ALL_TYPES, INT | TYPE(HALF)},
    {"clustered", APART("sub_group_clustered_", clustered), KHR("clustered_reduce"), OCL_ALL_TYPES,
     INT},
    {"ballot", APART("sub_group_", ballot), KHR("ballot"), INT, INT},
    {"ballot_bits", APART("sub_group_ballot_", ballot_bits), KHR("ballot"), INT, INT},
    {"ballot_masks", APART("get_sub_group_", ballot_masks), KHR("ballot"), INT, INT},
    {"ballot_broadcast", APART("sub_group_", ballot_broadcast), KHR("ballot"), OCL_ALL_TYPES, INT},
    {"ballot_vector", APART("sub_group_non_uniform_", broadcast), KHR("ballot"), OCL_ALL_TYPES, 0,
     ALL_WIDTHS},

#define INTEL_SHUFFLES(name, suffix, ...)                                                          \
    {"intel_shuffle" name, APART("intel_sub_group_", shuffle), INTEL(suffix), __VA_ARGS__},        \
    {                                                                                              \
        "intel_relative" name, APART("intel_sub_group_", intel_relative), INTEL(suffix),           \
            __VA_ARGS__                                                                            \
    }
    INTEL_SHUFFLES("", "", .types = BASIC_TYPES, INT),
    INTEL_SHUFFLES("", "_char", .types = CHARS),
    INTEL_SHUFFLES("", "_short", .types = SHORTS),
    INTEL_SHUFFLES("_vector", "", .types = OCL_32_BIT_INTEGERS | TYPE(FLOAT), 0, ALL_WIDTHS),
    INTEL_SHUFFLES("_vector", "_char", .types = CHARS, 0, EVEN_WIDTHS),
    INTEL_SHUFFLES("_vector", "_short", .types = SHORTS, 0, ALL_WIDTHS),
    {"intel_basic", ROWS("intel_sub_group_", basic), INTEL("_char"), .types = CHARS},
    {"intel_basic", ROWS("intel_sub_group_", basic), INTEL("_short"), .types = SHORTS},
};
const size_t ocl_collective_family_count = OCL_COUNT(ocl_collective_families);
