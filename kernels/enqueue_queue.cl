/* Enqueues a child on the given queue, and another on the default one. */
kernel void enqueue_queue(global int *out, queue_t given)
{
    enqueue_kernel(given, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ out[0] = 11; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ out[1] = 22; });
}
