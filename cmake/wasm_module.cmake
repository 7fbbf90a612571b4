# leapfrog.wasm is web/bridge.c and as much of the core as it uses. The stack goes first in memory,
# where overflowing it traps and does not spoil data.
add_link_options(-mexec-model=reactor LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
add_executable(leapfrog_wasm ${PROJECT_SOURCE_DIR}/web/bridge.c)
set_target_properties(leapfrog_wasm PROPERTIES OUTPUT_NAME leapfrog SUFFIX .wasm)
target_link_libraries(leapfrog_wasm PRIVATE leapfrog_core)

# whole.wasm has every function of the core, so that one which needs more than libc is a link error.
set(whole_source ${PROJECT_BINARY_DIR}/generated/whole.c)
file(GENERATE OUTPUT ${whole_source} CONTENT "#include \"leapfrog.h\"\n")
add_executable(whole_wasm ${whole_source})
set_target_properties(whole_wasm PROPERTIES OUTPUT_NAME whole SUFFIX .wasm)
target_link_libraries(whole_wasm PRIVATE -Wl,--whole-archive leapfrog_core -Wl,--no-whole-archive)
target_link_options(whole_wasm PRIVATE LINKER:--no-gc-sections)
