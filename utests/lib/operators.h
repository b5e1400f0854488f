/* Applies a table of operators to every vector width of one type, in one kernel. */
#ifndef CLAFOUTIS_LIB_OPERATORS_H
#define CLAFOUTIS_LIB_OPERATORS_H

#include "utests/lib/types.h"

/* A variant checks one family. `text` may use the vectors a, b and c, a spare vector t, and T, the
 * element type. A scalar of the family "truth" is 1 for true, and a vector's lane is -1. */
struct ocl_operator {
    const char *family, *name, *text;
};

/* Each class of lane has checks of its own. A lane belongs to the last class that describes it. */
enum ocl_lane_class {
    OCL_ORDINARY_LANE,
    OCL_EDGE_LANE,
    OCL_NEGATIVE_ZERO_LANE,
    OCL_INFINITE_LANE,
    OCL_NAN_LANE,
    OCL_OPEN_LANE, /* OpenCL allows any result, so there is no check */
};

/* One lane's a, b and c. */
struct ocl_operands {
    const struct ocl_type *type;
    ocl_real a, b, c;
    bool edge; /* and not random */
};

struct ocl_operator_table {
    const struct ocl_operator *operators; /* the rows of a family stand together */
    size_t count;
    /* The operands at an index below 512. */
    struct ocl_operands (*choose)(const struct ocl_type *type, size_t index);
    /* Replaces the device's `result` with the right bits, unless it is one of several right ones.
     * Bits beyond the type's size are ignored. */
    enum ocl_lane_class (*model)(size_t row, struct ocl_operands operands, bool vector,
                                 uint64_t *result);
};

/* Declares the variants TYPE-FAMILY for a set of types. Their checks are OPERATOR-WIDTH-CLASS. */
void ocl_declare_operators(const struct ocl_operator_table *table, int types);
void ocl_check_operators(const struct ocl_operator_table *table);
#define ocl_check_operators(...) OCL_AT(ocl_check_operators(__VA_ARGS__))

#endif
