/* The running case's outputs and mappings. */
#ifndef CLAFOUTIS_OCL_MEMORY_OBJECTS_H
#define CLAFOUTIS_OCL_MEMORY_OBJECTS_H

void memory_objects_poison_outputs(void);
/* Unmaps what ocl_map has left mapped, and clears buf[] and buf_data[]. */
void memory_objects_clear_slots(void);
void memory_objects_end_case(void);

#endif
