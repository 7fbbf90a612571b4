# find_package(leapfrog) gives leapfrog::leapfrog, the shared library, and leapfrog::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/leapfrog-targets.cmake")
