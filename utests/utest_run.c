#include "supervisor.h"

int main(int argc, char **argv)
{
    return utest_main(argc, argv);
}
