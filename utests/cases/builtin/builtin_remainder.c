/* The remainders of the specification's section "Math Functions". builtin_wide_remainder has the
 * wider vectors of doubles. */
#include "utests/lib/builtin.h"
#include "utests/lib/builtin_models.h"

#define NARROW_DOUBLES .types = 1 << OCL_DOUBLE, .widest = 4

static const struct ocl_builtin functions[] = {
    {"gentype fmod(gentype, gentype)", .binary = fmodl},
    {"gentype remainder(gentype, gentype)", .binary = remainderl},
    {OCL_REMQUO("private")},
    {OCL_REMQUO("local")},
    {OCL_REMQUO("global")},
    {"gentype fmod(gentype, gentype)", .binary = fmodl, NARROW_DOUBLES},
    {"gentype remainder(gentype, gentype)", .binary = remainderl, NARROW_DOUBLES},
    {OCL_REMQUO("private"), NARROW_DOUBLES},
    {OCL_REMQUO("local"), NARROW_DOUBLES},
    {OCL_REMQUO("global"), NARROW_DOUBLES},
};

OCL_BUILTIN_CASE(builtin_remainder, functions, 1 << OCL_FLOAT | 1 << OCL_HALF,
                 "fmod, remainder and remquo.")

OCL_CLAUSE("OpenCL C, Math Functions; Relative Error as ULPs; Edge Case Behavior")
