#include "origin.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

char *origin_text(cl_device_id described)
{
    char driver[256] = "", version[256] = "", name[256] = "";
    cl_platform_id owner = NULL;
    clGetDeviceInfo(described, CL_DEVICE_PLATFORM, sizeof owner, &owner, NULL);
    clGetPlatformInfo(owner, CL_PLATFORM_NAME, sizeof driver - 1, driver, NULL);
    clGetDeviceInfo(described, CL_DRIVER_VERSION, sizeof version - 1, version, NULL);
    clGetDeviceInfo(described, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    char *text =
        text_format("%s %s, on %s", text_trim(driver), text_trim(version), text_trim(name));
    text_replace(&text, text_printable(text, strcspn(text, "\r\n")));
    return text;
}
