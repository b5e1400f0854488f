/* Functions that work across a sub-group or a work-group, each as a row with a host model. The
 * driver decides which work-items form a sub-group, so the model goes by what the kernel reports.
 */
#ifndef CLAFOUTIS_LIB_COLLECTIVE_H
#define CLAFOUTIS_LIB_COLLECTIVE_H

#include "group_shape.h"
#include "types.h"

/* Where a lane's result comes from. */
enum ocl_collective_model {
    /* The operation over the active lanes: all, those up to this one, or those before it. */
    OCL_REDUCE,
    OCL_INCLUSIVE_SCAN,
    OCL_EXCLUSIVE_SCAN,
    /* The value x of another lane, which the number n selects. */
    OCL_BROADCAST,
    OCL_BROADCAST_FIRST,
    OCL_SHUFFLE,
    OCL_SHUFFLE_XOR,
    OCL_SHUFFLE_UP,
    OCL_SHUFFLE_DOWN,
    OCL_SHUFFLE_UP_INTO_Y, /* past the sub-group's end these two go on in the values y */
    OCL_SHUFFLE_DOWN_INTO_Y,
    OCL_ROTATE,
    /* Votes. */
    OCL_ALL_EQUAL,
    OCL_ELECT,
    OCL_BALLOT,
    /* Of a uint4 that has a bit for each lane. */
    OCL_OWN_BIT,
    OCL_NTH_BIT,
    OCL_COUNT_BITS,
    OCL_LOWEST_BIT,
    OCL_HIGHEST_BIT,
    OCL_LANE_MASK,
};

enum ocl_collective_operation {
    OCL_NO_FOLD,
    OCL_FOLD_ADD,
    OCL_FOLD_MUL,
    OCL_FOLD_MIN,
    OCL_FOLD_MAX,
    OCL_FOLD_AND,
    OCL_FOLD_OR,
    OCL_FOLD_XOR,
    OCL_FOLD_ALL,
    OCL_FOLD_ANY,
    OCL_FOLD_PARITY,
};

/* Lanes, as seen from one of them. */
enum { OCL_LANES_BELOW = 1, OCL_LANE_ITSELF = 2, OCL_LANES_ABOVE = 4 };

struct ocl_collective {
    const char *name; /* of the check, and of the function after its family's prefix */
    /* Of the values x and y, the number n, and CLUSTER. Text that does not start with '(' is the
     * whole expression. */
    const char *arguments;
    enum ocl_collective_model model;
    enum ocl_collective_operation operation;
    int lanes;          /* that OCL_COUNT_BITS and OCL_LANE_MASK take */
    cl_uint dimensions; /* the most in which the result is defined; 0 for any */
};

/* Functions that one kernel calls. */
struct ocl_collective_family {
    const char *name, *prefix;
    const struct ocl_collective *functions;
    size_t count;
    const char *needs; /* an extension or a feature of OpenCL C 3.0 */
    int types;
    int default_types; /* the others are slow */
    int widths;        /* of vectors, as a sum of 1 << width; 0 for scalars */
    bool of_work_group;
    bool lanes_may_diverge;
    bool core_in_3_1;
    bool with_image;
};

/* The table of all families. */
extern const struct ocl_collective_family ocl_collective_families[];
extern const size_t ocl_collective_family_count;

enum ocl_collective_form {
    OCL_CONVERGED,
    /* In a branch that some lanes do not take, or whole sub-groups where lanes must not diverge. */
    OCL_DIVERGED,
    /* As a part of OpenCL C 3.1, whether or not the device lists the extension. */
    OCL_AS_CORE,
};

/* Makes a named check of each function, and another for its extreme inputs. */
void ocl_check_collectives(const struct ocl_collective_family *family, const struct ocl_type *type,
                           const struct ocl_shape *shape, enum ocl_collective_form form);
#define ocl_check_collectives(...) OCL_AT(ocl_check_collectives(__VA_ARGS__))

#endif
