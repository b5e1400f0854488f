#include "driver.h"

#include "folders.h"
#include "hash.h"
#include "host.h"
#include "icd.h"
#include "process.h"
#include "text.h"
#include "variables.h"

#include <stdlib.h>
#include <string.h>

enum { INVENTORY_EXIT_SECONDS = 5 };

static _Noreturn void die_without_devices(const struct driver_request *request,
                                          const struct inventory *inventory)
{
    const struct words *errors = &inventory->load_errors;
    if (inventory->platforms.count)
        die("the OpenCL platform has no devices (%s). Check that the hardware is present and that "
            "you may use it, or choose another driver with %s. Rusticl shows devices only with "
            "--env RUSTICL_ENABLE=llvmpipe, or your GPU driver's name",
            words_join(&inventory->platforms, "; "), request->flag);
    if (request->path)
        die("%s %s: %s. Check that it is an OpenCL driver and that ldd finds its libraries",
            request->flag, request->path,
            errors->count ? words_join(errors, "; ") : "it offers no OpenCL platform");
    die("no OpenCL driver was found%s. Install one (on Debian or Ubuntu: apt install "
        "pocl-opencl-icd), or name one with --driver",
        getenv("OCL_ICD_VENDORS") ? " where OCL_ICD_VENDORS points" : "");
}

/* The reply is to be freed. */
static struct reply take_inventory(const struct options *options, const struct driver *driver)
{
    const struct set_up set_up = {driver->libraries, .wants_code_hash = options->shard_count != 0};
    /* Its own cache is not known yet, but PoCL has no devices without one that it can write to. */
    struct words environment;
    codec_copy(&words_shape, &environment, &driver->environment);
    char *cache = folders_kernel_cache("inventory");
    variables_add_caches(&environment, cache);
    struct process *process = process_start(options, &environment, &set_up);
    words_free(&environment);
    free(cache);
    process_send(process, &(struct request){.kind = REQUEST_INVENTORY});
    /* A short --timeout is meant for cases, not for loading a large driver. */
    process_extend(process, 30);
    struct reply reply;
    const bool replied = process_wait(process, &reply);
    if (!replied || reply.check.status != STATUS_PASS) {
        if (replied)
            process_explain_loss(process, &reply.check);
        const char *output = process_take_output(process).text;
        die("the worker that lists the devices did not finish: %s%s%s",
            replied ? reply.check.message : "interrupted", output ? "\n" : "",
            output ? output : "");
    }
    /* Whatever goes wrong in its exit shows again in the workers that run cases. */
    struct reply exit;
    if (process_quit(process, INVENTORY_EXIT_SECONDS, &exit))
        reply_free(&exit);
    process_end(&process);
    return reply;
}

/* Drivers rename a CPU from release to release, and put their own versions in a GPU's name. */
static void name_hardware(struct device *device)
{
    char *name = text_equal(device->type, "cpu") ? host_cpu_name() : text_copy(device->name);
    char *details = strstr(name, " (");
    if (details)
        *details = '\0';
    text_replace(&device->hardware, name);
}

/* A setting may switch a compiler pass without the driver's own cache knowing of it. */
static void choose_kernel_cache(struct driver *driver, const struct driver_request *request,
                                const struct words *inherited)
{
    uint64_t hash =
        strtoull(driver->identity.fingerprint, NULL, 16) + variables_hash_for_cache(inherited);
    for (size_t i = 0; i < request->settings.count; i++)
        hash = hash_text(hash, request->settings.items[i]);
    char *key = hash_digits(hash);
    driver->kernel_cache = folders_kernel_cache(key);
    free(key);
}

struct driver driver_open(const struct options *options, const struct driver_request *request)
{
    struct driver driver = {0};
    codec_copy(&words_shape, &driver.environment, &request->settings);
    /* Unpinned, PoCL's threads share a core at random, and times differ by a factor of two. */
    if (registry_runner() == OCL_BENCHMARK_RUN && host_has_all_cores())
        variables_add_default(&driver.environment, "POCL_AFFINITY", "1");
    struct words inherited = variables_inherited(&request->settings);
    struct named_texts environment = {0};
    variables_record(&environment, &inherited);
    variables_record(&environment, &driver.environment);

    if (request->path) {
        driver.libraries = icd_libraries(request);
        char *folder = icd_make_vendors_folder(folders_scratch(), &driver.libraries);
        APPEND(driver.environment.items, driver.environment.count,
               text_format("OCL_ICD_VENDORS=%s", folder));
        words_add(&driver.environment, "OCL_ICD_FILENAMES");
        free(folder);
    }
    struct reply reply = take_inventory(options, &driver);
    if (!reply.inventory.devices.count)
        die_without_devices(request, &reply.inventory);
    codec_copy(&devices_shape, &driver.devices, &reply.inventory.devices);
    codec_copy(&driver_identity_shape, &driver.identity, &reply.inventory.driver);
    codec_copy(&named_texts_shape, &driver.files, &reply.inventory.files);
    reply_free(&reply);

    for (size_t i = 0; i < driver.devices.count; i++)
        name_hardware(&driver.devices.items[i]);
    text_replace(&driver.identity.path, text_copy(request->path ? request->path : ""));
    codec_copy(&words_shape, &driver.identity.settings, &request->settings);
    driver.identity.environment = environment;
    choose_kernel_cache(&driver, request, &inherited);
    /* After a capture, the driver's own cache has the application's kernels. */
    if (!options->mark_varying)
        variables_add_caches(&driver.environment, driver.kernel_cache);
    words_free(&inherited);
    return driver;
}
