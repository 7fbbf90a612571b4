# Builds the page of `play -o` into the library: web/ joined into one file, and the core as
# WebAssembly. src/api/page_files.h declares both.
option(LEAPFROG_PAGE "Build in the page of `play -o`, if clang can make WebAssembly" ON)
set(LEAPFROG_WASM "" CACHE FILEPATH "A leapfrog.wasm from another build, to save making one")

# Asked afresh each time, so that installing the tools is enough.
function(can_make_wasm answer)
  set(probe ${PROJECT_BINARY_DIR}/generated/wasm_probe)
  file(WRITE ${probe}.c "#include <stdlib.h>\nint main(void) { return rand(); }\n")
  execute_process(COMMAND clang --target=wasm32-wasi ${probe}.c -o ${probe}.wasm
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  string(COMPARE EQUAL "${status}" 0 works)
  set(${answer} ${works} PARENT_SCOPE)
endfunction()

if(NOT LEAPFROG_PAGE)
  return()
endif()
set(wasm_file ${LEAPFROG_WASM})
set(wasm_target "")
if(NOT wasm_file)
  can_make_wasm(has_tools)
  if(NOT has_tools)
    message(STATUS "Building without the page, as clang cannot make wasm32-wasi programs here")
    return()
  endif()
  include(ExternalProject)
  set(wasm_file ${PROJECT_BINARY_DIR}/wasm/leapfrog.wasm)
  set(wasm_target wasm)
  ExternalProject_Add(wasm
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${PROJECT_BINARY_DIR}/wasm
    CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${CMAKE_CURRENT_LIST_DIR}/wasm32.cmake
               -DCMAKE_BUILD_TYPE=MinSizeRel
               -DCMAKE_C_FLAGS= -DCMAKE_EXE_LINKER_FLAGS= # CFLAGS and LDFLAGS are for this machine
               -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${wasm_file}
    INSTALL_COMMAND "")
endif()

# Adds to the library the array NAME, which page_embed.cmake makes from INPUT.
function(embed_in_page name input)
  set(script ${PROJECT_SOURCE_DIR}/cmake/page_embed.cmake)
  set(source ${PROJECT_BINARY_DIR}/generated/${name}.c)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${input} -DOUTPUT=${source} -P ${script}
    DEPENDS ${script} ${ARGN}
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(leapfrog_core PRIVATE ${source})
endfunction()

set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${web}/*.js ${web}/*.css ${web}/*.html)
embed_in_page(page_template ${web} ${web_files})
embed_in_page(page_wasm ${wasm_file} ${wasm_file} ${wasm_target})
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/api/page_native.c
             APPEND PROPERTY COMPILE_DEFINITIONS LEAPFROG_HAS_PAGE)
