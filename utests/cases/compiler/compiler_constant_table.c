#include "twin.h"

#include "../../../kernels/compiler_constant_table.cl"

static const struct twin twins[] = {
    {TWIN(every_width), {16}}, {TWIN(mostly_zeros), {16}},      {TWIN(structs), {16}},
    {TWIN(strings), {16}},     {TWIN(pointer_to_either), {16}},
};

static void compiler_constant_table(void)
{
    twin_check("compiler_constant_table.cl");
}

OCL_CASE(compiler_constant_table, "Constant memory that the program initializes.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
