/*
 * Digests of files' contents, and a record of one in an extended attribute of its file. The record
 * tells later runs that the file is still exactly as this program wrote it.
 */
#ifndef HEXCAVE_SYSTEM_FINGERPRINT_H
#define HEXCAVE_SYSTEM_FINGERPRINT_H

#include <stdbool.h>
#include <stdint.h>

/* Returns a digest of all of an open regular file, or 0 if it cannot be read. */
uint64_t fingerprint_compute(int descriptor);

/* Records a digest with the file. It does nothing on a file system without extended attributes. */
void fingerprint_record(int descriptor, uint64_t fingerprint);

/* Returns the digest that was recorded with the file, or 0 if there is none. */
uint64_t fingerprint_recorded(int descriptor);

#endif
