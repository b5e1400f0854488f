#include "clafoutis_main.h"

int main(int argc, char **argv)
{
    return clafoutis_utest_main(argc, argv);
}
