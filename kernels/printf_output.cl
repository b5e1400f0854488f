kernel void count(uint first, uint lines)
{
    for (uint i = 0; i < lines; i++)
        printf("%u\n", first + (uint)get_global_id(0) * lines + i);
}

kernel void pointers(global int *in_global, constant int *in_constant, local int *in_local)
{
    int in_private[2];

    printf("%p\n%p\n", (global void *)in_global, (global void *)(in_global + 1));
    printf("%p\n%p\n", (constant void *)in_constant, (constant void *)(in_constant + 1));
    printf("%p\n%p\n", (local void *)in_local, (local void *)(in_local + 1));
    printf("%p\n%p\n", (private void *)in_private, (private void *)(in_private + 1));
}

uint print_one(uint number)
{
    printf("%u\n", number);
    return number + 1;
}

void print_two(uint first)
{
    print_one(print_one(first));
}

/* Prints six numbers in order: by itself, one call deep and two calls deep. */
kernel void through_functions(uint first)
{
    print_two(first);
    printf("%u\n", first + 2);
    print_two(print_one(first + 3));
}
