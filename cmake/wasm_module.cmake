# Links every function of the core into leapfrog.wasm, so that one which needs more than libc is a
# link error. The stack goes first in memory, where overflowing it traps and does not spoil data.
set(module_source ${PROJECT_BINARY_DIR}/generated/module.c)
file(GENERATE OUTPUT ${module_source} CONTENT "#include \"leapfrog.h\"\n")
add_executable(leapfrog_wasm ${module_source})
set_target_properties(leapfrog_wasm PROPERTIES OUTPUT_NAME leapfrog SUFFIX .wasm)
target_link_libraries(leapfrog_wasm PRIVATE -Wl,--whole-archive leapfrog_core -Wl,--no-whole-archive)
target_link_options(leapfrog_wasm PRIVATE -mexec-model=reactor
                    LINKER:--no-gc-sections,--strip-all,--stack-first,-z,stack-size=1048576)
