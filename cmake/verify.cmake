# leapfrog-verify is src/verify and the objects of leapfrog_rules. It is not linked with
# leapfrog_core, so a call on an engine or on the analysis would fail to link.
find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(WARNING "Jansson was not found, so leapfrog-verify is left out")
  return()
endif()

file(GLOB checker_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/verify/*.c)
list(FILTER checker_sources EXCLUDE REGEX "/main\\.c$")
add_library(leapfrog_checker STATIC ${checker_sources})
target_include_directories(leapfrog_checker PUBLIC include src)
target_include_directories(leapfrog_checker SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_link_libraries(leapfrog_checker PUBLIC ${JANSSON_LIBRARY})

add_executable(leapfrog-verify ${PROJECT_SOURCE_DIR}/src/verify/main.c
                               $<TARGET_OBJECTS:leapfrog_rules>)
target_compile_definitions(leapfrog-verify PRIVATE LEAPFROG_VERSION="${PROJECT_VERSION}")
target_link_libraries(leapfrog-verify PRIVATE leapfrog_checker Threads::Threads m)
