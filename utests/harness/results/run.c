#include "run.h"

#include "files.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 128 << 20 };
#define DUMP_FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(7))

struct result *run_add(struct run *run, struct result result)
{
    APPEND(run->results, run->count, result);
    return &run->results[run->count - 1];
}

void run_free(struct run *run)
{
    for (size_t i = 0; i < run->count; i++)
        result_free(&run->results[i]);
    free(run->results);
    about_free(run->about);
    *run = (struct run){0};
}

const struct device *run_device(const struct run *run, size_t index)
{
    return devices_at(&run->about->devices, index);
}

static json_t *parse_file(const char *path)
{
    size_t length;
    char *text = file_read_or_die(path, "a results file", MAX_FILE_BYTES, &length);
    json_error_t error;
    json_t *root = json_loadb(text, length, 0, &error);
    free(text);
    if (!root && json_error_code(&error) == json_error_premature_end_of_input)
        die("%s: the results file is %s", path, length ? "truncated" : "empty");
    if (!root)
        die("%s:%d: not a results file: invalid JSON: %s", path, error.line,
            text_printable(error.text, strlen(error.text)));
    return root;
}

struct run run_read(const char *path)
{
    json_t *root = parse_file(path), *object;
    json_t *results = json_incref(json_object_get(root, "results"));
    const json_int_t schema = json_integer_value(json_object_get(root, "schema"));
    if (schema > RUN_SCHEMA)
        die("%s: its schema %lld is newer than this program's (%d); upgrade Clafoutis", path,
            schema, RUN_SCHEMA);
    if (schema < 1 || !json_is_array(results))
        die("%s: not a Clafoutis results file: it lacks \"schema\" or \"results\"", path);

    json_object_del(root, "schema");
    json_object_del(root, "results");
    struct run run = {.about = allocate(1, sizeof *run.about)};
    const char *problem = codec_read(&about_shape, run.about, root);
    if (problem)
        die("%s: %s", path, problem);
    size_t index;
    json_array_foreach(results, index, object) {
        struct result result;
        problem = result_from_json(object, &result);
        if (!problem && result.device && result.device >= run.about->devices.count)
            problem = "its \"device\" is not in \"devices\"";
        if (problem)
            die("%s: result %zu: %s", path, index + 1, problem);
        run_add(&run, result);
    }
    json_decref(results);
    json_decref(root);
    return run;
}

/* A line for each member and each result keeps the file small and easy to search. */
void run_write(const struct run *run, const char *path)
{
    struct output_file file = output_open(path);
    fprintf(file.stream, "{\"schema\": %d,\n", RUN_SCHEMA);
    const char *key;
    json_t *about = codec_write(&about_shape, run->about), *value;
    json_object_foreach(about, key, value) {
        json_t *member = json_pack("{sO}", key, value);
        fputc(' ', file.stream);
        json_dumpf(member, file.stream, DUMP_FLAGS | JSON_EMBED);
        fputs(",\n", file.stream);
        json_decref(member);
    }
    json_decref(about);
    fputs(" \"results\": [", file.stream);
    for (size_t i = 0; i < run->count; i++) {
        json_t *object = result_to_json(&run->results[i]);
        fputs(i ? ",\n  " : "\n  ", file.stream);
        json_dumpf(object, file.stream, DUMP_FLAGS);
        json_decref(object);
    }
    fputs("]}\n", file.stream);
    output_close(&file);
}
