#include "run.h"

#include "files.h"
#include "text.h"

#include <math.h>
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
    json_decref(run->about);
    *run = (struct run){0};
}

json_t *run_member(const struct run *run, const char *path)
{
    json_t *member = run->about;
    for (const char *key = path; member && key;) {
        const size_t length = strcspn(key, ".");
        char *name = text_format("%.*s", (int)length, key);
        member = json_object_get(member, name);
        free(name);
        key = key[length] ? key + length + 1 : NULL;
    }
    return member;
}

static const char *text_or_empty(json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *run_text(const struct run *run, const char *path)
{
    return text_or_empty(run_member(run, path));
}

double run_number(const struct run *run, const char *path)
{
    json_t *member = run_member(run, path);
    return json_is_number(member) ? json_number_value(member) : NAN;
}

const char *run_device_text(const struct run *run, size_t device, const char *key)
{
    return text_or_empty(json_object_get(json_array_get(run_member(run, "devices"), device), key));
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
        die("%s:%d: not a results file: invalid JSON: %s", path, error.line, error.text);
    return root;
}

struct run run_read(const char *path)
{
    struct run run = {.about = parse_file(path)};
    json_t *results = json_object_get(run.about, "results"), *object;
    const json_int_t schema = json_integer_value(json_object_get(run.about, "schema"));
    if (schema > RUN_SCHEMA)
        die("%s: its schema %lld is newer than this program's (%d); upgrade Clafoutis", path,
            schema, RUN_SCHEMA);
    if (schema < 1 || !json_is_array(results))
        die("%s: not a Clafoutis results file: it lacks \"schema\" or \"results\"", path);

    const size_t devices = json_array_size(run_member(&run, "devices"));
    size_t index;
    json_array_foreach(results, index, object) {
        struct result result;
        const char *problem = result_from_json(object, &result);
        if (!problem && result.device && result.device >= devices)
            problem = "its \"device\" is not in \"devices\"";
        if (problem)
            die("%s: result %zu: %s", path, index + 1, problem);
        run_add(&run, result);
    }
    json_object_del(run.about, "schema");
    json_object_del(run.about, "results");
    return run;
}

/* A line for each member and each result keeps the file small and easy to search. */
void run_write(const struct run *run, const char *path)
{
    struct output_file file = output_open(path);
    fprintf(file.stream, "{\"schema\": %d,\n", RUN_SCHEMA);
    const char *key;
    json_t *value;
    json_object_foreach(run->about, key, value) {
        json_t *member = json_pack("{sO}", key, value);
        fputc(' ', file.stream);
        json_dumpf(member, file.stream, DUMP_FLAGS | JSON_EMBED);
        fputs(",\n", file.stream);
        json_decref(member);
    }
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
