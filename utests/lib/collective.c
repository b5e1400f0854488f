/* Builds one kernel that makes all the calls of a family, and holds it against the model. */
#include "collective_model.h"
#include "language.h"
#include "number_output.h"

enum { MAX_CALLS = 64 };
static const size_t cluster_sizes[] = {1, 4, 8};

struct plan {
    const struct ocl_collective_family *family;
    const struct ocl_shape *shape;
    struct ocl_collective_call calls[MAX_CALLS];
    size_t call_count, items, slot_bytes;
    const struct ocl_team *teams;
    size_t team_count;
};

/* A launch's buffers on the host. All but `active` have an entry for each call and work-item. */
struct arrays {
    cl_uint *active, *numbers;
    char *operands; /* x, then y */
    const char *results;
};

static const char *require_family(const struct ocl_collective_family *family,
                                  const struct ocl_shape *shape, enum ocl_collective_form form)
{
    if (form == OCL_AS_CORE)
        return ocl_format("%s -DSUB_GROUPS", ocl_require_language(3, 1));
    const char *options = family->of_work_group ? ocl_require_language_2()
                                                : ocl_require_sub_groups(shape->sub_group_size);
    if (family->needs && strncmp(family->needs, "cl_", 3) == 0)
        ocl_require_extension(family->needs);
    else if (family->needs)
        ocl_require_language_2_feature(family->needs);
    /* This comes before the launch's own check, to save a build. */
    ocl_require_groups_of(shape);
    if (family->with_image)
        ocl_require_images();
    return options;
}

static void add_calls(struct plan *plan, const struct ocl_collective *function,
                      const struct ocl_type *type, size_t width)
{
    const bool clustered = strstr(function->arguments, "CLUSTER") != NULL;
    const size_t required = plan->shape->sub_group_size;

    for (size_t i = 0; i < (clustered ? OCL_COUNT(cluster_sizes) : 1); i++) {
        if (clustered && required && cluster_sizes[i] > required)
            break;
        if (plan->call_count == MAX_CALLS)
            ocl_fail("the family %s has over %d calls", plan->family->name, MAX_CALLS);
        plan->calls[plan->call_count++] =
            ocl_collective_call(function, type, width, clustered ? cluster_sizes[i] : 0);
    }
}

static void append_call(struct ocl_text *source, const struct plan *plan, size_t index)
{
    const struct ocl_collective_call *call = &plan->calls[index];
    const struct ocl_collective *function = call->function;
    const char *expression = function->arguments;

    if (*expression == '(')
        expression = ocl_format("%s%s%s", plan->family->prefix, function->name, expression);
    if (call->cluster) {
        const char *at = strstr(expression, "CLUSTER");
        expression = ocl_format("%.*s%zu%s", (int)(at - expression), expression, call->cluster,
                                at + strlen("CLUSTER"));
        ocl_append(source, "    if (%zu <= MAX_SIZE)", call->cluster);
    }
    ocl_append(source, "    CALL(%zu, %s, %s, %s%s) \\\n", index,
               ocl_vector_name(call->operand, call->operand_width),
               ocl_vector_name(call->result, call->result_width), expression,
               call->gives_truth ? " != 0" : "");
}

static void build(const struct plan *plan, const struct ocl_type *type, bool diverged,
                  const char *options)
{
    struct ocl_text source = {0};

    ocl_append(&source, "%s%s#define SLOT_BYTES %zu\n#define TAKES_PART %s\n#define CALLS \\\n",
               ocl_type_pragma(type), plan->family->with_image ? "#define WITH_IMAGE\n" : "",
               plan->slot_bytes, diverged ? "active[item]" : "true");
    for (size_t i = 0; i < plan->call_count; i++)
        append_call(&source, plan, i);
    ocl_append(&source, "\n%s", ocl_kernel_source("collective.cl"));
    OCL_CREATE_KERNEL_FROM_SOURCE(source.chars, "collective", options);
}

/* The arguments through which the barriers' work-items exchange values. */
static void set_scratch_memory(const struct plan *plan)
{
    const size_t group_size = ocl_volume(plan->shape->local);
    const size_t groups = ocl_volume(ocl_position_of(plan->shape, 0).group_count);

    ocl_require_local_memory(group_size * sizeof(cl_int));
    buf[5] = ocl_output_buffer(groups * group_size * sizeof(cl_int));
    OCL_ARG(5, buf[5]);
    OCL_SET_ARG(6, group_size * sizeof(cl_int), NULL);
    if (plan->family->with_image) {
        buf[7] = ocl_image_2d(CL_MEM_READ_WRITE, (cl_image_format){CL_RGBA, CL_SIGNED_INT32},
                              group_size, groups, NULL);
        OCL_ARG(7, buf[7]);
    }
}

static struct arrays zeroed_arrays(const struct plan *plan)
{
    const size_t slots = plan->call_count * plan->items;
    return (struct arrays){ocl_alloc_zeroed(plan->items * sizeof(cl_uint)),
                           ocl_alloc_zeroed(slots * sizeof(cl_uint)),
                           ocl_alloc_zeroed(2 * slots * plan->slot_bytes), NULL};
}

static const struct ocl_place *launch(const struct plan *plan, struct arrays *arrays)
{
    const size_t slots = plan->call_count * plan->items;

    buf[0] = ocl_output_buffer(plan->items * sizeof(struct ocl_place));
    buf[1] = ocl_input_buffer(arrays->active, plan->items * sizeof(cl_uint));
    buf[2] = ocl_input_buffer(arrays->operands, 2 * slots * plan->slot_bytes);
    buf[3] = ocl_input_buffer(arrays->numbers, slots * sizeof(cl_uint));
    buf[4] = ocl_number_output(slots * plan->slot_bytes);
    OCL_ARGS(buf[0], buf[1], buf[2], buf[3], buf[4]);
    ocl_launch_shape(plan->shape);
    arrays->results = ocl_read(buf[4]);
    return ocl_read(buf[0]);
}

/* The patterns are 7 and those of the inputs 5, so 35 teams meet every pair. */
static bool is_active(const struct plan *plan, size_t turn, size_t lane, size_t size)
{
    const bool patterns[] = {true,  lane % 2,        lane > 0,        lane == size - 1,
                             false, lane < size / 2, ocl_random() & 1};
    return plan->family->lanes_may_diverge ? patterns[turn % OCL_COUNT(patterns)] : turn % 3 != 1;
}

/* Copies one call's inputs for a team into the arrays, or out of them. */
static void transfer(const struct plan *plan, size_t index, const struct ocl_team *team,
                     struct ocl_lane *lanes, const struct arrays *arrays, bool into_arrays)
{
    const struct ocl_collective_call *call = &plan->calls[index];

    for (size_t lane = 0; lane < team->size; lane++) {
        const size_t slot = index * plan->items + team->items[lane];
        char *x = arrays->operands + 2 * slot * plan->slot_bytes, *y = x + plan->slot_bytes;
        lanes[lane].active = arrays->active[team->items[lane]];
        if (into_arrays)
            arrays->numbers[slot] = lanes[lane].n;
        lanes[lane].n = arrays->numbers[slot];
        for (size_t i = 0; i < call->operand_width; i++) {
            if (into_arrays) {
                ocl_put_bits(call->operand, x, i, lanes[lane].x[i]);
                ocl_put_bits(call->operand, y, i, lanes[lane].y[i]);
            }
            lanes[lane].x[i] = ocl_get_bits(call->operand, x, i);
            lanes[lane].y[i] = ocl_get_bits(call->operand, y, i);
        }
    }
}

static struct arrays make_inputs(const struct plan *plan, bool diverged, bool extreme)
{
    struct ocl_lane *lanes = ocl_alloc(ocl_volume(plan->shape->local) * sizeof *lanes);
    const struct arrays arrays = zeroed_arrays(plan);

    for (size_t turn = 0; turn < plan->team_count; turn++) {
        const struct ocl_team *team = &plan->teams[turn];
        for (size_t lane = 0; lane < team->size; lane++)
            arrays.active[team->items[lane]] = lanes[lane].active =
                !diverged || is_active(plan, turn, lane, team->size);
        for (size_t i = 0; i < plan->call_count; i++) {
            ocl_collective_inputs(&plan->calls[i], team, turn, extreme, lanes);
            transfer(plan, i, team, lanes, &arrays, true);
        }
    }
    return arrays;
}

static const char *describe(const struct ocl_collective_call *call, const struct ocl_team *team,
                            const struct ocl_lane *lanes, size_t lane)
{
    struct ocl_text text = {0};

    ocl_append(&text, "lane %zu of %zu, in team %zu of work-group %zu, with n = %u", lane,
               team->size, team->id, team->group, lanes[lane].n);
    if (call->cluster)
        ocl_append(&text, " and clusters of %zu", call->cluster);
    ocl_append(&text, "; x by lane, with _ for an inactive one:");
    for (size_t i = 0; i < ocl_min(team->size, 64); i++)
        ocl_append(&text, lanes[i].active ? " %.20Lg" : " _",
                   ocl_from_bits(call->operand, lanes[i].x[0]));
    return text.chars;
}

/* Returns the number of defined results. An inactive lane must leave its result alone. */
static size_t compare(const struct plan *plan, size_t index, const struct ocl_team *team,
                      const struct ocl_lane *lanes, const char *results, struct ocl_tally *tally)
{
    const struct ocl_collective_call *call = &plan->calls[index];
    size_t defined = 0;

    for (size_t lane = 0; lane < team->size; lane++) {
        const char *slot = results + (index * plan->items + team->items[lane]) * plan->slot_bytes;
        uint64_t bits[OCL_MAX_WIDTH];
        if (lanes[lane].active && !ocl_collective_result(call, team, lanes, lane, bits))
            continue;
        defined += call->result_width;
        for (size_t i = 0; i < call->result_width; i++) {
            const ocl_real actual = ocl_get_value(call->result, slot, i);
            const uint64_t right =
                (lanes[lane].active ? bits[i] : OCL_NUMBER_POISON) & ocl_bit_mask(call->result);
            const ocl_real expected = ocl_from_bits(call->result, right);
            if (actual == expected)
                continue;
            ocl_give_range(tally, slot + i * call->result->size, call->result->size, right, right);
            ocl_tally_wrong(tally, "element %zu is %.20Lg, not %.20Lg, in %s", i, actual, expected,
                            tally->wrong ? "" : describe(call, team, lanes, lane));
        }
    }
    return defined;
}

static void check_results(const struct plan *plan, const struct arrays *arrays, bool extreme)
{
    struct ocl_lane *lanes = ocl_alloc(ocl_volume(plan->shape->local) * sizeof *lanes);
    struct ocl_tally tally = {0};
    size_t total = 0;

    for (size_t i = 0; i < plan->call_count; i++) {
        const struct ocl_collective_call *call = &plan->calls[i];
        const struct ocl_collective *function = call->function;
        if ((extreme && !ocl_collective_has_extremes(function)) ||
            (function->dimensions && plan->shape->dimensions > function->dimensions))
            continue;
        for (size_t turn = 0; turn < plan->team_count; turn++) {
            transfer(plan, i, &plan->teams[turn], lanes, arrays, false);
            total += compare(plan, i, &plan->teams[turn], lanes, arrays->results, &tally);
        }
        /* A function's sizes of cluster share a check. */
        if (call->cluster && i + 1 < plan->call_count && call[1].cluster > call->cluster)
            continue;
        OCL_CHECK_TALLY(&tally, total, "%s%s%s%s", function->name,
                        plan->family->widths ? ".width" : "",
                        plan->family->widths ? ocl_width_suffix(call->operand_width) : "",
                        extreme ? ".extreme" : "");
        tally.wrong = total = 0;
    }
}

void(ocl_check_collectives)(const struct ocl_collective_family *family, const struct ocl_type *type,
                            const struct ocl_shape *shape, enum ocl_collective_form form)
{
    const char *options = require_family(family, shape, form);
    const int widths = family->widths ? family->widths : 1 << 1;
    struct plan plan = {family, shape, .items = ocl_volume(shape->global),
                        .slot_bytes = family->widths ? OCL_MAX_WIDTH * type->size : 16};
    bool has_extremes = false;

    ocl_require_type(type);
    for (size_t i = 0; i < family->count; i++)
        for (size_t width = 1; width <= OCL_MAX_WIDTH; width++)
            if (widths >> width & 1 && ocl_collective_takes(&family->functions[i], type)) {
                add_calls(&plan, &family->functions[i], type, width);
                has_extremes |= ocl_collective_has_extremes(&family->functions[i]);
            }
    build(&plan, type, form == OCL_DIVERGED, options);
    set_scratch_memory(&plan);

    /* A first launch, for which zeros are valid inputs, shows the teams. They must not change. */
    struct arrays arrays = zeroed_arrays(&plan);
    const struct ocl_place *first_places = launch(&plan, &arrays);
    plan.teams = ocl_find_teams(shape, first_places, &plan.team_count);
    for (int extreme = false; extreme <= has_extremes; extreme++) {
        arrays = make_inputs(&plan, form == OCL_DIVERGED, extreme);
        const struct ocl_place *places = launch(&plan, &arrays);
        OCL_ASSERT_BYTES(places, first_places, plan.items * sizeof *places);
        check_results(&plan, &arrays, extreme);
    }
}
