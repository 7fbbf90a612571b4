# Builds the Coq files that exported proofs begin with into the library. This file is included, and
# is also the script that writes the strings which src/proof/coq_prelude.h declares.
if(CMAKE_SCRIPT_MODE_FILE)
  set(source "/* Generated from the folder of proofs. */\n#include \"proof/coq_prelude.h\"\n")
  foreach(name Puzzle Refutation)
    file(READ ${PROOFS}/${name}.v text)
    # An export is a single file, which has nothing of ours to load.
    string(REPLACE "Require Import Puzzle.\n" "" text "${text}")
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(TOLOWER ${name} lower)
    string(APPEND source "const char coq_${lower}_prelude[] = \"${bytes}\";\n")
  endforeach()
  file(WRITE ${OUTPUT} "${source}")
  return()
endif()

set(prelude_source ${PROJECT_BINARY_DIR}/generated/coq_prelude.c)
set(proofs ${PROJECT_SOURCE_DIR}/proofs)
add_custom_command(
  OUTPUT ${prelude_source}
  COMMAND ${CMAKE_COMMAND} -DPROOFS=${proofs} -DOUTPUT=${prelude_source}
          -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${proofs}/Puzzle.v ${proofs}/Refutation.v ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Embedding the Coq prelude"
  VERBATIM)
target_sources(leapfrog_core PRIVATE ${prelude_source})
