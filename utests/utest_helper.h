/* All that a case includes. docs/writing-a-case.md is the guide. */
#ifndef CLAFOUTIS_UTEST_HELPER_H
#define CLAFOUTIS_UTEST_HELPER_H

#include "api/opencl_headers.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "api/axes.h"
#include "api/beignet.h"
#include "api/case.h"
#include "api/check.h"
#include "api/device.h"
#include "api/measure.h"
#include "api/memory.h"
#include "api/ownership.h"
#include "api/program.h"
#include "lib/features.h"

#ifdef __cplusplus
}
#endif

#endif
