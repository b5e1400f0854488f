/* A child that must wait is enqueued before the one that it waits for can start, and reads what
 * that one wrote. */
#include "enqueue.h"

kernel void wait_lists(global int *results)
{
    clk_event_t gate = create_user_event(), sides[2], joined;

    enqueue_kernel(AT_ONCE, 1, &gate, &sides[0], ^{ RESULT(left, ID) = ID; });
    enqueue_kernel(AT_ONCE, 1, &gate, &sides[1], ^{ RESULT(right, ID) = 10 * ID; });
    enqueue_kernel(AT_ONCE, 2, sides, &joined,
                   ^{ RESULT(two_events, ID) = RESULT(left, ID) + RESULT(right, ID); });
    enqueue_kernel(
        AT_ONCE, 1, &joined, NULL,
        ^(local void *unused) { RESULT(with_local_argument, ID) = RESULT(two_events, ID) + 1; }, 4u);
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(sides[0]);
    release_event(sides[1]);
    release_event(joined);
}

/* The event is captured by a later child, which completes it after the parent has let go of it. */
kernel void user_event(global int *results)
{
    clk_event_t gate = create_user_event(), posted;

    RESULT(valid, 0) = is_valid_event(gate);
    enqueue_kernel(AT_ONCE, 1, &gate, NULL, ^{ RESULT(set_by_child, ID) = RESULT(message, 0) + ID; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL,
                   &posted, ^{ RESULT(message, 0) = 50; });
    retain_event(gate);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &posted, NULL, ^{
        set_user_event_status(gate, CL_COMPLETE);
        release_event(gate);
    });
    release_event(posted);
    release_event(gate);
}

kernel void marker(global int *results)
{
    clk_event_t gate = create_user_event(), written, marked;

    enqueue_kernel(AT_ONCE, 1, &gate, &written, ^{ RESULT(before_marker, ID) = 7 * ID; });
    RESULT(marker_success, 0) =
        enqueue_marker(get_default_queue(), 1, &written, &marked) == CLK_SUCCESS;
    enqueue_kernel(AT_ONCE, 1, &marked, NULL,
                   ^{ RESULT(after_marker, ID) = RESULT(before_marker, ID) + 1; });
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(written);
    release_event(marked);
}

/* A child's event is complete only when its own children are. */
kernel void grandchildren(global int *results)
{
    clk_event_t family;

    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 0, NULL, &family,
                   ^{ enqueue_kernel(AFTER_PARENT, ^{ RESULT(grandchild, ID) = 9 * ID; }); });
    enqueue_kernel(AT_ONCE, 1, &family, NULL,
                   ^{ RESULT(after_family, ID) = RESULT(grandchild, ID) + 1; });
    release_event(family);
}

/* The two times fill four words of a row, whose start is aligned for them. */
kernel void profiling(global int *results)
{
    clk_event_t gate = create_user_event(), timed;

    enqueue_kernel(AT_ONCE, 1, &gate, &timed, ^{ RESULT(profiled, ID) = ID; });
    capture_event_profiling_info(timed, CLK_PROFILING_COMMAND_EXEC_TIME, &RESULT(times, 0));
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(timed);
}
