/* The answers by which programs find a device or a driver again. */
#include "utests/lib/platform_extension.h"
#include "utests/lib/query.h"

#define OF_DEVICE OCL_OF(DEVICE, device)

static void check_steady(const char *name, cl_device_info query, size_t size)
{
    OCL_CHECK("%s", name)
        ocl_assert_answer(OF_DEVICE, query, ocl_answer_of_size(OF_DEVICE, query, size), size);
}

static void uuid(void)
{
    ocl_require_extension("cl_khr_device_uuid");
    check_steady("device", CL_DEVICE_UUID_KHR, CL_UUID_SIZE_KHR);
    check_steady("driver", CL_DRIVER_UUID_KHR, CL_UUID_SIZE_KHR);
    /* Without a valid LUID the answers are undefined, but asking is no error. */
    OCL_CHECK("luid") {
        const bool is_valid =
            ocl_answer_number(OF_DEVICE, CL_DEVICE_LUID_VALID_KHR, sizeof(cl_bool));
        uint8_t luid[CL_LUID_SIZE_KHR];
        cl_uint mask = 0;

        OCL_CALL(ocl_query, OF_DEVICE, CL_DEVICE_LUID_KHR, sizeof luid, luid, NULL);
        OCL_CALL(ocl_query, OF_DEVICE, CL_DEVICE_NODE_MASK_KHR, sizeof mask, &mask, NULL);
        OCL_ASSERT(!is_valid || __builtin_popcount(mask) == 1);
    }
}

/* PCI has 8 bits for a bus, and 8 for a device and its function together. */
static void pci_bus(void)
{
    ocl_require_extension("cl_khr_pci_bus_info");

    const cl_device_pci_bus_info_khr *place =
        ocl_answer_of_size(OF_DEVICE, CL_DEVICE_PCI_BUS_INFO_KHR, sizeof *place);
    OCL_ASSERT(place->pci_bus < 256 && place->pci_device < 32 && place->pci_function < 256);
    check_steady("steady", CL_DEVICE_PCI_BUS_INFO_KHR, sizeof *place);
}

static void icd(void)
{
    const struct ocl_queried of = OCL_OF(PLATFORM, platform);

    ocl_require_platform_extension("cl_khr_icd");
    OCL_CHECK("suffix")
        OCL_ASSERT(*ocl_answer_text(of, CL_PLATFORM_ICD_SUFFIX_KHR) != '\0');
    OCL_CHECK("unknown_function")
        OCL_ASSERT(!clGetExtensionFunctionAddressForPlatform(platform, "clNoSuchFunctionKHR"));
}

OCL_NAMED_CASE(device_identity, "device_identity", uuid,
               "Asks for the device's UUIDs and place on the bus, and the platform's suffix.")
{
    OCL_UTEST("uuid", .covers = "cl_khr_device_uuid");
    OCL_UTEST("pci_bus", .run = pci_bus, .covers = "cl_khr_pci_bus_info");
    OCL_UTEST("icd", .run = icd, .covers = "cl_khr_icd");
}

OCL_CLAUSE("Querying Devices; Querying Platform Info")
