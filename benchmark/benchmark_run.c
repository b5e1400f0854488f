#include "clafoutis_main.h"

int main(int argc, char **argv)
{
    return clafoutis_benchmark_main(argc, argv);
}
