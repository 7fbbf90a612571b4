/* Runs a fuzzer on a build that reports no coverage. libFuzzer mutates only inputs that have shown
 * something of their own, so each seed is given a counter to itself. */
#include "fuzz/harness.h"

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *data, size_t size));

enum { MOST_SEEDS = 4096 };

__attribute__((section("__libfuzzer_extra_counters"), aligned(64),
               used)) static volatile uint8_t counters[MOST_SEEDS];

static int test_input(const uint8_t *data, size_t size) {
    static size_t seeds_seen;
    if (!fuzz_has_mutated && seeds_seen < MOST_SEEDS)
        counters[seeds_seen++] = 1;
    return LLVMFuzzerTestOneInput(data, size);
}

int main(int argc, char **argv) {
    return LLVMFuzzerRunDriver(&argc, &argv, test_input);
}
