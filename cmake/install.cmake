# What `cmake --install` copies. The target `installable` builds all of that, and no tests. No
# installed file names the prefix, so it may be chosen at the last moment, or moved afterwards.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_target(installable ALL)

function(install_manual program)
  set(page ${generated}/${program}.1)
  add_custom_command(
    OUTPUT ${page}
    COMMAND bash ${packaging}/manual.sh $<TARGET_FILE:${program}> ${page}
    DEPENDS ${program} ${packaging}/manual.sh ${packaging}/manual.awk ${packaging}/${program}.1.in
    COMMENT "Writing the man page of ${program}"
    VERBATIM)
  add_custom_target(${program}-manual DEPENDS ${page})
  add_dependencies(installable ${program}-manual)
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

function(install_program program)
  add_dependencies(installable ${program})
  install(TARGETS ${program})
  install(FILES ${packaging}/completion.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  if(NOT CMAKE_CROSSCOMPILING) # the page comes from running the program
    install_manual(${program})
  endif()
endfunction()

# Its page is not made from its help, since to run it is to start MPI.
function(install_mpi_program)
  add_dependencies(installable leapfrog-mpi)
  set_target_properties(leapfrog-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  configure_file(${packaging}/leapfrog-mpi.1.in ${generated}/leapfrog-mpi.1 @ONLY)
  install(TARGETS leapfrog-mpi COMPONENT mpi)
  install(FILES ${generated}/leapfrog-mpi.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT mpi)
  install(FILES ${packaging}/completion.bash RENAME leapfrog-mpi
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT mpi)
endfunction()

# Sets `flags` to what a linker must be told in order to find the libraries.
function(linker_flags)
  set(flags "")
  foreach(library IN LISTS ARGN)
    if(library STREQUAL Threads::Threads)
      list(APPEND flags -pthread)
    elseif(library MATCHES "^(.*)/lib([^/]+)\\.(a|so)$")
      if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        list(APPEND flags -L${CMAKE_MATCH_1})
      endif()
      list(APPEND flags -l${CMAKE_MATCH_2})
    else()
      list(APPEND flags -l${library})
    endif()
  endforeach()
  # A library must come after all that use it, so of two mentions the last is kept.
  list(REVERSE flags)
  list(REMOVE_DUPLICATES flags)
  list(REVERSE flags)
  list(JOIN flags " " flags)
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

function(install_pkg_config)
  # The static form of bliss may count with GMP.
  find_library(GMP_LIBRARY gmp)
  if(BLISS_LIBRARY IN_LIST core_needs AND GMP_LIBRARY)
    list(APPEND core_needs ${GMP_LIBRARY} stdc++ m)
  endif()
  linker_flags(${core_needs})
  set(prefix ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${prefix})
  string(REGEX REPLACE "/$" "" up_to_prefix ${up_to_prefix})
  file(RELATIVE_PATH libdir ${prefix} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH includedir ${prefix} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${packaging}/leapfrog.pc.in ${generated}/leapfrog.pc @ONLY)
  install(FILES ${generated}/leapfrog.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(install_libraries)
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/leapfrog)
  add_dependencies(installable leapfrog_shared leapfrog_static)
  install(TARGETS leapfrog_shared leapfrog_static EXPORT leapfrog-targets)
  install(FILES ${PROJECT_SOURCE_DIR}/include/leapfrog.h TYPE INCLUDE)
  install(EXPORT leapfrog-targets NAMESPACE leapfrog:: DESTINATION ${folder})
  write_basic_package_version_file(${generated}/leapfrog-config-version.cmake
                                   COMPATIBILITY SameMajorVersion)
  install(FILES ${packaging}/leapfrog-config.cmake ${generated}/leapfrog-config-version.cmake
          DESTINATION ${folder})
  install_pkg_config()
endfunction()

install_program(leapfrog)
if(TARGET leapfrog-verify)
  install_program(leapfrog-verify)
endif()
if(TARGET leapfrog-mpi)
  install_mpi_program()
endif()
install(FILES ${packaging}/completion.zsh RENAME _leapfrog
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND CMAKE_OBJCOPY)
  include(${CMAKE_CURRENT_LIST_DIR}/public_libraries.cmake)
  install_libraries()
else()
  message(STATUS "The C library will not be installed, as hiding its own names takes ELF's objcopy")
endif()
