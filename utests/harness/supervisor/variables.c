#include "variables.h"

#include "hash.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const cache_variables[] = {"POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR",
                                              "CUDA_CACHE_PATH", "NEO_CACHE_DIR",
                                              "AMD_COMGR_CACHE_DIR"};

/* clang-format off */
static const char *const driver_prefixes[] = {
    "POCL_", "OCLGRIND_",
    "CUDA_CACHE_", "CUDA_DISABLE_", "CUDA_FORCE_",   /* NVIDIA */
    "OPENCL_LAYERS", "CL_CONFIG_",                   /* the loader's layers; Intel's CPU runtime */
    "AMD_", "GPU_", "HSA_", "ROC_", "ROCR_",         /* AMD */
    "IGC_", "NEO_", "NEOReadDebugKeys", "ZE_",       /* Intel's GPU runtime */
    "CLVK_", "CLSPV_", "VK_",                        /* clvk */
    "RUSTICL_", "CLOVER_", "CLC_DEBUG", "MESA_", "GALLIUM_", "GALLIVM_", "LP_", "NIR_", "ACO_",
    "RADV_", "R600_", "INTEL_DEBUG", "INTEL_SIMD_DEBUG", "ZINK_", "PAN_MESA_", "FD_MESA_", "IR3_",
    "ASAHI_", "NOUVEAU_", "NV50_", "V3D_",           /* Mesa */
};
/* These choose the driver, the device or how the host runs, but no kernel's code. */
static const char *const host_prefixes[] = {
    "OCL_", "OPENCL_", "CL_", "OMP_", "LD_LIBRARY_PATH=", "LD_PRELOAD=", "GLIBC_TUNABLES=",
    "CUDA_VISIBLE_DEVICES=", "CUDA_DEVICE_", "CUDA_LAUNCH_", "CUDA_MODULE_",
    "ASAN_OPTIONS=", "LSAN_OPTIONS=", "MSAN_OPTIONS=", "TSAN_OPTIONS=", "UBSAN_OPTIONS=",
};
/* clang-format on */

static bool starts_with_any(const char *setting, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(setting, prefixes[i]))
            return true;
    return false;
}

static bool is_for_driver(const char *setting)
{
    return starts_with_any(setting, driver_prefixes, COUNT(driver_prefixes));
}

static char *name_of(const char *setting)
{
    return text_format("%.*s", (int)strcspn(setting, "="), setting);
}

/* `setting` is "K" or "K=V". */
static bool has_name_of(const struct words *settings, const char *setting)
{
    const size_t length = strcspn(setting, "=");
    for (size_t i = 0; i < settings->count; i++)
        if (strncmp(settings->items[i], setting, length) == 0 && settings->items[i][length] == '=')
            return true;
    return false;
}

struct words variables_inherited(const struct words *overridden)
{
    struct words inherited = {0};
    for (char **setting = environ; *setting; setting++)
        if ((is_for_driver(*setting) ||
             starts_with_any(*setting, host_prefixes, COUNT(host_prefixes))) &&
            strchr(*setting, '=') && !has_name_of(overridden, *setting))
            words_add(&inherited, *setting);
    return inherited;
}

uint64_t variables_hash_for_cache(const struct words *inherited)
{
    /* A sum, because their order is the shell's. */
    uint64_t sum = 0;
    for (size_t i = 0; i < inherited->count; i++)
        if (is_for_driver(inherited->items[i]))
            sum += random_mix(hash_text(HASH_START, inherited->items[i]));
    return sum;
}

void variables_record(struct named_texts *environment, const struct words *settings)
{
    for (size_t i = 0; i < settings->count; i++) {
        char *name = name_of(settings->items[i]);
        named_texts_set(environment, name, settings->items[i] + strlen(name) + 1);
        free(name);
    }
}

void variables_add_default(struct words *settings, const char *name, const char *value)
{
    if (!getenv(name) && !has_name_of(settings, name))
        APPEND(settings->items, settings->count, text_format("%s=%s", name, value));
}

void variables_add_caches(struct words *settings, const char *folder)
{
    for (size_t i = 0; i < COUNT(cache_variables); i++)
        variables_add_default(settings, cache_variables[i], folder);
}

bool variables_apply(const struct words *settings)
{
    bool changed = false;
    for (size_t i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i], *equals = strchr(setting, '=');
        const struct words later = {settings->items + i + 1, settings->count - i - 1};
        char *name = name_of(setting);
        if (!has_name_of(&later, setting) &&
            !text_equal(getenv(name), equals ? equals + 1 : NULL)) {
            changed = true;
            if (equals)
                setenv(name, equals + 1, true);
            else
                unsetenv(name);
        }
        free(name);
    }
    return changed;
}
