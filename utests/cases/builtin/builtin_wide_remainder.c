/* PoCL before 7 spins in these for many minutes, which a default run should not wait for. */
#include "utests/lib/builtin.h"
#include "utests/lib/builtin_models.h"

static const struct ocl_builtin functions[] = {
    {"gentype fmod(gentype, gentype)", .binary = fmodl, .narrowest = 8},
    {"gentype remainder(gentype, gentype)", .binary = remainderl, .narrowest = 8},
    {OCL_REMQUO("private"), .narrowest = 8},
    {OCL_REMQUO("local"), .narrowest = 8},
    {OCL_REMQUO("global"), .narrowest = 8},
};

static void make_moderate(struct ocl_builtin_call *call)
{
    call->x = isnormal(call->x) ? 64 * frexpl(call->x, &(int){0}) : 1;
    call->y = isnormal(call->y) ? frexpl(call->y, &(int){0}) : 1;
}

/* Moderate operands have a launch of their own, which a hang for others does not hide. */
static void builtin_wide_remainder(void)
{
    struct ocl_builtin row = functions[ocl_axis_value("row")];
    const struct ocl_builtin_table alone = {&row, 1, .types = 1 << OCL_DOUBLE};

    for (int moderate = 1; moderate >= 0; moderate--) {
        row.steer = moderate ? make_moderate : NULL;
        OCL_CHECK("%s", moderate ? "moderate" : "any") {
            ocl_builtin_check(&alone, 0, &ocl_types[OCL_DOUBLE]);
        }
    }
}

OCL_CASE(builtin_wide_remainder, "fmod, remainder and remquo of double8 and double16.")
{
    static const struct ocl_builtin_table table = {functions, OCL_COUNT(functions),
                                                   .types = 1 << OCL_DOUBLE};
    ocl_builtin_declare(&table, true);
}

OCL_CLAUSE("OpenCL C, Math Functions; Relative Error as ULPs; Edge Case Behavior")
