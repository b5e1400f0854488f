#include "clause_link.h"

#include "text.h"

#include <ctype.h>
#include <string.h>

#define REGISTRY "https://registry.khronos.org/"
#define API_PAGE REGISTRY "OpenCL/specs/3.0-unified/html/OpenCL_API.html"
#define LANGUAGE_PAGE REGISTRY "OpenCL/specs/3.0-unified/html/OpenCL_C.html"
#define ENVIRONMENT_PAGE REGISTRY "OpenCL/specs/3.0-unified/html/OpenCL_Env.html"

static const struct document {
    const char *prefix, *page;
} documents[] = {
    {"OpenCL API, ", API_PAGE},
    {"OpenCL C, ", LANGUAGE_PAGE},
    {"OpenCL SPIR-V Environment, ", ENVIRONMENT_PAGE},
    {"SPIR-V Environment, ", ENVIRONMENT_PAGE},
    {"SPIR-V, ", REGISTRY "SPIR-V/specs/unified1/SPIRV.html"},
    {"OpenCL.std, ", REGISTRY "SPIR-V/specs/unified1/OpenCL.ExtendedInstructionSet.100.html"},
};

/* A title may hold commas. What may follow it is another title, a remark, or a constant's name. */
static size_t first_title_length(const char *titles)
{
    size_t length = 0;
    while (titles[length] && titles[length] != ';' && !text_starts_with(titles + length, " (") &&
           !text_starts_with(titles + length, ", CL_"))
        length++;
    return length;
}

/* Khronos's extensions are sections of the API's document. A vendor's has a page to itself. */
static char *page_of_extension(const char **title)
{
    const char *name = *title, *vendor = name + strlen("cl_");
    const int length = (int)strcspn(name, ",; ");
    if (text_starts_with(name + length, ", "))
        *title = name + length + strlen(", ");
    if (text_starts_with(vendor, "khr_") ||
        (text_starts_with(vendor, "ext_") && !text_starts_with(vendor, "ext_float_atomics")))
        return text_copy(API_PAGE);
    return text_format(REGISTRY "OpenCL/extensions/%.*s/%.*s.html", (int)strcspn(vendor, "_,; "),
                       vendor, length, name);
}

static char *page_of(const char **title, bool is_of_language)
{
    for (size_t i = 0; i < COUNT(documents); i++)
        if (text_starts_with(*title, documents[i].prefix)) {
            *title += strlen(documents[i].prefix);
            return text_copy(documents[i].page);
        }
    const size_t name = strspn(*title, NAME_CHARACTERS);
    if (text_starts_with(*title, "cl_") && name == strcspn(*title, ",; "))
        return page_of_extension(title);
    return text_copy(is_of_language ? LANGUAGE_PAGE : API_PAGE);
}

/* The link finds the section by its title, since anchors change between revisions. */
char *clause_link(const char *clause, bool is_of_language)
{
    char *link = page_of(&clause, is_of_language);
    const size_t length = first_title_length(clause);
    text_append(&link, "%s", length ? "#:~:text=" : "");
    for (size_t i = 0; i < length; i++)
        text_append(&link, isalnum((unsigned char)clause[i]) ? "%c" : "%%%02X",
                    (unsigned char)clause[i]);
    return link;
}
