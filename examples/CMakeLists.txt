# A project of its own, which uses the installed library.
cmake_minimum_required(VERSION 3.18)
project(solve LANGUAGES C)

find_package(leapfrog 0.1 REQUIRED)

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE leapfrog::leapfrog)

add_executable(solve-static solve.c)
target_link_libraries(solve-static PRIVATE leapfrog::static)
