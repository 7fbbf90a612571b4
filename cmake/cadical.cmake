# CaDiCaL finds tours under awkward terms. Without it, searches do that work.
option(LEAPFROG_CADICAL "Find tours with CaDiCaL, if it is installed" ON)
if(LEAPFROG_CADICAL)
  find_path(CADICAL_INCLUDE_DIR ccadical.h)
  find_library(CADICAL_LIBRARY cadical)
endif()
if(LEAPFROG_CADICAL AND CADICAL_INCLUDE_DIR AND CADICAL_LIBRARY)
  target_include_directories(leapfrog_core SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/tour/find/cadical_native.c
                      ${PROJECT_SOURCE_DIR}/src/tour/find/formula.c
               APPEND PROPERTY COMPILE_DEFINITIONS LEAPFROG_HAS_CADICAL)
  target_link_libraries(leapfrog_core PUBLIC ${CADICAL_LIBRARY} stdc++ m)
else()
  message(STATUS "Building without CaDiCaL, so tours will be found without a SAT solver")
endif()
