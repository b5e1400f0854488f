#include "utests/lib/builtin.h"
#include "utests/lib/builtin_accuracy.h"
#include "utests/lib/builtin_classes.h"
#include "utests/lib/builtin_program.h"
#include "utests/lib/groups.h"
#include "utests/lib/number_output.h"

/* The latest result for one input. Most lanes repeat it, which spares the model. */
struct latest {
    uint64_t bits;
    enum ocl_judgement judgement;
    int wrong_at_width;
};

/* One output of a launch, being checked. */
struct review {
    struct ocl_builtin_rules rules;
    const struct ocl_sorted_inputs *sorted;
    struct latest *latest; /* for each unsorted input */
    const char *prefix;
    const char *options; /* of the build */
    bool in_opencl_c;
    bool reduces; /* a vector gives one result */
    const void *output;
};

/* Leaves the outputs in buf[], after the operands. */
static void launch(const struct ocl_signature *signature, const struct ocl_builtin_inputs *inputs,
                   size_t items)
{
    const size_t count = inputs->count, elements = ocl_builtin_output_start(count, OCL_WIDTH_COUNT);
    const struct ocl_type *outputs[] = {signature->result.type, signature->stored.type};
    int buffers = 0;

    if (elements > UINT32_MAX)
        ocl_skip("%zu inputs are more than the kernel's uint can index", count);
    for (; buffers < signature->arity; buffers++) {
        const struct ocl_type *type = signature->operands[buffers].type;
        void *encoded = ocl_alloc(count * type->size);
        for (size_t i = 0; i < count; i++)
            ocl_put_value(type, encoded, i, inputs->operands[buffers][i]);
        buf[buffers] = ocl_input_buffer(encoded, count * type->size);
    }
    for (size_t i = 0; i < OCL_COUNT(outputs); i++)
        if (outputs[i]) {
            ocl_require_memory(elements * outputs[i]->size, 3.0 * elements * outputs[i]->size);
            buf[buffers++] = ocl_number_output(elements * outputs[i]->size);
        }
    const int slots = signature->in_sweep ? OCL_BUILTIN_BUFFERS : buffers;
    for (int i = 0; i < slots; i++)
        OCL_ARG(i, buf[i < buffers ? i : 0]);
    OCL_ARG(slots, (cl_uint){count});
    locals[0] = items > 1 ? ocl_fit_group(OCL_BUILTIN_GROUP_SIZE) : 1;
    globals[0] = items;
    OCL_NDRANGE(1);
}

static void point_at(struct ocl_builtin_call *call, const struct ocl_signature *signature,
                     const struct ocl_builtin_inputs *inputs, size_t first, int lane)
{
    static const ocl_real zeros[OCL_MAX_WIDTH];

    call->lane = lane;
    call->xs = inputs->operands[0] + first;
    call->ys = signature->arity > 1 ? inputs->operands[1] + first : zeros;
    call->zs = signature->arity > 2 ? inputs->operands[2] + first : zeros;
    call->x = call->xs[signature->operands[0].is_scalar ? 0 : lane];
    call->y = call->ys[signature->operands[1].is_scalar ? 0 : lane];
    call->z = call->zs[signature->operands[2].is_scalar ? 0 : lane];
}

/* Makes the call once more, on its vector alone, and returns where that lane's result is. */
static const void *call_alone(const struct review *review, const struct ocl_builtin_call *call,
                              int width_index)
{
    struct ocl_signature alone = *review->rules.signature;
    struct ocl_builtin function = *alone.function;
    struct ocl_text source = ocl_builtin_start_source(alone.type);
    const struct ocl_builtin_inputs inputs = {
        .count = call->width,
        .operands = {(ocl_real *)call->xs, (ocl_real *)call->ys, (ocl_real *)call->zs}};
    cl_mem whole[MAX_BUFFER_N];
    cl_kernel whole_kernel = kernel;

    function.narrowest = function.widest = call->width;
    alone.function = &function;
    alone.in_sweep = false;
    ocl_builtin_append_kernel(&source, &alone);
    OCL_CREATE_KERNEL_FROM_SOURCE(source.chars, ocl_format("call_%s", alone.name), review->options);
    memcpy(whole, buf, sizeof whole);
    launch(&alone, &inputs, 1);
    const char *output = ocl_read(buf[alone.arity + (*review->prefix != '\0')]);
    memcpy(buf, whole, sizeof whole);
    kernel = whole_kernel;
    return output + (ocl_builtin_output_start(inputs.count, width_index) + call->lane) *
                        review->rules.result->size;
}

/* The whole launch is the evidence only for a result that is right when it is made alone. */
static void give_evidence(const struct review *review, const struct ocl_tally *tally,
                          const struct ocl_builtin_call *call, int width_index, size_t at)
{
    const struct ocl_type *type = review->rules.result;
    const void *actual = review->in_opencl_c ? call_alone(review, call, width_index) : NULL;

    if (!actual ||
        ocl_builtin_judge(&review->rules, call,
                          ocl_from_bits(type, ocl_get_bits(type, actual, 0))) != OCL_WRONG)
        actual = (const char *)review->output + at * type->size;
    const struct ocl_evidence evidence = ocl_builtin_evidence(&review->rules, call, actual);
    ocl_give_evidence(tally, &evidence);
}

static bool is_dumped(const char *check)
{
    const char *dumped = ocl_dumped_check(), *found = dumped ? strstr(dumped, check) : NULL;

    return found && !found[strlen(check)] && (found == dumped || found[-1] == '.');
}

/* Records one check, unless every result is open. Returns how many results it checked. */
static size_t review_class(const struct review *review, int width_index, int kind)
{
    const struct ocl_signature *signature = review->rules.signature;
    const struct ocl_sorted_inputs *sorted = review->sorted;
    const int width = ocl_widths[width_index], lanes = review->reduces ? 1 : width;
    const size_t room = ocl_padded_width(lanes);
    const bool by_vector = signature->function->by_vector || signature->has_scalar_operand;
    size_t first = sorted->starts[kind], total = 0;
    size_t at = ocl_builtin_output_start(sorted->inputs.count, width_index) + first / width * room;
    struct ocl_builtin_call call = {.width = width};
    struct ocl_tally tally = {0};
    const char *name =
        ocl_format("%s%s.%s", review->prefix, ocl_vector_name(signature->type, width),
                   ocl_input_class_names[kind]);

    for (; first < sorted->starts[kind + 1]; first += width, at += room)
        for (int lane = 0; lane < lanes; lane++) {
            const uint64_t bits = ocl_get_bits(review->rules.result, review->output, at + lane);
            struct latest *latest = &review->latest[sorted->origins[first + lane]];
            /* "mixed" is for results that other lanes spoil, not those that are wrong anyway. */
            if (kind == OCL_MIXED_CLASS && latest->wrong_at_width == width)
                continue;
            if (by_vector || (latest->judgement != OCL_OPEN &&
                              (latest->judgement != OCL_RIGHT || latest->bits != bits))) {
                point_at(&call, signature, &sorted->inputs, first, lane);
                latest->bits = bits;
                latest->judgement = ocl_builtin_judge(&review->rules, &call,
                                                      ocl_from_bits(review->rules.result, bits));
                if (latest->judgement == OCL_WRONG) {
                    latest->wrong_at_width = width;
                    if (!tally.wrong && is_dumped(name))
                        give_evidence(review, &tally, &call, width_index, at + lane);
                    ocl_tally_wrong(&tally, "%s",
                                    tally.wrong ? ""
                                                : ocl_builtin_describe(&review->rules, call, bits));
                }
            }
            total += latest->judgement != OCL_OPEN;
        }
    OCL_CHECK_TALLY(&tally, total, "%s", name);
    return total;
}

static size_t review_output(struct review *review, cl_mem buffer)
{
    size_t total = 0;

    review->output = ocl_read(buffer);
    for (int i = 0; i < OCL_WIDTH_COUNT; i++)
        for (int kind = 0; kind < OCL_INPUT_CLASSES; kind++)
            if (ocl_builtin_has_width(review->rules.signature, ocl_widths[i]) &&
                (kind != OCL_MIXED_CLASS || ocl_widths[i] > 1))
                total += review_class(review, i, kind);
    return total;
}

static struct review start_review(const struct ocl_signature *signature, bool stored, size_t inputs,
                                  const char *options)
{
    return (struct review){
        .rules = ocl_builtin_rules_for(signature, stored),
        .latest = ocl_alloc_zeroed(inputs * sizeof(struct latest)),
        .prefix = stored && signature->result.type ? "stored." : "",
        .options = options,
        .reduces = !stored && signature->result.is_scalar,
    };
}

/* The model's result for each input as a scalar, which also counts as that input's latest. */
static const ocl_real *model_results(const struct review *review,
                                     const struct ocl_builtin_inputs *inputs)
{
    const struct ocl_builtin_rules *rules = &review->rules;
    ocl_real *results = ocl_alloc(inputs->count * sizeof *results);
    struct ocl_builtin_call call = {.width = 1};

    for (size_t i = 0; i < inputs->count; i++) {
        point_at(&call, rules->signature, inputs, i, 0);
        review->latest[i].judgement = ocl_builtin_expect(rules, call, &results[i]);
        review->latest[i].bits =
            ocl_to_bits(rules->result, results[i]) & ocl_bit_mask(rules->result);
    }
    return results;
}

/* Launches `kernel`, which calls the signature's row. */
static void check_calls(const struct ocl_builtin_table *table,
                        const struct ocl_signature *signature, const char *options)
{
    const struct ocl_builtin_inputs inputs = ocl_builtin_make_inputs(signature);
    struct review review = start_review(signature, !signature->result.type, inputs.count, options);
    const struct ocl_sorted_inputs sorted =
        ocl_sort_inputs(signature, &inputs, review.rules.result,
                        signature->function->by_vector ? NULL : model_results(&review, &inputs));
    launch(signature, &sorted.inputs, sorted.inputs.count);

    review.sorted = &sorted;
    review.in_opencl_c = !table->build;
    size_t checked = review_output(&review, buf[signature->arity]);
    if (signature->result.type && signature->stored.type) {
        review = start_review(signature, true, inputs.count, options);
        review.sorted = &sorted;
        review.in_opencl_c = !table->build;
        checked += review_output(&review, buf[signature->arity + 1]);
    }
    if (!checked)
        ocl_skip("the specification sets no limit for %s of %s on this device", signature->callee,
                 signature->type->name);
}

void(ocl_builtin_check)(const struct ocl_builtin_table *table, size_t row,
                        const struct ocl_type *type)
{
    const struct ocl_signature signature = ocl_builtin_parse(&table->rows[row], type);

    const char *options = table->require ? table->require() : NULL;
    ocl_require_type(type);
    if (signature.result.type)
        ocl_require_type(signature.result.type);
    ocl_require_local_memory(ocl_builtin_local_bytes(&signature));
    ocl_trying("%s", signature.function->prototype);
    if (table->build)
        table->build(signature.function, type);
    else
        ocl_builtin_choose_kernel(table, row, &signature, options);
    check_calls(table, &signature, options);
}

void(ocl_builtin_sweep)(const struct ocl_builtin_table *table, const struct ocl_type *type)
{
    const char *options = table->require ? table->require() : NULL;

    ocl_require_type(type);
    const bool builds_whole = ocl_builtin_choose_sweep(table, type, options);
    for (size_t row = 0; row < table->count; row++) {
        const struct ocl_signature signature = ocl_builtin_swept(table, row, type);
        if (!signature.function)
            continue;
        OCL_CHECK("%s", signature.name) {
            ocl_trying("%s", signature.function->prototype);
            if (!builds_whole)
                ocl_builtin_choose_sweep_of_row(table, row, type, options);
            OCL_ARG(OCL_BUILTIN_BUFFERS + 1, (cl_uint){row});
            check_calls(table, &signature, options);
        }
    }
}

const char *ocl_require_promoted_to_3_1(const char *extension)
{
    if (ocl_has_language(3, 1))
        return ocl_require_language(3, 1);
    ocl_require_extension(extension);
    return ocl_has_version(2, 0) ? ocl_require_language_2() : NULL;
}

void ocl_builtin_declare(const struct ocl_builtin_table *table, bool known_issue)
{
    const struct ocl_builtin *rows = table->rows;

    OCL_AXIS(type, ocl_types)
        OCL_AXIS_OF(row, rows, table->count)
            if (ocl_builtin_applies(table, row - rows, type)) {
                const struct ocl_signature signature = ocl_builtin_parse(row, type);
                OCL_UTEST(ocl_format("%s_{type}", signature.name), .params = OCL_BUILTIN_PARAMS,
                          .data = table, .known_issue = known_issue, .harmless = true,
                          .covers = table->covers ? table->covers : type->covers);
            }
}

static void sweep(void)
{
    ocl_builtin_sweep(ocl_data(), ocl_axis_row("type"));
}

void ocl_builtin_declare_sweeps(const struct ocl_builtin_table *table)
{
    OCL_AXIS(type, ocl_types) {
        bool has_row = false;
        for (size_t row = 0; row < table->count; row++)
            has_row |= ocl_builtin_applies(table, row, type);
        if (has_row)
            OCL_UTEST("sweep_{type}", .run = sweep, .data = table, .harmless = true,
                      .covers = table->covers ? table->covers : type->covers);
    }
}
