/* Cases written for Beignet include this for cl_file_map_t, which api/beignet_files.h declares. */
#include "utest_helper.hpp"
