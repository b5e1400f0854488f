#include "offers.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ANSWER = 1 << 20 };

/* To be freed; a zero byte follows it. */
static void *ask(cl_device_id device, cl_device_info query, size_t *size)
{
    *size = 0;
    if (clGetDeviceInfo(device, query, 0, NULL, size) != CL_SUCCESS || *size > MAX_ANSWER)
        *size = 0;
    char *answer = allocate(*size + 1, 1);
    if (*size && clGetDeviceInfo(device, query, *size, answer, NULL) != CL_SUCCESS)
        *size = 0;
    answer[*size] = '\0';
    return answer;
}

/* Takes over `word`. */
static void add_once(struct words *offers, char *word)
{
    text_replace(&word, text_printable(word, strlen(word)));
    if (*word && !words_contain(offers, word))
        words_add(offers, word);
    free(word);
}

static void add_words(struct words *offers, cl_device_id device, cl_device_info query)
{
    char *text = ask(device, query, &(size_t){0});
    for (char *rest = text; rest;)
        add_once(offers, text_copy(strsep(&rest, " ")));
    free(text);
}

static cl_version version_in(cl_device_id device, cl_device_info query)
{
    char *text = ask(device, query, &(size_t){0}), *end;
    const cl_uint major = strtoul(text + strcspn(text, "0123456789"), &end, 10);
    const cl_uint minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    free(text);
    return CL_MAKE_VERSION(major, minor, 0);
}

static void add_version(struct words *offers, const char *of, cl_version version)
{
    add_once(offers,
             text_format("%s_%u.%u", of, CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version)));
}

/* OpenCL_1.2 stands for its language too. */
static void add_language(struct words *offers, cl_version version)
{
    if (CL_VERSION_MAJOR(version) >= 2)
        add_version(offers, "OpenCL_C", version);
}

static void add_lists_of_3_0(struct words *offers, cl_device_id device)
{
    size_t size;
    cl_name_version *entries = ask(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &size);
    for (size_t i = 0; i < size / sizeof *entries; i++)
        add_language(offers, entries[i].version);
    free(entries);
    entries = ask(device, CL_DEVICE_OPENCL_C_FEATURES, &size);
    for (size_t i = 0; i < size / sizeof *entries; i++)
        add_once(offers, text_format("%.*s", (int)sizeof entries[i].name, entries[i].name));
    free(entries);
}

struct words offers_of(cl_device_id device)
{
    static const cl_version earlier[] = {CL_MAKE_VERSION(1, 2, 0), CL_MAKE_VERSION(2, 0, 0),
                                         CL_MAKE_VERSION(2, 1, 0), CL_MAKE_VERSION(2, 2, 0),
                                         CL_MAKE_VERSION(3, 0, 0), CL_MAKE_VERSION(3, 1, 0)};
    const cl_version version = version_in(device, CL_DEVICE_VERSION);
    struct words offers = {0};
    for (size_t i = 0; i < COUNT(earlier) && earlier[i] < version; i++)
        add_version(&offers, "OpenCL", earlier[i]);
    add_version(&offers, "OpenCL", version);
    add_words(&offers, device, CL_DEVICE_IL_VERSION);
    add_language(&offers, version_in(device, CL_DEVICE_OPENCL_C_VERSION));
    if (CL_VERSION_MAJOR(version) >= 3)
        add_lists_of_3_0(&offers, device);
    add_words(&offers, device, CL_DEVICE_EXTENSIONS);
    return offers;
}
