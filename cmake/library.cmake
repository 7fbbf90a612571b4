# Sets library_source to a generated C file that holds puzzles/*.leap.
file(GLOB puzzle_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/puzzles/*.leap)
set(library_source ${PROJECT_BINARY_DIR}/generated/library_files.c)

# The list is rewritten only when it changes, so that removing a puzzle also causes a rebuild.
set(puzzle_list ${PROJECT_BINARY_DIR}/generated/puzzle_list.txt)
string(REPLACE ";" "\n" puzzle_lines "${puzzle_files}")
file(GENERATE OUTPUT ${puzzle_list} CONTENT "${puzzle_lines}\n")

add_custom_command(
  OUTPUT ${library_source}
  COMMAND ${CMAKE_COMMAND} -DLIST=${puzzle_list} -DOUTPUT=${library_source}
          -P ${CMAKE_CURRENT_LIST_DIR}/embed_puzzles.cmake
  DEPENDS ${puzzle_files} ${puzzle_list} ${CMAKE_CURRENT_LIST_DIR}/embed_puzzles.cmake
  COMMENT "Embedding the puzzle library"
  VERBATIM)
