/* The case declares each struct, and then a kernel for it with this macro. */
#define COPY_MEMBERS(to, from) (to.first = from.first, to.last = from.last)

#define COPIER(name, tag)                                                                          \
    kernel void name(uchar before, struct tag by_value, uchar after,                               \
                     global const struct tag *in_global, constant struct tag *in_constant,         \
                     global struct tag *copies, global uint *facts)                                \
    {                                                                                              \
        COPY_MEMBERS(copies[0], by_value);                                                         \
        COPY_MEMBERS(copies[1], in_global[1]);                                                     \
        COPY_MEMBERS(copies[2], in_constant[2]);                                                   \
        facts[0] = sizeof(struct tag);                                                             \
        facts[1] = (global char *)&copies->last - (global char *)copies;                           \
        facts[2] = before;                                                                         \
        facts[3] = after;                                                                          \
    }
