/* image.h: the object representation of a value on the target. */
#ifndef INTERP_VALUES_IMAGE_H
#define INTERP_VALUES_IMAGE_H

#include "interp/value.h"

typedef enum RelocationKind {
    RELOCATION_ADDRESS,      /* of `address`, which is no null or integer */
    RELOCATION_VTABLE,       /* of the subobject at address.offset in a complete `record` */
    RELOCATION_VIRTUAL_SLOT, /* in a member pointer: what selects address.function in a vtable */
} RelocationKind;

/* A pointer-sized word that only a linker can fill in. It is zero in the image. */
typedef struct Relocation {
    RelocationKind kind;
    uint64_t offset;
    Address address;
    const Record *record;
} Relocation;

typedef struct Image {
    const Target *target;
    Memory *memory;
    uint64_t size;
    uint8_t *bytes;
    uint8_t *known;              /* a bit is clear for padding and indeterminate values */
    VEC(Relocation) relocations; /* by offset */
} Image;

/* `view` must be VIEW_READY. */
Image image_from_view(View view);
void image_release(Image *image);

/* Where a scalar's value is, in bits from the start of an image. */
typedef struct BitRange {
    uint64_t start;
    unsigned width;
} BitRange;

/* `field` is the member that the scalar is, or NULL; `bit_offset` is where that starts. */
BitRange image_get_bit_range(const Type *scalar, const Field *field, uint64_t bit_offset);
/* False if any of the bits is not known. */
bool image_read(const Image *image, BitRange range, Uint128 *bits);

#endif
