# Clp finds weight functions. It is opened at run time, when first needed, so a program built with
# it still runs where it is missing; there, and in a build without it, searches do that work.
option(LEAPFROG_CLP "Find weight functions with Clp, if it is installed" ON)
if(LEAPFROG_CLP)
  find_path(CLP_INCLUDE_DIR Clp_C_Interface.h PATH_SUFFIXES coin coin-or clp/coin)
  find_library(CLP_LIBRARY Clp)
endif()
if(LEAPFROG_CLP AND CLP_INCLUDE_DIR AND CLP_LIBRARY)
  # The name with the major version is there even without the development package.
  get_filename_component(clp_file ${CLP_LIBRARY} REALPATH)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" clp_file ${clp_file})
  target_include_directories(leapfrog_core SYSTEM PRIVATE ${CLP_INCLUDE_DIR})
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/analysis/clp_native.c
                      ${PROJECT_SOURCE_DIR}/src/analysis/linear_program.c
               APPEND PROPERTY COMPILE_DEFINITIONS LEAPFROG_CLP_LIBRARY="${clp_file}")
  target_link_libraries(leapfrog_core PUBLIC ${CMAKE_DL_LIBS})
else()
  message(STATUS "Building without Clp, so no weight functions will be found")
endif()
