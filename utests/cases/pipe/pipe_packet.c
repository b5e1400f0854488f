/* One end of the pipe is used in the way under test, and the other by one work-item, in order. */
#include "utests/lib/groups.h"
#include "utests/lib/language.h"
#include "utests/lib/types.h"

/* A packet's first byte tells which it is. */
enum { GROUP = 20, PACKETS = 12 * GROUP };

static const struct packet {
    const char *name;
    enum ocl_type_id element;
    unsigned count; /* of elements */
    bool is_quick;
} packet_types[] = {
    {"uchar", OCL_UCHAR, 1, true},
    {"short", OCL_SHORT, 1, false},
    {"int", OCL_INT, 1, false},
    {"ulong", OCL_ULONG, 1, false},
    {"half", OCL_HALF, 1, false},
    {"double", OCL_DOUBLE, 1, false},
    {"char3", OCL_CHAR, 3, false},
    {"float3", OCL_FLOAT, 3, true},
    {"ushort8", OCL_USHORT, 8, false},
    {"long16", OCL_LONG, 16, false},
    {"double2", OCL_DOUBLE, 2, false},
    {"small_struct", OCL_UCHAR, 12, true},
    {"largest_struct", OCL_UINT, 256, false},
};

static const char *const ways[] = {"in_order", "plain", "reserved", "work_group", "sub_group"};
enum { IN_ORDER, SUB_GROUP = OCL_COUNT(ways) - 1 };

static const cl_int *move(const char *verb, int way, cl_mem pipe, cl_mem packets)
{
    ocl_kernel(ocl_format("%s_%s", verb, ways[way]));
    buf[0] = ocl_output_buffer(PACKETS * sizeof(cl_int));
    buf[1] = ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint));
    OCL_ARGS(pipe, packets, buf[0], buf[1]);
    globals[0] = way == IN_ORDER ? 1 : PACKETS;
    locals[0] = way == IN_ORDER ? 1 : ocl_fit_group(GROUP);
    OCL_NDRANGE(1);

    const cl_int *places = ocl_read(buf[0]);
    for (size_t n = 0; n < PACKETS; n++)
        if (places[n] < 0) {
            ocl_give_range(NULL, &places[n], sizeof *places, 0, PACKETS);
            OCL_FAIL("%s_%s could not move packet %zu of %d", verb, ways[way], n, PACKETS);
        }
    return places;
}

static void check_transfer(const struct packet *packet, int writing, int reading)
{
    const struct ocl_type *element = &ocl_types[packet->element];
    const size_t stride = ocl_padded_width(packet->count), size = stride * element->size;
    cl_uchar *sent = ocl_random_elements(element, PACKETS * stride);
    cl_mem pipe, output = ocl_output_buffer(PACKETS * size);

    for (size_t n = 0; n < PACKETS; n++)
        sent[n * size] = n;
    OCL_CALL2(clCreatePipe, pipe, ctx, 0, size, PACKETS, NULL);
    const cl_int *written = move("write", writing, pipe, ocl_input_buffer(sent, PACKETS * size));
    const cl_int *read = move("read", reading, pipe, output);
    const cl_uchar *received = ocl_read(output);

    bool has_come[UCHAR_MAX + 1] = {false};
    for (size_t n = 0; n < PACKETS; n++) {
        const size_t which = received[n * size];
        ocl_trying("packet %zu of those received, which says that it was sent as %zu", n, which);
        OCL_ASSERT(which < PACKETS && !has_come[which]);
        has_come[which] = true;
        OCL_ASSERT_BYTES(&received[n * size], &sent[which * size], packet->count * element->size);
        /* A reservation's packets stay together and in order. */
        if (written[which] > 0 || read[n] > 0 || (n && writing == IN_ORDER && reading == IN_ORDER))
            OCL_ASSERT(n > 0 && received[(n - 1) * size] == which - 1);
    }
}

static void pipe_packet(void)
{
    const struct packet *packet = ocl_axis_row("packet");
    const int way = ocl_axis_value("way");
    const char *language = ocl_require_language_2_feature("__opencl_c_pipes");

    ocl_require_type(&ocl_types[packet->element]);
    if (way == SUB_GROUP && !ocl_has_sub_group_functions())
        ocl_skip("needs sub-groups");
    ocl_build(ocl_format("%s%s%s", ocl_type_pragma(&ocl_types[packet->element]),
                         ocl_extension_pragmas("cl_khr_subgroups"),
                         ocl_kernel_source("pipe_packet.cl")),
              ocl_format("%s -DP=%s -DPACKETS=%d -DBY_SUB_GROUP=%d", language, packet->name,
                         PACKETS, way == SUB_GROUP));
    OCL_CHECK("write")
        check_transfer(packet, way, IN_ORDER);
    if (way != IN_ORDER)
        OCL_CHECK("read")
            check_transfer(packet, IN_ORDER, way);
}

OCL_CASE(pipe_packet, "Packets of each type go through a pipe, singly and by each reservation.")
{
    OCL_AXIS(packet, packet_types)
        OCL_AXIS_NAMES(way, ways)
            OCL_UTEST("{packet}_{way}",
                      .slow = way == SUB_GROUP ? packet != packet_types : !packet->is_quick);
}

OCL_CLAUSE("OpenCL C, Pipe Functions")
OCL_COVERS("__opencl_c_pipes OpenCL_2.0 OpenCL_C_2.0")
