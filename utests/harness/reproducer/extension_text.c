#include "extension_text.h"

#include "call_text.h"
#include "text.h"
#include "updates.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char function_finder[] =
    "\nstatic void *extension_function(cl_platform_id platform, const char *name)\n"
    "{\n"
    "    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);\n"
    "    if (!function) {\n"
    "        fprintf(stderr, \"the driver has no %s\\n\", name);\n"
    "        exit(2);\n"
    "    }\n"
    "    return function;\n"
    "}\n";

static const char revision_check[] =
    "\nstatic void need_revision(cl_device_id device, const char *name, cl_uint first, cl_uint "
    "end)\n"
    "{\n"
    "    static cl_name_version all[1024];\n"
    "    clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof all, all, NULL);\n"
    "    for (int i = 0; i < 1024; i++)\n"
    "        if (!strcmp(all[i].name, name) && all[i].version >= first && all[i].version < end)\n"
    "            return;\n"
    "    fprintf(stderr, \"the device has no revision of %s with these parameters\\n\", name);\n"
    "    exit(2);\n"
    "}\n";

static const char command_buffer_types[] =
    "\ntypedef struct _cl_command_buffer_khr *cl_command_buffer_khr;\n"
    "typedef struct _cl_mutable_command_khr *cl_mutable_command_khr;\n"
    "typedef cl_uint cl_sync_point_khr;\n";

static const char semaphore_type[] = "\ntypedef struct _cl_semaphore_khr *cl_semaphore_khr;\n";

/* Arguments and execution information have one layout. */
static const char update_types[] =
    "struct entry { cl_uint index; size_t size; const void *value; };\n"
    "struct dispatch_config {\n"
    "    cl_mutable_command_khr command;\n"
    "    cl_uint num_args, num_svm_args, num_exec_infos, work_dim;\n"
    "    const struct entry *arg_list, *arg_svm_list, *exec_info_list;\n"
    "    const size_t *global_work_offset, *global_work_size, *local_work_size;\n"
    "};\n";

static void check_revision(struct writer *writer, enum revision revision)
{
    const struct revision_info *info = &revisions[revision];
    if (!info->extension || writer->replay->checked_revisions & 1U << revision)
        return;
    writer->replay->checked_revisions |= 1U << revision;
    listing_add(writer->listing, "need_revision(device, \"%s\", %#x, %#x);", info->extension,
                info->first, info->end);
}

void extension_declare(struct writer *writer)
{
    const struct call *call = &writer->step->call;
    const struct function_info *function = &functions[call->function];
    if (!function->is_extension || writer->replay->is_declared[call->function])
        return;
    writer->replay->is_declared[call->function] = true;
    check_revision(writer, function->revision);
    char *parameters = NULL;
    for (int i = 0; i < call_arity(call); i++)
        text_append(&parameters, "%s%s", i ? ", " : "", kinds[call_kind(call, i)].type);
    listing_add(writer->listing, "%s (*%s)(%s) = extension_function(platform, \"%s\");",
                kinds[function->result].type, function->name, parameters, function->name);
    free(parameters);
}

static bool uses_kind(const struct replay *replay, enum kind kind)
{
    for (enum function function = 0; function < FUNCTION_COUNT; function++)
        if (replay->is_declared[function] &&
            (functions[function].result == kind ||
             call_find(&(struct call){.function = function}, kind) >= 0))
            return true;
    return false;
}

void extension_append_heading(char **text, const struct replay *replay)
{
    if (uses_kind(replay, KIND_COMMANDS) || uses_kind(replay, KIND_MUTABLE))
        text_append(text, "%s", command_buffer_types);
    if (uses_kind(replay, KIND_UPDATES))
        text_append(text, "%s", update_types);
    if (uses_kind(replay, KIND_SEMAPHORE) || uses_kind(replay, KIND_SEMAPHORES))
        text_append(text, "%s", semaphore_type);
    if (memchr(replay->is_declared, true, sizeof replay->is_declared))
        text_append(text, "%s", function_finder);
    if (replay->checked_revisions)
        text_append(text, "%s", revision_check);
}

struct update_reader {
    struct writer *writer;
    struct bytes parts;
    size_t next;
    char *text;
};

static void append_owned(struct update_reader *reader, const char *before, char *item)
{
    text_append(&reader->text, "%s%s", before, item ? item : "NULL");
    free(item);
}

/* NULL for a null pointer. */
static char *value_text(struct writer *writer, const struct update_part *part, bool is_address)
{
    const struct bytes value = {part->value, part->length};
    if (!part->pointer)
        return NULL;
    if (is_address)
        return writer_name(writer, KIND_SVM_IN, part->pointer);
    writer->replay->is_unfaithful |= part->length < part->size;
    char *handle = writer_handle_value(writer, value);
    return handle ? handle
                  : text_copy(writer_add_bytes(writer, "value", value,
                                               value.length ? value.length : 1, -1));
}

static void append_entries(struct update_reader *reader, const void *list, cl_uint count,
                           bool are_addresses)
{
    text_append(&reader->text, list ? ", (struct entry[]){" : ", NULL");
    for (size_t i = 0; i < updates_entry_count(list, count); i++) {
        struct update_part part;
        updates_part(reader->parts, reader->next++, &part);
        text_append(&reader->text, "%s{%" PRIu64 ", %" PRIu64, i ? ", " : "", part.index,
                    part.size);
        append_owned(reader, ", ", value_text(reader->writer, &part, are_addresses));
        text_append(&reader->text, "}");
    }
    if (list)
        text_append(&reader->text, count ? "}" : "{0}}");
}

static void append_config(struct update_reader *reader,
                          const struct ocl_mutable_dispatch_config *config)
{
    append_owned(reader, "&(struct dispatch_config){",
                 config->command
                     ? writer_name(reader->writer, KIND_MUTABLE, (uintptr_t)config->command)
                     : NULL);
    text_append(&reader->text, ", %u, %u, %u, %u", config->num_args, config->num_svm_args,
                config->num_exec_infos, config->work_dim);
    append_entries(reader, config->arg_list, config->num_args, false);
    append_entries(reader, config->arg_svm_list, config->num_svm_args, true);
    append_entries(reader, config->exec_info_list, config->num_exec_infos, false);
    for (int i = 0; i < 3; i++) {
        struct update_part sizes;
        updates_part(reader->parts, reader->next++, &sizes);
        append_owned(reader, ", ",
                     sizes.pointer
                         ? list_text(KIND_RANGE, (struct bytes){sizes.value, sizes.length},
                                     (struct namer){0})
                         : NULL);
    }
    text_append(&reader->text, "}, ");
}

char *extension_updates_text(struct writer *writer, int index)
{
    struct update_reader reader = {writer, writer->step->call.data[index],
                                   .text = text_copy("(const void *[]){")};
    for (struct update_part part; updates_part(reader.parts, reader.next++, &part);)
        if (part.pointer)
            append_config(&reader, &part.config);
        else
            text_append(&reader.text, "NULL, ");
    text_append(&reader.text, "NULL}");
    return reader.text;
}
