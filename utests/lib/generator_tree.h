/* Trees: random kernels like those of real programs, with typed expressions, structs, pointers,
 * helper functions, every kind of loop and jump, barriers and collectives. A model on the host
 * keeps them free of undefined behaviour, and predicts every bit of their output. */
#ifndef CLAFOUTIS_LIB_GENERATOR_TREE_H
#define CLAFOUTIS_LIB_GENERATOR_TREE_H

#include "utests/utest_helper.h"

struct ocl_tree;

/* What a tree may use. */
struct ocl_tree_limits {
    size_t items, sides[3]; /* of a group */
    size_t local_bytes;
    int types;            /* a set, as in types.h */
    const char *language; /* the option for OpenCL C 2.0 or later, or NULL */
    bool has_collectives, has_sub_groups;
};
struct ocl_tree_limits ocl_tree_limits_of_device(void);

/* A tree of about that many statements, which is freed when the case ends. It needs no device, and
 * equal arguments give an equal tree on every host. */
struct ocl_tree *ocl_tree_generate(uint64_t seed, int statements,
                                   const struct ocl_tree_limits *limits);
/* For a case that is declared with ocl_fuzzable: makes each statement and operator a part. */
void ocl_tree_drop_parts(struct ocl_tree *tree);
/* The tree as the OpenCL C kernel `generated`. */
const char *ocl_tree_source(struct ocl_tree *tree);
size_t ocl_tree_group_size(const struct ocl_tree *tree);

/* Builds it, and makes it `program` and `kernel`. With `is_cold`, its source is unique. */
void ocl_tree_build(struct ocl_tree *tree, bool is_cold);
/* The same with `salt` as a constant in its code, which also defeats a cache of the compiler's
 * later stages. The results stay the same. */
void ocl_tree_build_salted(struct ocl_tree *tree, cl_uint salt);
/* Launches that kernel, and waits for it. */
void ocl_tree_launch(struct ocl_tree *tree);
/* Fails unless every result of that launch is the model's. */
void ocl_tree_check_results(struct ocl_tree *tree);

#define ocl_tree_build(...) OCL_AT(ocl_tree_build(__VA_ARGS__))
#define ocl_tree_build_salted(...) OCL_AT(ocl_tree_build_salted(__VA_ARGS__))
#define ocl_tree_launch(...) OCL_AT(ocl_tree_launch(__VA_ARGS__))
#define ocl_tree_check_results(...) OCL_AT(ocl_tree_check_results(__VA_ARGS__))

#endif
