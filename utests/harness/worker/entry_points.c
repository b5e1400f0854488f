/* OpenCL's functions as the program sees them: each tells the recorder, and goes on to the ICD
 * loader's. They are hidden from shared libraries, so a driver's own calls do not come here. */
#include "entry_points.h"

#include "die.h"
#include "recorder.h"
#include "text.h"
#include "tracing.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>

#ifndef CLAFOUTIS_LAYER
/* A linker drops a library from which nothing is used. */
__attribute__((used)) static void *(*const keeps_loader)(const char *) =
    clGetExtensionFunctionAddress;
#endif

/* The loader's functions, and the driver's for extensions. */
static void *_Atomic found[FUNCTION_COUNT];
static extension_lookup *given_lookup;

void entry_points_forward(enum function function, void *address)
{
    found[function] = address;
}

void entry_points_forward_lookup(extension_lookup *lookup)
{
    given_lookup = lookup;
}

static void *next_function(enum function function)
{
    void *address = atomic_load_explicit(&found[function], memory_order_relaxed);
    if (!address)
        found[function] = address = dlsym(RTLD_NEXT, functions[function].name);
    if (!address)
        die("the OpenCL loader has no %s", functions[function].name);
    return address;
}

#define TYPE_OF_KIND(kind, type, ...) typedef type type_of_##kind;
PARAMETER_KINDS(TYPE_OF_KIND)

#define PARAMETER(kind, place) type_of_##kind argument##place
#define ARGUMENT(kind, place) argument##place
/* Through uintptr_t, flags would lose their upper half on a 32-bit host. */
#define AS_WORD(value) _Generic(value, cl_ulong : (value), default : (uint64_t)(uintptr_t)(value))
#define WORD(kind, place) AS_WORD(argument##place)

/* clSVMFree alone has no result. */
#define IS_NOTHING_NOTHING , RETURN_NOTHING
#define SECOND(first, second, ...) second
#define PICK(...) SECOND(__VA_ARGS__, RETURN_RESULT, )
#define RETURN_NOTHING(call) call, recorder_leave(&recording, 0)
#define RETURN_RESULT(call)                                                                        \
    __auto_type result = call;                                                                     \
    recorder_leave(&recording, (uintptr_t)result);                                                 \
    return result

#define DEFINE(name, function, result, ...)                                                        \
    type_of_##result name(EACH(PARAMETER, __VA_ARGS__))                                            \
    {                                                                                              \
        __typeof__(name) *next = (__typeof__(name) *)next_function(function);                      \
        if (!recorder_is_on())                                                                     \
            return next(EACH(ARGUMENT, __VA_ARGS__));                                              \
        struct recording recording = {.call = {function, .words = {EACH(WORD, __VA_ARGS__)}}};     \
        recorder_enter(&recording);                                                                \
        PICK(IS_NOTHING_##result)(next(EACH(ARGUMENT, __VA_ARGS__)));                              \
    }

#define ENTRY_POINT(name, effect, result, ...)                                                     \
    __asm__(".hidden " #name);                                                                     \
    DEFINE(name, CALL_##name, result, __VA_ARGS__)
OPENCL_CALLS(ENTRY_POINT)

#define STAND_IN(name, revision, effect, result, ...)                                              \
    static DEFINE(for_##name##revision, CALL_##name##revision, result, __VA_ARGS__)
EXTENSION_CALLS(STAND_IN)

#define STAND_IN_ROW(name, revision, ...) [CALL_##name##revision] = (void *)for_##name##revision,
static void *const stand_ins[FUNCTION_COUNT] = {EXTENSION_CALLS(STAND_IN_ROW)};

/* A call that the recorder does not see. */
#define UNRECORDED(name) ((__typeof__(name) *)next_function(CALL_##name))

/* 0 if the device does not say. */
static cl_version device_revision(cl_device_id device, const char *extension)
{
    const cl_device_info query = CL_DEVICE_EXTENSIONS_WITH_VERSION;
    size_t size = 0;
    cl_version version = 0;
    if (UNRECORDED(clGetDeviceInfo)(device, query, 0, NULL, &size) != CL_SUCCESS)
        return 0;
    cl_name_version *listed = allocate(size / sizeof *listed + 1, sizeof *listed);
    UNRECORDED(clGetDeviceInfo)(device, query, size, listed, NULL);
    for (size_t i = 0; i < size / sizeof *listed; i++)
        if (text_equal(listed[i].name, extension))
            version = listed[i].version;
    free(listed);
    return version;
}

static bool has_revision(cl_platform_id platform, const struct revision_info *revision)
{
    if (!revision->extension)
        return true;
    cl_device_id devices[64] = {0};
    cl_version version = 0;
    UNRECORDED(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, COUNT(devices), devices, NULL);
    for (size_t i = 0; i < COUNT(devices) && devices[i] && !version; i++)
        version = device_revision(devices[i], revision->extension);
    return version >= revision->first && version < revision->end;
}

/* A stand-in serves the first driver that is asked for its function. */
static void *stand_in_for(cl_platform_id platform, const char *name, void *address)
{
    for (enum function function = 0; function < FUNCTION_COUNT; function++)
        if (stand_ins[function] && found[function] == address &&
            text_equal(functions[function].name, name))
            return stand_ins[function];
    for (enum function function = 0; function < FUNCTION_COUNT; function++) {
        void *served = NULL;
        if (stand_ins[function] && text_equal(functions[function].name, name) &&
            has_revision(platform, &revisions[functions[function].revision]) &&
            (atomic_compare_exchange_strong(&found[function], &served, address) ||
             served == address))
            return stand_ins[function];
    }
    tracing_note_gap();
    return address;
}

__asm__(".hidden clGetExtensionFunctionAddressForPlatform");
void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name)
{
    extension_lookup *next =
        given_lookup ? given_lookup : (extension_lookup *)dlsym(RTLD_NEXT, __func__);
    if (!next)
        die("the OpenCL loader has no %s", __func__);
    void *address = next(platform, func_name);
    return address && func_name ? stand_in_for(platform, func_name, address) : address;
}
