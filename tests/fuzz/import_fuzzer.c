/* The input's first byte chooses a format, or with 0 leaves it to be detected. The rest is text. */
#include "fuzz/harness.h"

static const char *choose_format(uint8_t choice) {
    size_t count = 0;
    while (lf_import_format(count))
        count++;
    size_t index = choice % (count + 1);
    return index == 0 ? NULL : lf_import_format(index - 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    lf_source source = {
        .text = (const char *)data + 1, .length = size - 1, .from = choose_format(data[0])};
    lf_puzzle_free(fuzz_read(&source));
    return 0;
}
