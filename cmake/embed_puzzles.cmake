# Writes the files named in LIST to OUTPUT, as the table that src/lang/library_files.h declares.
file(STRINGS ${LIST} files ENCODING UTF-8)
set(rows "")
foreach(path IN LISTS files)
  get_filename_component(name ${path} NAME_WLE)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", \"${bytes}\"},\n")
endforeach()
list(LENGTH files count)
file(WRITE ${OUTPUT} "/* Generated from the folder of puzzles. */
#include \"lang/library_files.h\"

const LibraryFile library_files[] = {
${rows}    {NULL, NULL}};
const size_t library_file_count = ${count};
")
