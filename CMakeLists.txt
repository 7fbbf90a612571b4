cmake_minimum_required(VERSION 3.18)
project(leapfrog VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "solver and prover for puzzles played on a board")

option(LEAPFROG_TESTS "Build the tests" ON)
option(LEAPFROG_BLISS "Find symmetries with bliss, if it is installed" ON)
option(LEAPFROG_MPI "Build leapfrog-mpi, if MPI is installed" ON)
option(LEAPFROG_WERROR "Treat compiler warnings as errors" OFF)
option(LEAPFROG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LEAPFROG_TSAN "Build with ThreadSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(CMAKE_VERSION VERSION_LESS 3.21) # which does not know C17 by name
  unset(CMAKE_C_STANDARD)
  add_compile_options(-std=c17)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wconversion)
if(LEAPFROG_WERROR)
  add_compile_options(-Werror)
endif()
if(LEAPFROG_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
elseif(LEAPFROG_TSAN)
  add_compile_options(-O1 -g1 -fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

# The library: every folder of src/ but the programs, and the puzzles as data.
file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c src/*/*/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli/([^/]+/)?|verify/)[^/]+$")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  list(FILTER core_sources EXCLUDE REGEX "_native\\.c$")
endif()
list(FILTER core_sources EXCLUDE REGEX "/bliss_native\\.c$")
include(cmake/library.cmake)

# The part of it that the certificate checker has too: a puzzle's text, its rules, and their logic.
set(rules_pattern "/src/(base|model|lang|import|verify/logic)/[^/]+$")
set(rules_sources ${core_sources})
list(FILTER rules_sources INCLUDE REGEX ${rules_pattern})
list(FILTER core_sources EXCLUDE REGEX ${rules_pattern})
add_library(leapfrog_rules OBJECT ${rules_sources} ${library_source})
target_include_directories(leapfrog_rules PRIVATE include src)

add_library(leapfrog_core STATIC ${core_sources} $<TARGET_OBJECTS:leapfrog_rules>)
target_include_directories(leapfrog_core PUBLIC include PRIVATE src)
target_compile_definitions(leapfrog_core PRIVATE LEAPFROG_VERSION="${PROJECT_VERSION}")
include(cmake/coq_prelude.cmake)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  include(cmake/wasm_module.cmake)
  return()
endif()

# One set of objects serves the programs and the shared library. Nothing can replace a function of
# ours at run time, and the compiler goes on inlining them only if it is told so.
foreach(part leapfrog_rules leapfrog_core)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${part} PRIVATE -fno-semantic-interposition)
endforeach()

find_package(Threads REQUIRED)
target_link_libraries(leapfrog_core PUBLIC Threads::Threads m)
include(cmake/bliss.cmake)
include(cmake/clp.cmake OPTIONAL)
include(cmake/cadical.cmake)
include(cmake/zstd.cmake)
include(cmake/page.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(leapfrog_cli STATIC ${cli_sources})
target_link_libraries(leapfrog_cli PUBLIC leapfrog_core)
add_executable(leapfrog src/cli/main.c)
target_link_libraries(leapfrog PRIVATE leapfrog_cli)
include(cmake/mpi.cmake)
include(cmake/verify.cmake)
include(cmake/fuzz.cmake)

if(NOT LEAPFROG_SANITIZE)
  include(cmake/install.cmake)
  include(cmake/package.cmake)
endif()

if(LEAPFROG_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
endif()
