#include "benchmarks.h"

int main(int argc, char **argv)
{
    return benchmark_main(argc, argv);
}
