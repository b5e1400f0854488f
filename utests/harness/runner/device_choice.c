#include "device_choice.h"

#include "table.h"
#include "text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *device_text(json_t *device, const char *key)
{
    const char *text = json_string_value(json_object_get(device, key));
    return text ? text : "";
}

void devices_print(json_t *devices, FILE *out)
{
    static const char *const keys[] = {"index", "type", "name", "platform", "driver_version"};
    struct table *table = table_new("P:D|type|device|platform|driver");
    size_t index;
    json_t *device;
    json_array_foreach(devices, index, device)
        for (size_t i = 0; i < COUNT(keys); i++)
            table_add(table, COLOUR_NONE, "%s", device_text(device, keys[i]));
    table_print(table, out, TABLE_TEXT);
}

static bool has_type(json_t *device, const char *type)
{
    return strcasecmp(device_text(device, "type"), type) == 0;
}

static bool fits_spec(json_t *device, const char *spec)
{
    if (strcasecmp(spec, "all") == 0)
        return true;
    if (!strcasecmp(spec, "cpu") || !strcasecmp(spec, "gpu") || !strcasecmp(spec, "accelerator"))
        return has_type(device, spec);
    if (strchr(spec, ':') && !spec[strspn(spec, "0123456789:")])
        return text_equal(spec, device_text(device, "index"));
    return *spec && (strcasestr(device_text(device, "name"), spec) ||
                     strcasestr(device_text(device, "platform"), spec) ||
                     strcasestr(device_text(device, "platform_version"), spec));
}

/* CL_DEVICE_INDEX counts a platform's devices of the type asked for, as in the Khronos suite. */
static json_t *fitting_environment(json_t *devices)
{
    static const char type_prefix[] = "CL_DEVICE_TYPE_";
    const char *type = text_from_environment("CL_DEVICE_TYPE", "all");
    const char *wanted = text_from_environment("CL_DEVICE_INDEX", NULL);
    if (strncasecmp(type, type_prefix, strlen(type_prefix)) == 0)
        type += strlen(type_prefix);
    const bool any_type = !strcasecmp(type, "all") || !strcasecmp(type, "default");
    char *platform = text_format("%s:*", text_from_environment("CL_PLATFORM_INDEX", "*"));

    json_t *fitting = json_array(), *device;
    size_t index, rank = 0;
    json_array_foreach(devices, index, device) {
        if (text_ends_with(device_text(device, "index"), ":0"))
            rank = 0;
        if (fnmatch(platform, device_text(device, "index"), 0) != 0 ||
            !(any_type || has_type(device, type)))
            continue;
        if (!wanted || rank++ == text_to_whole(wanted, "CL_DEVICE_INDEX", 0, UINT16_MAX))
            json_array_append(fitting, device);
    }
    free(platform);
    return fitting;
}

json_t *devices_choose(json_t *devices, const char *spec)
{
    json_t *fitting = spec ? json_array() : fitting_environment(devices), *device;
    size_t index;
    json_array_foreach(devices, index, device)
        if (spec && fits_spec(device, spec))
            json_array_append(fitting, device);
    if (!json_array_size(fitting)) {
        devices_print(devices, stderr);
        if (spec)
            die("no device matches --device '%s'; choose one of those above", spec);
        die("no device matches CL_PLATFORM_INDEX, CL_DEVICE_INDEX and CL_DEVICE_TYPE; unset them, "
            "or choose one of those above with --device");
    }
    if (spec && strcasecmp(spec, "all") == 0)
        return fitting;

    json_t *best = json_array_get(fitting, 0);
    json_array_foreach(fitting, index, device)
        if (has_type(device, "gpu") && !has_type(best, "gpu"))
            best = device;
    json_t *chosen = json_pack("[O]", best);
    json_decref(fitting);
    return chosen;
}

json_t *devices_counterpart(json_t *devices, json_t *device)
{
    static const char *const by_importance[] = {"type", "hardware", "platform", "index"};
    json_t *best = NULL, *candidate;
    unsigned best_score = 0;
    size_t index;
    json_array_foreach(devices, index, candidate) {
        unsigned score = 1;
        for (size_t i = 0; i < COUNT(by_importance); i++)
            score = 2 * score + text_equal(device_text(candidate, by_importance[i]),
                                           device_text(device, by_importance[i]));
        if (score > best_score) {
            best = candidate;
            best_score = score;
        }
    }
    return best;
}
