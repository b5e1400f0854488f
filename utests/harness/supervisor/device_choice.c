#include "device_choice.h"

#include "table.h"
#include "text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void devices_print(const struct devices *devices, FILE *out)
{
    struct table *table = table_new("P:D|type|device|platform|driver");
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = &devices->items[i];
        const char *const cells[] = {device->index, device->type, device->name, device->platform,
                                     device->driver_version};
        for (size_t j = 0; j < COUNT(cells); j++)
            table_add(table, COLOUR_NONE, "%s", cells[j]);
    }
    table_print(table, out, TABLE_TEXT);
}

static bool has_type(const struct device *device, const char *type)
{
    return strcasecmp(device->type, type) == 0;
}

static bool fits_spec(const struct device *device, const char *spec)
{
    if (strcasecmp(spec, "all") == 0)
        return true;
    if (!strcasecmp(spec, "cpu") || !strcasecmp(spec, "gpu") || !strcasecmp(spec, "accelerator"))
        return has_type(device, spec);
    if (strchr(spec, ':') && !spec[strspn(spec, "0123456789:")])
        return text_equal(spec, device->index);
    return *spec && (strcasestr(device->name, spec) || strcasestr(device->platform, spec) ||
                     strcasestr(device->platform_version, spec));
}

/* CL_DEVICE_INDEX counts a platform's devices of the type asked for, as in the Khronos suite. */
static struct devices fitting_environment(const struct devices *devices)
{
    static const char type_prefix[] = "CL_DEVICE_TYPE_";
    const char *type = text_from_environment("CL_DEVICE_TYPE", "all");
    const char *wanted = text_from_environment("CL_DEVICE_INDEX", NULL);
    if (strncasecmp(type, type_prefix, strlen(type_prefix)) == 0)
        type += strlen(type_prefix);
    const bool any_type = !strcasecmp(type, "all") || !strcasecmp(type, "default");
    char *platform = text_format("%s:*", text_from_environment("CL_PLATFORM_INDEX", "*"));

    struct devices fitting = {0};
    for (size_t i = 0, rank = 0; i < devices->count; i++) {
        const struct device *device = &devices->items[i];
        if (text_ends_with(device->index, ":0"))
            rank = 0;
        if (fnmatch(platform, device->index, 0) != 0 || !(any_type || has_type(device, type)))
            continue;
        if (!wanted || rank++ == text_to_whole(wanted, "CL_DEVICE_INDEX", 0, UINT16_MAX))
            devices_add(&fitting, device);
    }
    free(platform);
    return fitting;
}

struct devices devices_choose(const struct devices *devices, const char *spec)
{
    struct devices fitting = spec ? (struct devices){0} : fitting_environment(devices);
    for (size_t i = 0; spec && i < devices->count; i++)
        if (fits_spec(&devices->items[i], spec))
            devices_add(&fitting, &devices->items[i]);
    if (!fitting.count) {
        devices_print(devices, stderr);
        if (spec)
            die("no device matches --device '%s'; choose one of those above", spec);
        die("no device matches CL_PLATFORM_INDEX, CL_DEVICE_INDEX and CL_DEVICE_TYPE; unset them, "
            "or choose one of those above with --device");
    }
    if (spec && strcasecmp(spec, "all") == 0)
        return fitting;

    const struct device *best = fitting.items;
    for (size_t i = 0; i < fitting.count; i++)
        if (has_type(&fitting.items[i], "gpu") && !has_type(best, "gpu"))
            best = &fitting.items[i];
    struct devices chosen = {0};
    devices_add(&chosen, best);
    codec_free(&devices_shape, &fitting);
    return chosen;
}

/* Each likeness outweighs all those after it. */
static int likeness(const struct device *a, const struct device *b)
{
    return 8 * text_equal(a->type, b->type) + 4 * text_equal(a->hardware, b->hardware) +
           2 * text_equal(a->platform, b->platform) + text_equal(a->index, b->index);
}

const struct device *devices_counterpart(const struct devices *devices, const struct device *device)
{
    const struct device *best = devices->items;
    for (size_t i = 1; i < devices->count; i++)
        if (likeness(&devices->items[i], device) > likeness(best, device))
            best = &devices->items[i];
    return best;
}
