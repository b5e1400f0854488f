/* The names of the forms in which a program can reach the driver. */
#ifndef CLAFOUTIS_REGISTRY_FORMS_H
#define CLAFOUTIS_REGISTRY_FORMS_H

#include "utests/api/case.h"

/* "" for plain source. */
const char *form_name(enum ocl_form form);
/* Dies at an unknown name. NULL and "" are plain source. */
enum ocl_form form_named(const char *name);

#endif
