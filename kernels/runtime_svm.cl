kernel void increment(global uint *words)
{
    words[get_global_id(0)] += 1;
}

typedef struct node {
    global struct node *next;
    uint value;
} node;

kernel void walk(global void *head)
{
    uint digest = 0;
    for (global node *at = head; at; at = at->next)
        digest = digest * 31 + at->value;
    ((global node *)head)->value = digest;
}
