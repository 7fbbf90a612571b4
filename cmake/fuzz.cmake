# Each tests/fuzz/NAME_fuzzer.c is a libFuzzer program. `./dev fuzz` gives the compiler's flags.
option(LEAPFROG_FUZZ "Build the fuzzers, with clang or else with LEAPFROG_LIBFUZZER" OFF)
set(LEAPFROG_LIBFUZZER "" CACHE FILEPATH "libFuzzer's archive, to fuzz a build without coverage")
if(NOT LEAPFROG_FUZZ OR NOT TARGET leapfrog_checker)
  return()
endif()

add_library(fuzz_harness OBJECT ${PROJECT_SOURCE_DIR}/tests/fuzz/harness.c
                                ${PROJECT_SOURCE_DIR}/tests/fuzz/mutate.c)
target_include_directories(fuzz_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_harness PUBLIC leapfrog_checker leapfrog_core)
if(LEAPFROG_LIBFUZZER)
  target_sources(fuzz_harness PRIVATE ${PROJECT_SOURCE_DIR}/tests/fuzz/blind.c)
  target_link_libraries(fuzz_harness PUBLIC ${LEAPFROG_LIBFUZZER} stdc++ m)
else()
  target_link_libraries(fuzz_harness PUBLIC -fsanitize=fuzzer)
  # So that AddressSanitizer sees an overrun of a single byte.
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/base/arena.c ${PROJECT_SOURCE_DIR}/src/base/budget.c
               APPEND PROPERTY COMPILE_DEFINITIONS LEAPFROG_EXACT_BLOCKS)
endif()

file(GLOB fuzzer_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/fuzz/*_fuzzer.c)
foreach(source IN LISTS fuzzer_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzz_harness)
endforeach()
