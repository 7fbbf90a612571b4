#include "leapfrog.h"

#include <stdio.h>

int main(void) {
    lf_host host;
    lf_host_open(&host);
    printf("%u cores, %zu bytes\n", host.cores, host.memory);
    lf_host_close(&host);
    return 0;
}
