kernel void increment(global uint *words)
{
    words[get_global_id(0)] += 1;
}

typedef struct node {
    global struct node *next;
    uint value;
} node;

/* Each node's value comes to depend on all those before it. */
kernel void walk(global void *head)
{
    uint digest = 0;
    for (global node *at = head; at; at = at->next)
        digest = at->value += digest * 31;
}
