# find_package(leapfrog) gives leapfrog::leapfrog, the shared library, and leapfrog::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

# Where /lib is a link to /usr/lib, only the real path leads back to the header.
get_filename_component(_leapfrog_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_leapfrog_folder}/leapfrog-targets.cmake")
unset(_leapfrog_folder)
