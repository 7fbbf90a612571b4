# leapfrog-mpi is the program again, with a team of ranks behind it. Nothing else needs MPI.
if(LEAPFROG_MPI)
  # Debian can have several MPIs at once, and gives each a suffix. The tests use MPICH.
  if(NOT MPI_HOME AND NOT DEFINED ENV{MPI_HOME} AND NOT MPI_EXECUTABLE_SUFFIX)
    find_program(MPI_C_COMPILER mpicc.mpich)
  endif()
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
