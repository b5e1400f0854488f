/* Variables in global memory that belong to the program. */
#include "named_results.h"

struct record {
    char letter;
    float3 place;
    short numbers[3];
};

struct node {
    int value;
    global struct node *next;
};

global int zeroed[ITEMS];
global uchar odd_byte = 200;
global int8 vector = (int8)(1, 2, 3, 4, 5, 6, 7, 8);
int without_qualifier = -7;
static global short partly[ITEMS] = {3, 6, [5] = 9};
global struct record record = {'x', (float3)(0.5f, 1.5f, 2.5f), {4, -5, 6}};
global union {
    float real;
    int bits;
} either = {1.0f};
global char text[] = "abcdefghijklmnop";
global uchar aligned_byte __attribute__((aligned(128)));
global atomic_int atomic_number = ATOMIC_VAR_INIT(42);
global atomic_flag flag = ATOMIC_FLAG_INIT;

global int table[] = {10, 11, 12, 13};
constant int fixed[] = {20, 21, 22, 23};
global int *global into_table = &table[2];
global int *constant fixed_into_table = table + 1;
constant int *global into_constant = &fixed[3];
global short *global into_record = &record.numbers[1];
global int *global nowhere;
global struct node ring[] = {{1, &ring[2]}, {2, &ring[0]}, {3, &ring[1]}};

global int totals[ITEMS];
global int launches;

int count_call(int i)
{
    static global int calls[ITEMS] = {100};
    return ++calls[i];
}

kernel void initializers(global int *results)
{
    static global int in_kernel = 77;
    const int i = get_global_id(0);

    RESULT(zeroed, i) = zeroed[i];
    RESULT(byte, i) = odd_byte;
    RESULT(vector, i) = i % 2 ? vector.s7 : vector.s0;
    RESULT(without_qualifier, i) = without_qualifier;
    RESULT(partly_initialized, i) = partly[i];
    RESULT(in_struct, i) = record.letter + 2 * record.place.z + record.numbers[i % 3];
    RESULT(in_union, i) = either.bits;
    RESULT(string, i) = text[i + 1];
    RESULT(misalignment, i) = (uintptr_t)(&aligned_byte + i % 2) % 128;
    RESULT(in_kernel, i) = in_kernel;
    RESULT(atomic, i) =
        atomic_load_explicit(&atomic_number, memory_order_relaxed, memory_scope_work_group);
    RESULT(flag, i) =
        i == 0 &&
        atomic_flag_test_and_set_explicit(&flag, memory_order_relaxed, memory_scope_work_group);
}

kernel void pointers(global int *results)
{
    const int i = get_global_id(0);

    RESULT(to_element, i) = into_table[i % 2];
    RESULT(to_constant, i) = into_constant[-(i % 4)];
    RESULT(to_member, i) = *into_record;
    RESULT(null, i) = nowhere == NULL;
    RESULT(constant_pointer, i) = fixed_into_table[i % 3];
}

kernel void pointers_in_structs(global int *results)
{
    const int i = get_global_id(0);
    global struct node *node = ring;

    for (int step = 0; step < i; step++)
        node = node->next;
    RESULT(ring, i) = node->value;
}

kernel void change(int amount)
{
    const int i = get_global_id(0);

    totals[i] += amount * i;
    count_call(i);
    if (i == 0) {
        launches++;
        *into_table += amount;
        nowhere = &totals[3];
    }
}

kernel void report(global int *results)
{
    const int i = get_global_id(0);

    RESULT(array, i) = totals[i];
    RESULT(scalar, i) = launches;
    RESULT(in_function, i) = count_call(i);
    RESULT(written_through_pointer, i) = table[2];
    RESULT(stored_pointer, i) = nowhere ? *nowhere : 0;
}
