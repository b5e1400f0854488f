# The SPIR-V cases and --via.
clafoutis_add_python_selftests()
