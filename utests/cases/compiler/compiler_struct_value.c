#include "twin.h"

#include "../../../kernels/compiler_struct_value.cl"

static const struct twin twins[] = {
    {TWIN(passed_and_returned), {16}},
    {TWIN(swapped_in_array), {16}},
    {TWIN(through_local_memory), {16}},
    {TWIN(replaced_by_own_members), {16}},
    {TWIN(union_members), {16}},
    {TWIN(packed_members), {16}},
    {TWIN(passed_and_returned), {16}, .unoptimized = true},
};

static void compiler_struct_value(void)
{
    twin_check("compiler_struct_value.cl");
}

OCL_CASE(compiler_struct_value, "Structs and unions that are copied, passed and returned.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
