#include "program.h"

int main(int argc, char **argv) {
    return program_run(&(Launch){.name = "leapfrog", .neighbours = 1}, argc, argv);
}
