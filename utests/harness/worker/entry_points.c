/* OpenCL's functions as the program sees them: each tells the recorder, and goes on to the ICD
 * loader's. They are hidden from shared libraries, so a driver's own calls do not come here. */
#include "die.h"
#include "recorder.h"

#include <dlfcn.h>
#include <stdatomic.h>

/* A linker drops a library from which nothing is used. */
__attribute__((used)) static void *(*const keeps_loader)(const char *) =
    clGetExtensionFunctionAddress;

static void *next_function(enum function function)
{
    static void *_Atomic found[FUNCTION_COUNT];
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

#define ENTRY_POINT(name, effect, result, ...)                                                     \
    __asm__(".hidden " #name);                                                                     \
    type_of_##result name(EACH(PARAMETER, __VA_ARGS__))                                            \
    {                                                                                              \
        __typeof__(name) *next = (__typeof__(name) *)next_function(CALL_##name);                   \
        if (!recorder_is_on())                                                                     \
            return next(EACH(ARGUMENT, __VA_ARGS__));                                              \
        struct recording recording = {.call = {CALL_##name, .words = {EACH(WORD, __VA_ARGS__)}}};  \
        recorder_enter(&recording);                                                                \
        PICK(IS_NOTHING_##result)(next(EACH(ARGUMENT, __VA_ARGS__)));                              \
    }
OPENCL_CALLS(ENTRY_POINT)
