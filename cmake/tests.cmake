# Each tests/*_test.sh is a script that is given the program's path. Each tests/*_test.c is a cmocka
# program, linked with tests/support/*.c, and with the certificate checker if it includes one of its
# headers. All run in the top folder of the source.
function(add_leapfrog_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

file(GLOB test_scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/*_test.sh)
foreach(script IN LISTS test_scripts)
  get_filename_component(name ${script} NAME_WE)
  add_leapfrog_test(${name}.sh bash ${script} $<TARGET_FILE:leapfrog>)
endforeach()

# The longest goes first, so that the others fill the time beside it.
set_tests_properties(coq_test.sh PROPERTIES COST 100)

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(STATUS "cmocka was not found, so the unit tests are left out")
  return()
endif()

add_library(test_base INTERFACE)
target_include_directories(test_base INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(test_base SYSTEM INTERFACE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_base INTERFACE leapfrog_core ${CMOCKA_LIBRARY})

file(GLOB support_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/*.c)
set(test_libraries test_base)
if(support_sources)
  add_library(test_support STATIC ${support_sources})
  target_link_libraries(test_support PUBLIC test_base)
  set(test_libraries test_support)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/*_test.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  file(STRINGS ${source} uses_checker REGEX "#include \"verify/[a-z_]+\\.h\"")
  if(uses_checker AND NOT TARGET leapfrog_checker)
    continue()
  endif()
  add_executable(${name} ${source})
  if(uses_checker)
    target_link_libraries(${name} PRIVATE leapfrog_checker)
  endif()
  target_link_libraries(${name} PRIVATE ${test_libraries})
  add_leapfrog_test(${name} ${name})
endforeach()
