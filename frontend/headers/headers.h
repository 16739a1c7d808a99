/* headers.h: the headers that a compiler must supply. The build turns the files of include/ into
 * strings, so that the library needs nothing installed beside it. */
#ifndef FRONTEND_HEADERS_HEADERS_H
#define FRONTEND_HEADERS_HEADERS_H

/* The text of a header such as "stddef.h", or NULL. */
const char *built_in_header(const char *name);

#endif
