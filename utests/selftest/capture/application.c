/* An OpenCL program that knows nothing of Clafoutis. Each argument names a scene to play, and each
 * scene prints a sum of what it reads back. */
#include "utests/api/opencl_headers.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 64, PART = 1024, THREADS = 4 };
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const char source[] =
    "#include \"real.h\"\n"
    "typedef struct { real value; short tag; } pair;\n"
    "kernel void add(global const int *a, global const int *b, global int *sum, int more)\n"
    "{ int i = get_global_id(0); sum[i] = a[i] + (b ? b[i] : 0) + more; }\n"
    "kernel void scale(global pair *p, local real *room)\n"
    "{ int i = get_global_id(0); room[i] = p[i].value; barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  p[i].value = room[63 - i] * FACTOR; p[i].tag = i; }\n"
    "kernel void shrink(read_only image2d_t in, sampler_t s, write_only image2d_t out)\n"
    "{ int2 p = (int2)(get_global_id(0), 0);\n"
    "  write_imagef(out, p, read_imagef(in, s, (float2)(p.x / 32.0f, 0.0f))); }\n"
    "kernel void follow(global const ulong *list, global int *out)\n"
    "{ int i = get_global_id(0); out[i] = ((global int *)list[0])[i] + 1; }\n"
    "kernel void stamp(global ulong *address, global int *steady)\n"
    "{ *address = (ulong)address; *steady = 7; }\n";

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void check(cl_int status)
{
    if (status != CL_SUCCESS) {
        printf("error %d\n", status);
        exit(9);
    }
}

static cl_program from_source(const char *text)
{
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

static cl_mem numbers(size_t count, cl_mem_flags flags)
{
    int values[2 * PART];
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = (int)i;
    return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, count * sizeof(int), values, NULL);
}

static void print_sum(const unsigned *values)
{
    unsigned sum = 0;
    for (int i = 0; i < ITEMS; i++)
        sum = 31 * sum + values[i];
    printf("%u\n", sum);
}

static void show(cl_mem buffer)
{
    unsigned values[ITEMS];
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    print_sum(values);
}

static cl_kernel with_memory(cl_program built, const char *name, cl_uint count, const cl_mem *all)
{
    cl_kernel made = clCreateKernel(built, name, NULL);
    for (cl_uint i = 0; i < count; i++)
        check(clSetKernelArg(made, i, sizeof(cl_mem), &all[i]));
    return made;
}

static void launch_after(cl_command_queue to, cl_kernel kernel, cl_event gate)
{
    check(clEnqueueNDRangeKernel(to, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){ITEMS},
                                 gate != NULL, gate ? &gate : NULL, NULL));
}

static void launch(cl_kernel kernel)
{
    launch_after(queue, kernel, NULL);
}

static cl_kernel adding(cl_program built, cl_mem a, cl_mem b, cl_mem sum, int more)
{
    cl_kernel made = with_memory(built, "add", 3, (cl_mem[]){a, b, sum});
    check(clSetKernelArg(made, 3, sizeof more, &more));
    return made;
}

static void add_with(cl_program built, int more)
{
    cl_mem sum = numbers(ITEMS, 0);
    launch(adding(built, numbers(ITEMS, CL_MEM_HOST_NO_ACCESS), NULL, sum, more));
    show(sum);
}

static void plain(void)
{
    add_with(program, 1);
}

static void many(void)
{
    for (int more = 0; more < 5; more++)
        add_with(program, more);
}

static void aliased(void)
{
    cl_mem whole = numbers((size_t)2 * PART, 0);
    const cl_buffer_region second = {PART * sizeof(int), ITEMS * sizeof(int)};
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &second, NULL);
    launch(adding(program, whole, part, part, 2));
    show(part);
}

static void structs(void)
{
    struct {
        float value;
        short tag, padding;
    } pairs[ITEMS] = {{0}};
    for (int i = 0; i < ITEMS; i++)
        pairs[i].value = (float)i + 1;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof pairs, pairs, NULL);
    cl_kernel kernel = with_memory(program, "scale", 1, &buffer);
    check(clSetKernelArg(kernel, 1, ITEMS * sizeof(float), NULL));
    launch(kernel);
    show(buffer);
}

static void images(void)
{
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, ITEMS, .image_height = 1};
    unsigned pixels[ITEMS];
    for (unsigned i = 0; i < ITEMS; i++)
        pixels[i] = 0x01020304 * i;
    cl_mem in = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape,
                              pixels, NULL);
    cl_mem out = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &shape, NULL, NULL);
    cl_sampler sampler =
        clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel = with_memory(program, "shrink", 1, &in);
    check(clSetKernelArg(kernel, 1, sizeof(cl_sampler), &sampler));
    check(clSetKernelArg(kernel, 2, sizeof(cl_mem), &out));
    launch(kernel);
    check(clEnqueueReadImage(queue, out, CL_TRUE, (size_t[3]){0}, (size_t[]){ITEMS, 1, 1}, 0, 0,
                             pixels, 0, NULL, NULL));
    print_sum(pixels);
}

/* The kernel finds its input through an address that lies in other memory. */
static void follow(void *(*allocate)(size_t), cl_int (*set)(cl_kernel, cl_uint, const void *))
{
    cl_ulong *list = allocate(sizeof *list);
    unsigned *in = allocate(sizeof *in * 2 * ITEMS), *out = allocate(sizeof *out * 2 * ITEMS);
    if (!list || !in || !out) {
        puts("no such memory");
        return;
    }
    for (unsigned i = 0; i < 2 * ITEMS; i++)
        in[i] = out[i] = 3 * i;
    *list = (uintptr_t)(in + 5);
    cl_kernel kernel = clCreateKernel(program, "follow", NULL);
    check(set(kernel, 0, list));
    check(set(kernel, 1, out + 8));
    launch(kernel);
    check(clFinish(queue));
    print_sum(out + 8);
}

static void *allocate_svm(size_t size)
{
    return clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, size, 0);
}

static void svm(void)
{
    follow(allocate_svm, clSetKernelArgSVMPointer);
}

static void *allocate_usm(size_t size)
{
    void *(*allocate)(cl_context, const cl_ulong *, size_t, cl_uint, cl_int *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clHostMemAllocINTEL");
    return allocate ? allocate(context, NULL, size, 0, NULL) : NULL;
}

static void usm(void)
{
    follow(allocate_usm,
           clGetExtensionFunctionAddressForPlatform(platform, "clSetKernelArgMemPointerINTEL"));
}

static void linked(void)
{
    cl_program header = from_source("#pragma once\nint twice(int);\ntypedef int number;\n");
    cl_program parts[] = {
        from_source("#include \"twice.h\"\n#include \"twice.h\"\n"
                    "kernel void doubled(global number *p) { p[get_global_id(0)] = twice(K); }"),
        from_source("int twice(int x) { return 2 * x; }")};
    check(clCompileProgram(parts[0], 0, NULL, "-DK=21", 1, &header, (const char *[]){"twice.h"},
                           NULL, NULL));
    check(clCompileProgram(parts[1], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_mem out = numbers(ITEMS, 0);
    launch(with_memory(clLinkProgram(context, 1, &device, NULL, 2, parts, NULL, NULL, NULL),
                       "doubled", 1, &out));
    show(out);
}

/* From the file "binary", which the first run writes. */
static void cached(void)
{
    static unsigned char binary[1 << 22];
    FILE *file = fopen("binary", "a+b");
    size_t size = fread(binary, 1, sizeof binary, file);
    if (!size) {
        check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(void *), (void *[]){binary},
                               NULL));
        fwrite(binary, 1, size, file);
    }
    fclose(file);
    cl_program loaded = clCreateProgramWithBinary(context, 1, &device, &size,
                                                  (const unsigned char *[]){binary}, NULL, NULL);
    check(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
    add_with(loaded, 3);
}

/* The input changes after the launch is enqueued, and before it may run. */
static void held(void)
{
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    cl_event gate = clCreateUserEvent(context, NULL);
    cl_mem in = numbers(ITEMS, 0), sum = numbers(ITEMS, 0);
    launch_after(queue, adding(program, in, NULL, sum, 4), gate);
    launch(adding(program, sum, NULL, sum, 5));
    check(clEnqueueWriteBuffer(other, in, CL_TRUE, 0, sizeof(int), &(int){1000}, 0, NULL, NULL));
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    show(sum);
}

static void *add_on_thread(void *more)
{
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem sum = numbers(ITEMS, 0);
    launch_after(own, adding(program, sum, sum, sum, *(int *)more), NULL);
    check(clFinish(own));
    return sum;
}

static void threads(void)
{
    static int more[THREADS] = {10, 11, 12, 13};
    pthread_t all[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&all[i], NULL, add_on_thread, &more[i]);
    for (int i = 0; i < THREADS; i++) {
        void *sum;
        pthread_join(all[i], &sum);
        show(sum);
    }
}

static void coarse_svm(void)
{
    unsigned values[ITEMS], *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof values, 0);
    cl_kernel kernel = adding(program, NULL, NULL, NULL, 6);
    check(clEnqueueSVMMemFill(queue, shared, &(int){7}, sizeof(int), sizeof values, 0, NULL, NULL));
    for (cl_uint i = 0; i < 3; i++)
        check(clSetKernelArgSVMPointer(kernel, i, shared));
    launch(kernel);
    check(clEnqueueSVMMemcpy(queue, CL_TRUE, values, shared, sizeof values, 0, NULL, NULL));
    print_sum(values);
}

static void out_of_order(void)
{
    cl_command_queue unordered =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_mem sum = numbers(ITEMS, 0);
    cl_event filled;
    check(clEnqueueFillBuffer(unordered, sum, &(int){8}, sizeof(int), 0, ITEMS * sizeof(int), 0,
                              NULL, &filled));
    launch_after(unordered, adding(program, sum, sum, sum, 7), filled);
    check(clFinish(unordered));
    show(sum);
}

static void varying(void)
{
    cl_mem both[] = {numbers(ITEMS, 0), numbers(ITEMS, 0)};
    check(clEnqueueTask(queue, with_memory(program, "stamp", 2, both), 0, NULL, NULL));
    show(both[1]);
}

/* The second launch reads through a null pointer. */
static void fatal_addition(void)
{
    add_with(program, 1);
    cl_mem sum = numbers(ITEMS, 0);
    launch(adding(program, NULL, NULL, sum, 0));
    show(sum);
}

static void CL_CALLBACK crash(cl_program built, void *unused)
{
    (void)built, (void)unused;
    raise(SIGKILL);
}

static void fatal_build(void)
{
    clBuildProgram(from_source("kernel void never_built(void) {}"), 0, NULL, "-DX", crash, NULL);
}

#define SCENE(name)                                                                                \
    {                                                                                              \
#name, name                                                                                \
    }
static const struct {
    const char *name;
    void (*play)(void);
} scenes[] = {SCENE(plain),          SCENE(many),        SCENE(aliased),    SCENE(structs),
              SCENE(images),         SCENE(svm),         SCENE(usm),        SCENE(linked),
              SCENE(cached),         SCENE(held),        SCENE(threads),    SCENE(varying),
              SCENE(fatal_addition), SCENE(fatal_build), SCENE(coarse_svm), SCENE(out_of_order)};

/* The folder "headers" must have real.h. */
int main(int argc, char **argv)
{
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = from_source(source);
    check(clBuildProgram(program, 0, NULL, "-I headers -DFACTOR=1.5f", NULL, NULL));
    for (int i = 1; i < argc; i++)
        for (size_t k = 0; k < COUNT(scenes); k++)
            if (strcmp(argv[i], scenes[k].name) == 0)
                scenes[k].play();
    return 0;
}
