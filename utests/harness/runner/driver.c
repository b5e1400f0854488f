#include "driver.h"

#include "folders.h"
#include "hash.h"
#include "host.h"
#include "icd.h"
#include "process.h"
#include "result.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const cache_variables[] = {"POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR",
                                              "CUDA_CACHE_PATH", "NEO_CACHE_DIR"};
/* Variables that can change what a driver does, and so belong in the results. */
static const char *const recorded_prefixes[] = {
    "POCL_", "OCL_",  "CL_",  "RUSTICL_", "MESA_",           "LP_",        "GALLIUM_",
    "IGC_",  "CUDA_", "OMP_", "GPU_",     "LD_LIBRARY_PATH", "LD_PRELOAD", "GLIBC_TUNABLES"};

static void add_setting(struct driver *driver, char *setting)
{
    APPEND(driver->environment.items, driver->environment.count, setting);
}

/* What the user has set stands. */
static void add_default(struct driver *driver, const char *name, const char *value)
{
    bool given = getenv(name) != NULL;
    for (size_t i = 0; i < driver->environment.count; i++) {
        const char *setting = driver->environment.items[i];
        given |= text_starts_with(setting, name) && setting[strlen(name)] == '=';
    }
    if (!given)
        add_setting(driver, text_format("%s=%s", name, value));
}

static void record_setting(json_t *environment, const char *setting)
{
    const size_t length = strcspn(setting, "=");
    char *name = text_printable(setting, length);
    if (setting[length])
        json_object_set_new(environment, name, json_printable(setting + length + 1));
    free(name);
}

static json_t *recorded_environment(const struct driver *driver)
{
    json_t *environment = json_object();
    for (char **setting = environ; *setting; setting++)
        for (size_t i = 0; i < COUNT(recorded_prefixes); i++)
            if (text_starts_with(*setting, recorded_prefixes[i]))
                record_setting(environment, *setting);
    for (size_t i = 0; i < driver->environment.count; i++)
        record_setting(environment, driver->environment.items[i]);
    return environment;
}

static char *join(json_t *texts)
{
    char *joined = text_copy("");
    size_t index;
    json_t *text;
    json_array_foreach(texts, index, text)
        text_append(&joined, "%s%s", index ? "; " : "", json_string_value(text));
    return joined;
}

static _Noreturn void die_without_devices(const struct driver_request *request, json_t *inventory)
{
    json_t *platforms = json_object_get(inventory, "platforms");
    json_t *errors = json_object_get(inventory, "load_errors");
    if (json_array_size(platforms))
        die("the OpenCL platform has no devices (%s). Check that the hardware is present and that "
            "you may use it, or choose another driver with %s. Rusticl shows devices only with "
            "--env RUSTICL_ENABLE=llvmpipe, or your GPU driver's name",
            join(platforms), request->flag);
    if (request->path)
        die("%s %s: %s. Check that it is an OpenCL driver and that ldd finds its libraries",
            request->flag, request->path,
            json_array_size(errors) ? join(errors) : "it offers no OpenCL platform");
    die("no OpenCL driver was found%s. Install one (on Debian or Ubuntu: apt install "
        "pocl-opencl-icd), or name one with --driver",
        getenv("OCL_ICD_VENDORS") ? " where OCL_ICD_VENDORS points" : "");
}

static json_t *take_inventory(const struct driver *driver, json_t *libraries)
{
    struct process *process = process_start(&driver->environment, NULL);
    process_send(process, json_pack("{ss sO*}", "do", "inventory", "libraries", libraries));
    /* A short --timeout is meant for cases, not for loading a large driver. */
    process_extend(process, 30);
    json_t *reply = process_wait(process);
    json_t *inventory = json_incref(json_object_get(reply, "facts"));
    if (!inventory) {
        const char *output = process_take_output(process);
        die("the worker that lists the devices did not finish: %s%s%s",
            reply ? json_string_value(json_object_get(reply, "message")) : "interrupted",
            output ? "\n" : "", output ? output : "");
    }
    json_decref(reply);
    process_end(&process);
    return inventory;
}

/* Drivers rename a CPU from release to release, and put their own versions in a GPU's name. */
static void name_hardware(json_t *device)
{
    const bool is_cpu = text_equal(json_string_value(json_object_get(device, "type")), "cpu");
    char *name =
        is_cpu ? host_cpu_name() : text_copy(json_string_value(json_object_get(device, "name")));
    char *details = strstr(name, " (");
    if (details)
        *details = '\0';
    json_object_set_new(device, "hardware", json_printable(name));
    free(name);
}

/* A setting may switch a compiler pass without the driver's own cache knowing of it. */
static void choose_kernel_cache(struct driver *driver, const struct driver_request *request,
                                const char *fingerprint)
{
    uint64_t hash = strtoull(fingerprint, NULL, 16);
    for (size_t i = 0; i < request->settings.count; i++)
        hash = hash_text(hash, request->settings.items[i]);
    char *key = hash_digits(hash), *cache = folders_kernel_cache(key);
    for (size_t i = 0; i < COUNT(cache_variables); i++)
        add_default(driver, cache_variables[i], cache);
    free(cache);
    free(key);
}

struct driver driver_open(const struct driver_request *request)
{
    struct driver driver = {0};
    json_t *settings = json_array();
    for (size_t i = 0; i < request->settings.count; i++) {
        add_setting(&driver, request->settings.items[i]);
        json_array_append_new(settings, json_printable(request->settings.items[i]));
    }
    /* Unpinned, PoCL's threads share a core at random, and times differ by a factor of two. */
    if (registry_runner() == OCL_BENCHMARK_RUN && host_has_all_cores())
        add_default(&driver, "POCL_AFFINITY", "1");
    json_t *environment = recorded_environment(&driver);

    json_t *libraries = request->path ? icd_libraries(request) : NULL;
    if (libraries) {
        char *folder = icd_make_vendors_folder(folders_scratch(), libraries);
        add_setting(&driver, text_format("OCL_ICD_VENDORS=%s", folder));
        add_setting(&driver, "OCL_ICD_FILENAMES");
        free(folder);
    }
    json_t *inventory = take_inventory(&driver, libraries), *device;
    driver.devices = json_incref(json_object_get(inventory, "devices"));
    if (!json_array_size(driver.devices))
        die_without_devices(request, inventory);
    size_t index;
    json_array_foreach(driver.devices, index, device)
        name_hardware(device);

    json_t *fingerprint = json_object_get(inventory, "fingerprint");
    choose_kernel_cache(&driver, request, json_string_value(fingerprint));

    driver.about = json_pack(
        "{so* sO sO sO so so}", "path", json_printable(request->path), "fingerprint", fingerprint,
        "build", json_object_get(inventory, "build"), "libraries",
        json_object_get(inventory, "libraries"), "settings", settings, "environment", environment);
    json_decref(inventory);
    json_decref(libraries);
    return driver;
}
