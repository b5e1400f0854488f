/* Runs a group in lockstep, each line for the set of work-items that reach it. Without a race,
 * every other order that the barriers allow gives the same result. */
#include "script.h"

/* A bit for each work-item. */
typedef uint64_t item_set;

enum { MAX_TRIPS = 48 };
enum access { READ, WRITE, ATOMIC, ACCESS_COUNT };

/* A word of memory, and who has touched it since the last barrier that fenced it. */
struct cell {
    cl_uint value;
    bool defined;
    item_set touched[ACCESS_COUNT];
};

struct group {
    const struct ocl_script *script;
    struct prediction *prediction;
    cl_uint id, size, trips;
    item_set everyone;
    bool invalid;
    cl_uint in[MAX_ITEMS];
    struct cell a[MAX_ITEMS], b[MAX_ITEMS], p[MAX_ITEMS][PRIVATE_LENGTH];
    struct cell s[MAX_ITEMS], t[MAX_ITEMS], out[MAX_ITEMS];
};

/* The innermost loop, and the work-items that have jumped in this trip of it. */
struct loop {
    cl_uint counter;
    item_set broke, continued;
};

void ocl_script_fill_input(cl_uint in[MAX_ITEMS])
{
    for (cl_uint k = 0; k < MAX_ITEMS; k++)
        in[k] = k;
}

static cl_uint evaluate(const struct group *state, struct operand operand, cl_uint l, cl_uint C)
{
    const cl_uint K = operand.number, N = state->size, group = state->id, a = state->a[l].value;
    const cl_uint *in = state->in;
#define AS_VALUE(name, expression) expression,
    const cl_uint values[] = {TERMS(AS_VALUE)};
    return values[operand.term];
}

static bool compare(enum comparison comparison, cl_uint left, cl_uint right)
{
#define AS_OUTCOME(name, symbol) left symbol right,
    const bool outcomes[] = {COMPARISONS(AS_OUTCOME)};
    return outcomes[comparison];
}

static struct cell *locate(struct group *group, enum storage storage, cl_uint l, cl_uint index)
{
    switch (storage) {
    case VARIABLE_A:
        return &group->a[l];
    case VARIABLE_B:
        return &group->b[l];
    case PRIVATE_P:
        return &group->p[l][index % PRIVATE_LENGTH];
    case LOCAL_S:
        return &group->s[index];
    case LOCAL_T:
        return &group->t[index];
    default:
        return &group->out[index];
    }
}

/* Two work-items may share a word between barriers only if both read or both use atomics. */
static cl_uint *touch(struct group *group, struct operand operand, cl_uint l, cl_uint counter,
                      enum access access)
{
    struct cell *cell = locate(group, operand.storage, l, evaluate(group, operand, l, counter));
    const item_set self = (item_set)1 << l;
    for (enum access earlier = READ; earlier < ACCESS_COUNT; earlier++)
        if ((cell->touched[earlier] & ~self) && (access == WRITE || access != earlier))
            group->invalid = true;
    if (access != WRITE && !cell->defined)
        group->invalid = true;
    cell->touched[access] |= self;
    cell->defined = true;
    return &cell->value;
}

static cl_uint load(struct group *group, struct operand operand, cl_uint l, cl_uint counter)
{
    if (operand.storage == BARE_TERM)
        return evaluate(group, operand, l, counter);
    return *touch(group, operand, l, counter, READ);
}

static void run_store(struct group *group, const struct line *line, item_set active,
                      cl_uint counter)
{
    for (cl_uint l = 0; l < group->size; l++) {
        if (!(active >> l & 1))
            continue;
        cl_uint value = load(group, line->right, l, counter);
        if (line->kind == MIX)
            value += 3 * load(group, line->left, l, counter);
        if (line->kind == ATOMIC_ADD)
            *touch(group, line->left, l, counter, ATOMIC) += value;
        else
            *touch(group, line->left, l, counter, WRITE) = value;
    }
}

static void forget_accesses(struct cell cells[MAX_ITEMS])
{
    for (int i = 0; i < MAX_ITEMS; i++)
        memset(cells[i].touched, 0, sizeof cells[i].touched);
}

static void run_barrier(struct group *group, int fences)
{
    if (fences & LOCAL_FENCE) {
        forget_accesses(group->s);
        forget_accesses(group->t);
    }
    if (fences & GLOBAL_FENCE)
        forget_accesses(group->out);
}

/* Those of `active` for which the line's comparison holds; `trip` is a FOR's own counter. */
static item_set select_items(struct group *group, const struct line *line, item_set active,
                             cl_uint counter, cl_uint trip)
{
    item_set selected = 0;
    for (cl_uint l = 0; l < group->size; l++) {
        if (!(active >> l & 1))
            continue;
        const cl_uint left = line->kind == FOR ? trip : load(group, line->left, l, counter);
        if (compare(line->comparison, left, load(group, line->right, l, counter)))
            selected |= (item_set)1 << l;
    }
    return selected;
}

static bool holds_barrier(const struct ocl_script *script, int at)
{
    for (int inner = ocl_script_block_end(script, at) - 1; inner >= at; inner--)
        if (script->lines[inner].kind == BARRIER)
            return true;
    return false;
}

/* Each run_ function below returns the work-items that go on to the next line. */
static item_set run_lines(struct group *group, int first, int end, item_set active,
                          struct loop *loop);

static item_set run_block(struct group *group, int at, item_set active, struct loop *loop)
{
    return run_lines(group, at + 1, ocl_script_block_end(group->script, at), active, loop);
}

static item_set run_if(struct group *group, int at, item_set active, struct loop *loop)
{
    const struct line *lines = group->script->lines;
    const int next = ocl_script_block_end(group->script, at);
    const item_set taken = select_items(group, &lines[at], active, loop->counter, 0);
    item_set others = active & ~taken;
    if (next < group->script->count && lines[next].kind == ELSE &&
        lines[next].depth == lines[at].depth)
        others = run_block(group, next, others, loop);
    return others | run_block(group, at, taken, loop);
}

static item_set run_for(struct group *group, int at, item_set active, cl_uint outer_counter)
{
    const struct line *line = &group->script->lines[at];
    item_set finished = 0;
    for (cl_uint trip = 0; active && !group->invalid; trip++) {
        struct loop loop = {.counter = trip};
        const item_set staying = select_items(group, line, active, outer_counter, trip);
        finished |= active & ~staying;
        active = run_block(group, at, staying, &loop);
        active |= loop.continued;
        finished |= loop.broke;
        group->invalid |= ++group->trips > MAX_TRIPS;
    }
    return finished;
}

static item_set run_line(struct group *group, int at, item_set active, struct loop *loop)
{
    const struct line *line = &group->script->lines[at];
    switch (line->kind) {
    case IF:
        return run_if(group, at, active, loop);
    case ELSE: /* was run with its IF */
        return active;
    case FOR:
        return run_for(group, at, active, loop->counter);
    case BREAK:
        loop->broke |= active;
        return 0;
    case CONTINUE:
        loop->continued |= active;
        return 0;
    case RETURN:
        return 0;
    case BARRIER:
        run_barrier(group, line->fences);
        return active;
    default:
        run_store(group, line, active, loop->counter);
        return active;
    }
}

static item_set run_lines(struct group *group, int first, int end, item_set active,
                          struct loop *loop)
{
    const struct ocl_script *script = group->script;
    for (int at = first; at < end && active && !group->invalid;
         at = ocl_script_block_end(script, at)) {
        /* Stricter than OpenCL, which would allow it where the barrier itself is not reached. */
        if (active != group->everyone && holds_barrier(script, at))
            group->invalid = true;
        group->prediction->reached[at] = true;
        active = run_line(group, at, active, loop);
    }
    return active;
}

static struct cell holding(cl_uint value)
{
    return (struct cell){.value = value, .defined = true};
}

static bool run_group(const struct ocl_script *script, cl_uint id, struct prediction *prediction)
{
    const cl_uint size = ocl_script_group_size(script);
    struct group group = {.script = script, .prediction = prediction, .id = id, .size = size};
    ocl_script_fill_input(group.in);
    for (cl_uint l = 0; l < size; l++) {
        group.everyone |= (item_set)1 << l;
        group.a[l] = holding(100 * (id + 1) + l);
        group.b[l] = holding(7 * l + 1);
        group.out[l] = holding(0);
        for (cl_uint i = 0; i < PRIVATE_LENGTH; i++)
            group.p[l][i] = holding(i + 1);
    }

    run_lines(&group, 0, script->count, group.everyone, &(struct loop){0});
    for (cl_uint l = 0; l < size; l++)
        prediction->results[id * size + l] = group.out[l].value;
    return !group.invalid;
}

bool ocl_script_predict(const struct ocl_script *script, struct prediction *prediction)
{
    *prediction = (struct prediction){0};
    bool valid = ocl_script_is_well_formed(script);
    for (cl_uint id = 0; valid && id < script->groups; id++)
        valid = run_group(script, id, prediction);
    return valid;
}
