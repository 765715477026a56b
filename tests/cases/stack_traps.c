#include <string.h>
struct cat {
	long lives;
	long purr;
};
struct dog {
	int legs;
	int tail;
	long bark;
};
union num {
	int i;
	unsigned u;
	float f;
};
void use(void *);
void use_cat(struct cat *);
struct pt {
	int x, y;
};
struct big {
	long a, b, c;
	int d, e;
	long rest[36];
};
struct tri {
	long a, b, c;
};
struct hold {
	long id;
	struct tri t;
	struct cat c;
	char name[16];
};
struct tri make(void);

/* Arguments on the stack. */

// in in_args: struct cat +0x8 (purr) [p->purr]
long in_args(long a, long b, long c, long d, long e, long f, long g, long h, struct cat *p, int n)
{
	return p->purr + n;
}

/* Block moves name what they cover, not the first element alone. */

// not in zero_big: (b) [b->b]
void zero_big(struct big *b)
{
	memset(b, 0, sizeof *b);
}
