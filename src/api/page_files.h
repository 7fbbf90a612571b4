/* The parts of the page, which cmake/page.cmake builds in. */
#ifndef LF_API_PAGE_FILES_H
#define LF_API_PAGE_FILES_H

#include <stddef.h>

/* Terminated HTML, whole but for its `<!--DATA-->`. */
extern const char page_template[];
extern const size_t page_template_size;

/* The WebAssembly module, gzipped. */
extern const char page_wasm[];
extern const size_t page_wasm_size;

#endif
