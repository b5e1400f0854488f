#include "enqueue.h"

struct mixture {
    char letter;
    int4 numbers;
    short last;
};

global int shared_by_program = 5;
int (^const triple)(int) = ^(int x) { return 3 * x; };

kernel void store_square(global int *row)
{
    row[ID] = ID * ID;
}

kernel void called_directly(global int *results)
{
    int factor = ID, array[2] = {1, 2};
    const private int *element = &array[1];
    struct mixture mixture = {1, (int4)(2), 3};
    int (^const scale)(int) = ^(int x) { return factor * x + mixture.last; };
    int (^const follow)(void) = ^{ return *element; };

    /* A block has copies of what it captures, from where it was written. */
    factor = mixture.last = -1;
    array[1] = 8;
    RESULT(captured_by_value, ID) = scale(7);
    RESULT(captured_pointer, ID) = follow();
    RESULT(program_scope_block, ID) = triple(ID);
    RESULT(nested_literal, ID) = ^(int x) { return ^(int y) { return x - y + factor; }(2); }(ID);
}

kernel void captures(global int *results)
{
    const char small = ID - 3;
    const float real = ID + 0.5f;
    const ushort3 vector = (ushort3)(ID, 2, 60000);
    const struct mixture mixture = {ID + 1, (int4)(10, 20, 30, 40), ID - 300};
    void (^const variable)(void) = ^{ RESULT(block_variable, ID) = ID + small; };
    global int *const row = &RESULT(kernel_as_block, 0);

    shared_by_program = 6;
    const int status = enqueue_kernel(AFTER_PARENT, ^{
        RESULT(scalars, ID) = small + 2 * real;
        RESULT(vector, ID) = vector.y + vector.z;
        RESULT(in_struct, ID) = mixture.letter + mixture.numbers.w + mixture.last;
        RESULT(program_variable, ID) = shared_by_program;
    });
    RESULT(success, 0) = status == CLK_SUCCESS;
    enqueue_kernel(AT_ONCE, variable);
    enqueue_kernel(AT_ONCE, ^{ store_square(row); });
    for (int turn = 0; turn < ITEMS; turn++)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1),
                       ^{ RESULT(loop_counter, turn) = 2 * turn; });
}

/* Each work-item of a child takes the values of the one opposite in its group. */
kernel void local_arguments(global int *results)
{
    void (^const child)(local void *, local void *) = ^(local void *first, local void *second) {
        local uchar *bytes = first;
        local int4 *vectors = second;
        const int own = get_local_id(0), opposite = get_local_size(0) - 1 - own;

        bytes[own] = ID;
        vectors[own] = 100 * ID;
        barrier(CLK_LOCAL_MEM_FENCE);
        RESULT(first_local, ID - own + opposite) = bytes[opposite];
        RESULT(second_local, ID - own + opposite) = vectors[opposite].w;
    };
    const uint group = get_kernel_work_group_size(child) < 3 ? 1 : 3;

    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(ITEMS, group), child,
                   group, group * (uint)sizeof(int4));
}

/* Runs as ITEMS groups. A child that waits sees what those that it waits for wrote later. */
kernel void flags(global int *results)
{
    const int parent = ID;

    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1),
                   ^{ RESULT(no_wait, parent) = parent; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(1),
                   ^{ RESULT(wait_work_group, parent) = RESULT(written_after, parent); });
    if (parent == 0)
        enqueue_kernel(AFTER_PARENT, ^{ RESULT(wait_kernel, ID) = RESULT(written_after, ID); });
    RESULT(written_after, parent) = 5 * parent;
}

/* Each generation hands its value on to the next. */
void descend(global int *results, int depth, int value)
{
    RESULT(chain, depth) = value;
    if (depth + 1 < ITEMS)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                       ^{ descend(results, depth + 1, 2 * value); });
}

kernel void nesting(global int *results)
{
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(3), ^{
        const int child = ID;
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(ITEMS / 3),
                       ^{ RESULT(tree, 3 * ID + child) = 100 * child + ID; });
    });
    descend(results, 0, 1);
}
