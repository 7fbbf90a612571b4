# The libraries that are installed. Both are made of one object, which is all of leapfrog_core with
# every name but the lf_ ones made local, so that none can clash with a name of the user's.
set(sealed_object ${PROJECT_BINARY_DIR}/generated/leapfrog.o)
add_custom_command(
  OUTPUT ${sealed_object}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${sealed_object}.whole
          -Wl,--whole-archive $<TARGET_FILE:leapfrog_core> -Wl,--no-whole-archive
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=lf_*
          ${sealed_object}.whole ${sealed_object}
  DEPENDS leapfrog_core
  COMMENT "Hiding the library's own names"
  VERBATIM)
# With a target of its own, Make does not run the command twice at once.
add_custom_target(leapfrog_sealed DEPENDS ${sealed_object})
get_target_property(core_needs leapfrog_core LINK_LIBRARIES)

function(add_public_library target kind export_name)
  add_library(${target} ${kind} ${sealed_object})
  add_library(leapfrog::${export_name} ALIAS ${target})
  add_dependencies(${target} leapfrog_sealed)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME leapfrog EXPORT_NAME ${export_name} LINKER_LANGUAGE C)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE ${core_needs})
endfunction()

add_public_library(leapfrog_static STATIC static)
add_public_library(leapfrog_shared SHARED leapfrog)

# The version script also hides the names of a static library that is linked in, as CaDiCaL is.
set(version_script ${PROJECT_SOURCE_DIR}/packaging/leapfrog.map)
set_target_properties(leapfrog_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${version_script})
target_link_options(leapfrog_shared PRIVATE
  LINKER:--version-script=${version_script} LINKER:--no-undefined LINKER:-Bsymbolic-functions)
