/* Each work-item adds 100 to its own copy of an argument, and stores the sum of that copy. */
struct three {
    int a[3];
};

struct many {
    int a[200];
};

#define SUM(s) (s.a[0] + s.a[1] + s.a[2])

kernel void read_at_index(struct three s, global int *out)
{
    const size_t id = get_global_id(0);
    out[id] = s.a[id % 3] + s.a[(id + 1) % 3] + s.a[(id + 2) % 3] + 100;
}

kernel void write_at_constant(struct three s, global int *out)
{
    s.a[1] += 100;
    out[get_global_id(0)] = SUM(s);
}

kernel void write_at_index(struct three s, global int *out)
{
    s.a[get_global_id(0) % 3] += 100;
    out[get_global_id(0)] = SUM(s);
}

kernel void write_to_copy(struct three s, global int *out)
{
    struct three copy = s;
    copy.a[get_global_id(0) % 3] += 100;
    out[get_global_id(0)] = SUM(copy);
}

kernel void write_before_barrier(struct three s, global int *out)
{
    if (get_global_id(0) % 2)
        s.a[0] += 100;
    else
        s.a[2] += 100;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = SUM(s);
}

/* A kernel that is called as a function gets a copy too. */
kernel void write_in_called_kernel(struct three s, global int *out)
{
    write_at_constant(s, out);
    out[get_global_id(0)] += s.a[1] - 7;
}

kernel void read_large(struct many s, global int *out)
{
    int sum = 100;
    for (size_t i = 0; i < 200; i++)
        sum += s.a[(i + get_global_id(0)) % 200];
    out[get_global_id(0)] = sum;
}

kernel void write_vector(int3 v, global int *out)
{
    ((int *)&v)[get_global_id(0) % 3] += 100;
    out[get_global_id(0)] = v.x + v.y + v.z;
}
