/* The specification's section "Reinterpreting Types Using as_type() and as_typen()". Between
 * vectors of different lengths the result is left to the implementation, 4 to 3 elements aside. */
#include "utests/lib/builtin.h"

OCL_FORMULA(model_reinterpret, ocl_from_bits(call->result, ocl_to_bits(call->type, x)))
OCL_FORMULA(model_first_three, call->lane < 3 ? model_reinterpret(call) : ocl_allow_anything(call))

static void builtin_as_type(void)
{
    const struct ocl_type *from = ocl_axis_row("from");
    struct ocl_builtin rows[2 * OCL_TYPE_COUNT];
    struct ocl_builtin_table table = {rows, 0, .types = OCL_ALL_TYPES};

    ocl_require_type(from);
    OCL_FOR_EACH_TYPE(to, table.types) {
        if (to->size != from->size)
            continue;
        const char *name = ocl_format("as_%s", to->name);
        rows[table.count++] =
            (struct ocl_builtin){ocl_format("%sn %s#(gentype)", to->name, name), .name = name,
                                 .model = model_reinterpret, .never_flushes = true};
        rows[table.count++] = (struct ocl_builtin){ocl_format("%sn %s3(gentype)", to->name, name),
                                                   .name = ocl_format("%s3", name),
                                                   .expression = ocl_format("%s3(x).xyzz", name),
                                                   .model = model_first_three,
                                                   .narrowest = 4,
                                                   .widest = 4,
                                                   .never_flushes = true};
    }
    for (size_t i = 0; i < table.count; i++)
        OCL_CHECK("%s", rows[i].name) {
            ocl_builtin_check(&table, i, from);
        }
}

OCL_CASE(builtin_as_type, "as_type from one type to each other of its size.")
{
    OCL_AXIS(from, ocl_types)
        OCL_UTEST("{from}", .params = OCL_BUILTIN_PARAMS, .covers = from->covers);
}

OCL_CLAUSE("OpenCL C, Reinterpreting Data as Another Type")
