kernel void increment(global uint *words)
{
    words[get_global_id(0)] += 1;
}

/* Addresses travel as integers, which OpenCL C 1.2 allows too. */
typedef struct {
    ulong next, value;
} node;

kernel void walk(global node *head)
{
    ulong digest = 0;
    for (global node *at = head; at; at = (global node *)(size_t)at->next)
        digest = digest * 31 + at->value;
    head->value = digest;
}
