/* CRC-32, reflected. */
#define POLYNOMIAL 0xedb88320u
