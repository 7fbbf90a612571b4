# leapfrog-mpi is the program again, with a team of ranks behind it. Nothing else needs MPI.
if(LEAPFROG_MPI)
  find_package(MPI COMPONENTS C QUIET)
endif()
if(NOT LEAPFROG_MPI OR NOT MPI_C_FOUND)
  message(STATUS "Building without MPI, so leapfrog-mpi is left out")
  return()
endif()

file(GLOB mpi_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/mpi/*.c)
add_executable(leapfrog-mpi ${mpi_sources})
target_include_directories(leapfrog-mpi PRIVATE src/cli)
target_link_libraries(leapfrog-mpi PRIVATE leapfrog_cli MPI::MPI_C)
