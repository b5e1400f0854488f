# The recorder of OpenCL calls, and the reproducers that --dump makes from it.
clafoutis_add_python_selftests()
