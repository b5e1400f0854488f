#include "function.h"
#include "accuracy.h"
#include "inputs.h"
#include "source.h"

/* Some drivers pay for each program; others compile all of one for the sake of a single kernel. */
enum { KERNELS_PER_PROGRAM = 10 };

enum axis { ROW, ROW_COUNT, TYPE };

/* One output of a launch, being checked. */
struct review {
    struct builtin_rules rules;
    const struct builtin_inputs *inputs;
    const void *output;
    bool reduces;          /* a vector gives one result */
    bool *scalar_is_right; /* for each input */
    struct ocl_tally tally;
    size_t total;
};

static bool device_has_types(const struct builtin_signature *signature)
{
    return !signature->result.type || builtin_device_has(signature->result.type);
}

static void build_neighbours(const struct builtin_function *functions, size_t count, size_t index,
                             const struct builtin_type *type)
{
    const size_t first = index - index % KERNELS_PER_PROGRAM;
    struct ocl_text source = {0};

    ocl_append(&source, "%s", builtin_preamble());
    for (size_t i = first; i < ocl_min(first + KERNELS_PER_PROGRAM, count); i++) {
        if (!builtin_applies(&functions[i], type))
            continue;
        const struct builtin_signature signature = builtin_parse(&functions[i], type);
        if (device_has_types(&signature))
            builtin_append_kernel(&source, &signature);
    }
    ocl_build(source.chars, NULL);
}

static cl_mem operand_buffer(const struct builtin_type *type, const real *values, size_t count)
{
    void *encoded = ocl_alloc(count * type->size);

    for (size_t i = 0; i < count; i++)
        builtin_put(type, encoded, i, builtin_to_bits(type, values[i]));
    return ocl_input_buffer(encoded, count * type->size);
}

/* Leaves the outputs in buf[], after the operands. */
static void launch(const struct builtin_signature *signature, const struct builtin_inputs *inputs)
{
    const cl_uint count = inputs->count;
    const size_t elements = builtin_output_start(count, BUILTIN_WIDTH_COUNT);
    size_t group_limit;
    int buffers = 0;

    ocl_require_memory(8.0 * elements, 8.0 * (2 * elements + BUILTIN_MAX_OPERANDS * inputs->count));
    for (int i = 0; i < signature->arity; i++)
        buf[buffers++] = operand_buffer(signature->operands[i].type, inputs->operands[i], count);
    if (signature->result.type)
        buf[buffers++] = ocl_output_buffer(elements * signature->result.type->size);
    if (signature->stored.type)
        buf[buffers++] = ocl_output_buffer(elements * signature->stored.type->size);

    ocl_kernel(builtin_kernel_name(signature));
    for (int i = 0; i < buffers; i++)
        OCL_ARG(i, buf[i]);
    OCL_ARG(buffers, count);
    OCL_CALL(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
             sizeof group_limit, &group_limit, NULL);
    locals[0] = group_limit < BUILTIN_GROUP_SIZE ? 1 : BUILTIN_GROUP_SIZE;
    globals[0] = count;
    OCL_NDRANGE(1);
}

static struct builtin_call call_at(const struct review *review, size_t first, int width, int lane)
{
    const struct builtin_parameter *operands = review->rules.signature->operands;
    real *const *values = review->inputs->operands;

    return (struct builtin_call){
        .x = values[0][first + (operands[0].is_scalar ? 0 : lane)],
        .y = values[1][first + (operands[1].is_scalar ? 0 : lane)],
        .z = values[2][first + (operands[2].is_scalar ? 0 : lane)],
        .width = width,
        .lane = lane,
        .xs = values[0] + first,
        .ys = values[1] + first,
    };
}

static void review_element(struct review *review, size_t first, int width, int lane, size_t slot)
{
    const struct builtin_type *type = review->rules.result;
    const uint64_t bits = builtin_get(type, review->output, slot);
    const size_t input = first + lane;

    review->total++;
    /* Most lanes repeat the scalar's result, which spares the model. */
    if (review->scalar_is_right[input] && bits == builtin_get(type, review->output, input))
        return;

    const struct builtin_call call = call_at(review, first, width, lane);
    const real actual = builtin_from_bits(type, bits);
    if (!builtin_accepts(&review->rules, &call, actual))
        ocl_tally_wrong(&review->tally, "%s",
                        review->tally.wrong ? "" : builtin_describe(&review->rules, &call, actual));
    else if (width == 1 && !review->rules.signature->function->by_vector)
        review->scalar_is_right[input] = true;
}

static void review_width(struct review *review, int width_index)
{
    const int width = builtin_widths[width_index];
    const size_t count = review->inputs->count;
    size_t slot = builtin_output_start(count, width_index);

    for (size_t first = 0; first < count; first += width) {
        for (int lane = 0; lane < (review->reduces ? 1 : width); lane++)
            review_element(review, first, width, lane, slot + lane);
        slot += review->reduces ? 1 : builtin_padded(width);
    }
}

static void review_output(const struct builtin_signature *signature,
                          const struct builtin_inputs *inputs,
                          const struct builtin_parameter *output, builtin_model *model,
                          cl_mem buffer)
{
    struct review review = {
        .rules = builtin_rules_for(signature, output->type, model),
        .inputs = inputs,
        .output = ocl_read(buffer),
        .reduces = output->is_scalar,
        .scalar_is_right = ocl_alloc_zeroed(inputs->count * sizeof(bool)),
    };
    struct ocl_text wrong_widths = {0};

    for (int i = 0; i < BUILTIN_WIDTH_COUNT; i++) {
        const size_t wrong_before = review.tally.wrong;
        if (builtin_has_width(signature, builtin_widths[i]))
            review_width(&review, i);
        if (review.tally.wrong > wrong_before)
            ocl_append(&wrong_widths, " %d", builtin_widths[i]);
    }
    if (review.tally.wrong)
        ocl_trying("%s, wrong at widths%s", signature->function->prototype, wrong_widths.chars);
    OCL_ASSERT_TALLY(&review.tally, review.total);
}

void builtin_check(const struct builtin_function *functions, size_t count, size_t index,
                   const struct builtin_type *type)
{
    const struct builtin_function *function = &functions[index];
    const struct builtin_signature signature = builtin_parse(function, type);
    int output = signature.arity;

    builtin_require(type);
    if (signature.result.type)
        builtin_require(signature.result.type);
    if (function->require)
        function->require();
    ocl_trying("%s", function->prototype);
    build_neighbours(functions, count, index, type);

    const struct builtin_inputs inputs = builtin_make_inputs(&signature);
    launch(&signature, &inputs);
    if (signature.result.type)
        review_output(&signature, &inputs, &signature.result, function->model, buf[output++]);
    if (signature.stored.type)
        review_output(&signature, &inputs, &signature.stored, function->stored, buf[output]);
}

void builtin_declare_table(const struct builtin_function *functions, size_t count, int types)
{
    for (int id = 0; id < BUILTIN_HALF; id++)
        for (size_t row = 0; row < count; row++) {
            const struct builtin_type *type = &builtin_types[id];
            if (!(types >> id & 1) || !builtin_applies(&functions[row], type))
                continue;
            const struct builtin_signature signature = builtin_parse(&functions[row], type);
            OCL_UTEST(ocl_format("%s_%s", signature.name, type->name), .params = BUILTIN_PARAMS,
                      .data = functions, .known_issue = functions[row].known_issue,
                      .axes = {[ROW] = row, [ROW_COUNT] = count, [TYPE] = id});
        }
}

void builtin_run_table(void)
{
    builtin_check(ocl_data(), ocl_axis(ROW_COUNT), ocl_axis(ROW), &builtin_types[ocl_axis(TYPE)]);
}
