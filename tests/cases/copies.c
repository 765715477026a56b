/* The pieces that GCC cuts an inlined memcpy() into. */
// only with: gcc -mstringop-strategy=rep_8byte -minline-all-stringops
// levels: -O2
struct names {
	char system[65], node[65], domain[65];
};
struct settings {
	long first, second, rest[60];
};

void use(void *memory);

// in set_domain: struct names +0x82 (domain[])
// not in set_domain: node
void set_domain(struct names *names, const char *text, unsigned long length)
{
	__builtin_memcpy(names->domain, text, length);
}

// in copy_from_buffer: char +0 [buffer[]]
// not in copy_from_buffer: [before[]]
void copy_from_buffer(char *to, unsigned long length)
{
	int before[8];
	char buffer[32];

	use(before);
	use(buffer);
	__builtin_memcpy(to, buffer, length);
}

// in copy_settings: struct settings +0x8 (second, rest) [from->{second, rest}]
void copy_settings(char *to, const struct settings *from)
{
	__builtin_memcpy(to, from, sizeof(*from));
}
