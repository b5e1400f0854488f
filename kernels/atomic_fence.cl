/* Each work-item posts a message and raises its flag. It then takes the message of the work-item
 * opposite if that flag is up already, or else its own, so nothing waits. */
#define PASS(messages, flags, base, after_writing, before_reading)                                 \
    messages[base + own] = sent[first + own];                                                      \
    after_writing;                                                                                 \
    atomic_xchg(&flags[base + own], 1);                                                            \
    sender = atomic_or(&flags[base + opposite], 0) ? opposite : own;                               \
    before_reading;                                                                                \
    message = messages[base + sender]

kernel void atomic_fence(global const uint *sent, volatile global uint *global_messages,
                         volatile global uint *global_flags, global uint *senders,
                         global uint *received, uint variant)
{
    volatile local uint local_messages[GROUP], local_flags[GROUP];
    const uint own = get_local_id(0), opposite = get_local_size(0) - 1 - own;
    const uint first = get_global_id(0) - own;
    uint sender = 0, message = 0;

    local_messages[own] = local_flags[own] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    switch (variant) {
    case 0:
        PASS(global_messages, global_flags, first, mem_fence(CLK_GLOBAL_MEM_FENCE),
             mem_fence(CLK_GLOBAL_MEM_FENCE));
        break;
    case 1:
        PASS(local_messages, local_flags, 0, mem_fence(CLK_LOCAL_MEM_FENCE),
             mem_fence(CLK_LOCAL_MEM_FENCE));
        break;
    case 2:
        PASS(global_messages, global_flags, first, write_mem_fence(CLK_GLOBAL_MEM_FENCE),
             read_mem_fence(CLK_GLOBAL_MEM_FENCE));
        break;
    case 3:
        PASS(local_messages, local_flags, 0, write_mem_fence(CLK_LOCAL_MEM_FENCE),
             read_mem_fence(CLK_LOCAL_MEM_FENCE));
        break;
    case 4:
        PASS((global_messages + first), local_flags, 0,
             mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE),
             mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE));
        break;
    }
    senders[first + own] = first + sender;
    received[first + own] = message;
}
