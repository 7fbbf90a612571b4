# CPack runs this on the staged files, to put them where and how Debian looks for them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

file(GLOB pages ${share}/man/man1/*.1)
if(pages)
  execute_process(COMMAND gzip -9nf ${pages} COMMAND_ERROR_IS_FATAL ANY)
endif()

set(copyright ${share}/doc/leapfrog/copyright)
file(RENAME ${share}/doc/leapfrog/LICENSE ${copyright})
file(CREATE_LINK copyright ${share}/doc/leapfrog/LICENSE SYMBOLIC)
foreach(notice IN LISTS CPACK_LEAPFROG_NOTICES)
  if(EXISTS ${notice})
    file(READ ${notice} text)
    file(APPEND ${copyright} "\nThe solver and the shared library also contain:\n\n${text}")
  endif()
endforeach()
