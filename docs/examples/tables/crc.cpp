// Prints the CRC-32 of standard input. Its compiler sees only the finished table.
#include "crc_table.h"

#include <stdio.h>

int main(void) {
    uint32_t crc = 0xffffffff;
    for (int byte; (byte = getchar()) != EOF;) crc = crc_table[(crc ^ byte) & 0xff] ^ crc >> 8;
    printf("%08x\n", ~crc);
    return 0;
}
