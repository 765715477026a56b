/* Arithmetic that wraps as the machine's does, since the numbers come from untrusted input. */
#pragma once

#include <endian.h>
#include <stdint.h>
#include <string.h>

/* The low `count` bits, however many. */
static inline uint64_t mask_of_bits(uint64_t count)
{
	return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline uint64_t mask_of_bytes(uint64_t size)
{
	return size >= 8 ? UINT64_MAX : mask_of_bits(8 * size);
}

/* The low `bits` bits, from 1 to 64, as a signed number. */
static inline int64_t sign_extend(uint64_t value, unsigned bits)
{
	return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline int64_t wrapping_sum(uint64_t one, uint64_t other)
{
	return (int64_t)(one + other);
}

static inline int64_t wrapping_difference(uint64_t one, uint64_t other)
{
	return (int64_t)(one - other);
}

static inline int64_t wrapping_product(uint64_t one, uint64_t other)
{
	return (int64_t)(one * other);
}

/* A little-endian number of at most 8 bytes. */
static inline uint64_t read_number(const uint8_t *bytes, size_t size)
{
	uint64_t number = 0;

	memcpy(&number, bytes, size);
	return le64toh(number);
}
