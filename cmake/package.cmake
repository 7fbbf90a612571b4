# What `cpack` needs to make a Debian package of what install.cmake lists.
set(CPACK_GENERATOR DEB)
# The component `mpi` is left out, since leapfrog-mpi must be built with the MPI that starts it.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Leapfrog authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Given a board, some rules and a goal, Leapfrog finds a shortest solution,
counts the solutions, or proves that there is none. This package has the
solver, the checker of its certificates, and the C library with its header.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/layout.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# Clp is opened at run time, so dpkg-shlibdeps does not see it, and the program can do without it.
if(clp_file MATCHES "\\.so\\.([0-9]+)$")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS coinor-libclp${CMAKE_MATCH_1})
endif()

# Only those who link the static library need these.
set(static_needs "")
if(BLISS_LIBRARY IN_LIST core_needs)
  list(APPEND static_needs libbliss-dev)
endif()
if(CADICAL_LIBRARY IN_LIST core_needs)
  list(APPEND static_needs libcadical-dev)
  set(CPACK_LEAPFROG_NOTICES /usr/share/doc/libcadical-dev/copyright) # as it is linked in whole
endif()
if(ZSTD_LIBRARY IN_LIST core_needs)
  list(APPEND static_needs libzstd-dev)
endif()
list(JOIN static_needs ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
