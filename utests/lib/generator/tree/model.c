/* Runs a group in lockstep, each statement for all the work-items that reach it. Without a race,
 * every other order that the barriers allow gives the same result. */
#include "model.h"

enum { MAX_TRIPS = 70, MAX_STATEMENTS_RUN = 4000, MAX_ITEM_STATEMENTS = 400000 };

#define EACH_ACTIVE(model, item)                                                                   \
    for (size_t item = 0; (item) < (model)->size; (item)++)                                        \
        if (!(model)->awaited[item])

/* The points within a statement at which work-items wait. */
enum point { AT_END = LEAVE, AT_NEXT_TRIP = CONTINUE, AT_ELSE };

static const void *point_in(const struct statement *statement, int point)
{
    return (const char *)statement + point;
}

static size_t count_active(const struct model *model)
{
    size_t count = 0;
    EACH_ACTIVE(model, item)
        count++;
    return count;
}

static void hold(struct model *model, const void *point)
{
    EACH_ACTIVE(model, item)
        model->awaited[item] = point;
}

static void release(struct model *model, const void *point)
{
    for (size_t item = 0; item < model->size; item++)
        if (model->awaited[item] == point)
            model->awaited[item] = NULL;
}

static void discard(struct model *model, struct statement *statement)
{
    ocl_tree_remove(statement);
    model->is_changed = true;
}

static void pass_barrier(struct model *model, int fences)
{
    model->epochs[LOCAL] += (fences & LOCAL_FENCE) != 0;
    model->epochs[GLOBAL] += (fences & GLOBAL_FENCE) != 0;
}

/* After the statement's own accesses. A race gets one try with a barrier, so most barriers are
 * ones that matter. */
static void mend_accesses(struct model *model, struct statement *statement, bool is_whole_group)
{
    const int fences = model->missing_fences;
    const bool may_fence = is_whole_group && (fences & ~statement->tried_fences);
    if (model->reads_unwritten || (fences && !may_fence)) {
        statement->fences &= ~statement->tried_fences;
        discard(model, statement);
    } else if (fences) {
        statement->fences |= fences;
        statement->tried_fences |= fences;
        model->is_changed = true;
    }
    pass_barrier(model, fences);
    model->missing_fences = 0;
    model->reads_unwritten = false;
}

static bool block_needs_whole_group(const struct statement *first);

static bool is_collective(const struct statement *statement)
{
    return statement->kind == GROUP_COLLECTIVE || statement->kind == SUB_GROUP_COLLECTIVE ||
           (statement->callee && block_needs_whole_group(statement->callee->body));
}

static bool block_needs_whole_group(const struct statement *first)
{
    for (const struct statement *statement = first; statement; statement = statement->next)
        if (statement->fences || is_collective(statement) ||
            block_needs_whole_group(statement->body) ||
            block_needs_whole_group(statement->otherwise))
            return true;
    return false;
}

/* For a statement that only part of the group reaches. This is stricter than OpenCL, which would
 * allow a barrier in it that is not itself reached. */
static void remove_barriers(struct model *model, struct statement *statement)
{
    model->is_changed |= statement->fences != 0;
    statement->fences = 0;
    if (is_collective(statement))
        discard(model, statement);
    for (struct statement *inner = statement->body; inner; inner = inner->next)
        remove_barriers(model, inner);
    for (struct statement *inner = statement->otherwise; inner; inner = inner->next)
        remove_barriers(model, inner);
}

static void run_assignment(struct model *model, struct statement *statement)
{
    EACH_ACTIVE(model, item) {
        const struct value value = ocl_tree_evaluate(model, statement->value, item);
        ocl_tree_store(model, statement->place, item, &value, statement->number, WRITE);
    }
}

static void run_atomic(struct model *model, struct statement *statement)
{
    EACH_ACTIVE(model, item) {
        const uint64_t x = ocl_tree_evaluate(model, statement->value, item).lanes[0];
        struct value value = ocl_tree_load(model, statement->place, item, UPDATE_ATOMICALLY);
        const uint64_t old = value.lanes[0];
        const uint64_t results[ATOMIC_COUNT] = {old + x, old - x, old + 1,          old - 1,
                                                old | x, old ^ x, old > x ? old : x};
        value.lanes[0] = results[statement->number];
        ocl_tree_store(model, statement->place, item, &value, WHOLE_VALUE, UPDATE_ATOMICALLY);
    }
}

/* `exit` is the point at which a return goes on. */
static void run_block(struct model *model, struct statement *first, const void *exit);

static void run_function(struct model *model, struct function *function)
{
    for (struct variable *variable = function->variables; variable; variable = variable->next)
        if (!variable->is_parameter && (variable->space == PRIVATE || variable->is_pointer))
            EACH_ACTIVE(model, item)
                ocl_tree_bind(model, variable, variable->initial, item);
    run_block(model, function->body, function);
    release(model, function);
}

static void run_call(struct model *model, struct statement *call, bool is_whole_group)
{
    struct function *callee = call->callee;
    const struct variable *parameter = callee->variables;
    for (int i = 0; i < MAX_PARAMETERS && call->arguments[i]; i++, parameter = parameter->next)
        EACH_ACTIVE(model, item)
            ocl_tree_bind(model, parameter, call->arguments[i], item);
    mend_accesses(model, call, is_whole_group);
    run_function(model, callee);
    if (!call->place)
        return;
    struct expression result = {PLACE, callee->result->type, .variable = callee->result};
    run_assignment(
        model, &(struct statement){ASSIGN, WHOLE_VALUE, .place = call->place, .value = &result});
}

/* Holds those for which the statement's condition is false. */
static void test(struct model *model, struct statement *statement, enum point otherwise,
                 bool is_whole_group)
{
    EACH_ACTIVE(model, item)
        if (!ocl_tree_evaluate(model, statement->value, item).lanes[0])
            model->awaited[item] = point_in(statement, otherwise);
    mend_accesses(model, statement, is_whole_group);
}

static void run_if(struct model *model, struct statement *statement, const void *exit,
                   bool is_whole_group)
{
    test(model, statement, AT_ELSE, is_whole_group);
    run_block(model, statement->body, exit);
    hold(model, point_in(statement, AT_END));
    release(model, point_in(statement, AT_ELSE));
    run_block(model, statement->otherwise, exit);
}

/* A loop that waits for its data to change gets a second chance, with a condition that seldom
 * holds. */
static void mend_endless_loop(struct model *model, struct statement *loop)
{
    struct expression *condition = loop->value;
    model->is_changed = true;
    if (!loop->step && condition->kind == OPERATION && condition->number >= LESS &&
        condition->number != EQUAL)
        condition->number = EQUAL;
    else
        discard(model, loop);
}

static void run_loop(struct model *model, struct statement *loop, const void *exit,
                     bool is_whole_group)
{
    const size_t most_statements = ocl_min(MAX_STATEMENTS_RUN, MAX_ITEM_STATEMENTS / model->size);
    const enum loop_form form = loop->number;
    const size_t run_before = model->statements_run;
    run_block(model, loop->start, exit);
    for (int trip = 0; loop->kind == LOOP; trip++) {
        if (trip || form < DO)
            test(model, loop, AT_END, is_whole_group && !trip);
        if (!count_active(model) || loop->kind != LOOP)
            return;
        if (trip == MAX_TRIPS || model->statements_run - run_before > most_statements) {
            mend_endless_loop(model, loop);
            return;
        }
        run_block(model, form == FOR ? NULL : loop->step, exit);
        run_block(model, loop->body, exit);
        release(model, point_in(loop, AT_NEXT_TRIP));
        run_block(model, form == FOR ? loop->step : NULL, exit);
    }
}

static void run_switch(struct model *model, struct statement *statement, const void *exit,
                       bool is_whole_group)
{
    EACH_ACTIVE(model, item) {
        const uint64_t chosen = ocl_tree_evaluate(model, statement->value, item).lanes[0];
        const void *entry = NULL;
        for (const struct statement *inner = statement->body; inner; inner = inner->next)
            if (inner->kind == CASE &&
                (inner->number == DEFAULT_CASE ? !entry : (uint64_t)inner->number == chosen))
                entry = inner;
        model->awaited[item] = entry ? entry : point_in(statement, AT_END);
    }
    struct statement *body = statement->body;
    mend_accesses(model, statement, is_whole_group);
    run_block(model, body, exit);
}

static void run_statement(struct model *model, struct statement *statement, const void *exit,
                          bool is_whole_group)
{
    switch (statement->kind) {
    case ASSIGN:
        run_assignment(model, statement);
        break;
    case BIND:
        EACH_ACTIVE(model, item)
            ocl_tree_bind(model, statement->place->variable, statement->value, item);
        break;
    case ATOMIC:
        run_atomic(model, statement);
        break;
    case GROUP_COLLECTIVE:
    case SUB_GROUP_COLLECTIVE:
        ocl_tree_run_collective(model, statement);
        break;
    case CALL:
        run_call(model, statement, is_whole_group);
        break;
    case IF:
        run_if(model, statement, exit, is_whole_group);
        break;
    case LOOP:
        run_loop(model, statement, exit, is_whole_group);
        break;
    case SWITCH:
        run_switch(model, statement, exit, is_whole_group);
        break;
    case JUMP:
        hold(model, statement->target ? point_in(statement->target, statement->number) : exit);
        break;
    case PRINT:
    case SPIN:
        discard(model, statement);
        break;
    default:
        run_block(model, statement->body, exit);
        run_block(model, statement->otherwise, exit);
    }
}

static void run_block(struct model *model, struct statement *first, const void *exit)
{
    for (struct statement *statement = first; statement; statement = statement->next) {
        if (statement->kind == CASE)
            release(model, statement);
        const size_t active = count_active(model);
        if (!active)
            continue;
        if (active < model->size)
            remove_barriers(model, statement);
        model->statements_run++;
        pass_barrier(model, statement->fences);
        run_statement(model, statement, exit, active == model->size);
        mend_accesses(model, statement, active == model->size);
        release(model, point_in(statement, AT_END));
    }
}

static void prepare_memory(const struct ocl_tree *tree, struct variable *variable)
{
    const size_t bytes = buffer_bytes(tree, variable);
    if (!variable->memory) {
        variable->memory = ocl_alloc_zeroed(bytes);
        if (variable->space == LOCAL || variable->is_sliced)
            variable->cells = ocl_alloc_zeroed(variable->length * sizeof *variable->cells);
    }
    if (variable->contents)
        memcpy(variable->memory, variable->contents, bytes);
}

bool ocl_tree_predict(struct ocl_tree *tree, const cl_uint *layout)
{
    const size_t size = ocl_tree_group_size(tree);
    struct model model = {tree, layout, size, .frames = ocl_alloc(size * tree->frame_bytes),
                          .awaited = ocl_alloc_zeroed(size * sizeof *model.awaited)};
    prepare_memory(tree, tree->table);
    for (struct variable *variable = tree->kernel.variables; variable; variable = variable->next)
        if (variable->space != PRIVATE && !variable->is_pointer)
            prepare_memory(tree, variable);
    for (; model.group < group_count(tree); model.group++) {
        for (struct variable *variable = tree->kernel.variables; variable;
             variable = variable->next)
            if (variable->cells)
                memset(variable->cells, 0, variable->length * sizeof *variable->cells);
        run_function(&model, &tree->kernel);
    }
    ocl_free(model.frames);
    ocl_free(model.awaited);
    return !model.is_changed;
}
