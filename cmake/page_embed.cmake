# Writes to OUTPUT the array NAME of src/api/page_files.h, from INPUT: the folder web/, which is
# joined into one page, or the WebAssembly module, which is gzipped.
cmake_minimum_required(VERSION 3.18)

# Nothing may be fetched from anywhere.
set(policy "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; \
worker-src blob:; style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; \
form-action 'none'")

# Sets `address` to a data: URL of a module. Such a module has no folder, so its relative imports
# become names in the import map.
function(module_address name)
  file(READ ${INPUT}/${name} code)
  get_filename_component(folder /leapfrog/${name} DIRECTORY)
  string(REGEX MATCHALL "(from|import) ['\"]\\.\\.?/[^'\"]+['\"]" imports "${code}")
  foreach(import IN LISTS imports)
    string(REGEX MATCH "^([a-z]+) .(.*).$" import "${import}")
    get_filename_component(path ${folder}/${CMAKE_MATCH_2} ABSOLUTE)
    string(SUBSTRING ${path} 1 -1 path)
    string(REPLACE "${import}" "${CMAKE_MATCH_1} '${path}'" code "${code}")
  endforeach()
  string(APPEND code "//# sourceURL=leapfrog/${name}")
  # What means something to a URL, to JSON or to HTML. The per cent sign must go first.
  foreach(byte 37 9 10 13 34 35 60 63 92)
    string(ASCII ${byte} character)
    string(HEX "${character}" hex)
    string(REPLACE "${character}" "%${hex}" code "${code}")
  endforeach()
  set(address "data:text/javascript;charset=utf-8,${code}" PARENT_SCOPE)
endfunction()

function(join_page file)
  file(GLOB_RECURSE modules RELATIVE ${INPUT} ${INPUT}/*.js)
  set(map "")
  set(comma "")
  foreach(name IN LISTS modules)
    module_address(${name})
    string(APPEND map "${comma}\n\"leapfrog/${name}\": \"${address}\"")
    set(comma ",")
  endforeach()
  file(READ ${INPUT}/page.html page)
  file(READ ${INPUT}/style.css style)
  foreach(mark STYLE DATA SCRIPT)
    if(NOT page MATCHES "<!--${mark}-->")
      message(FATAL_ERROR "page.html lacks <!--${mark}-->")
    endif()
  endforeach()
  string(REPLACE "<!--STYLE-->" "<meta http-equiv=\"Content-Security-Policy\" content=\"${policy}\">
<style>\n${style}</style>" page "${page}")
  string(REPLACE "<!--SCRIPT-->" "<script type=\"importmap\">{\"imports\": {${map}}}</script>
<script type=\"module\">import 'leapfrog/ui/main.js';</script>" page "${page}")
  file(WRITE ${file} "${page}")
endfunction()

set(contents ${OUTPUT}.data)
if(IS_DIRECTORY ${INPUT})
  join_page(${contents})
else()
  file(ARCHIVE_CREATE OUTPUT ${contents} PATHS ${INPUT} FORMAT raw COMPRESSION GZip)
endif()
file(READ ${contents} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "/* Generated for the page. */
#include \"api/page_files.h\"

const char ${NAME}[] = \"${bytes}\";
const size_t ${NAME}_size = sizeof ${NAME} - 1;
")
