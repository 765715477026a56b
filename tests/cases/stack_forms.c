#include "forms.h"

#include <alloca.h>
struct tri {
	long a, b, c;
};
struct hold {
	long id;
	struct tri t;
	struct cat c;
	char name[16];
};

/* Slots that two variables share. */

// in slot_reuse: struct cat +0x8 (purr) [c.purr]
// in slot_reuse: struct dog +0x8 (bark) [d.bark]
void slot_reuse(int k)
{
	{
		struct cat c;
		c.purr = 1;
		use(&c);
	}
	{
		struct dog d;
		d.bark = 2;
		use(&d);
	}
}

/* A struct returned through a hidden pointer. */

// in ret_value: struct tri +0
struct tri ret_value(long v)
{
	struct tri t = { v, 2, 3 };
	return t;
}

/* Arrays, alloca and realigned frames. */

// in local_arr: [v[2].y]
// in local_arr: [v[].x]
int local_arr(int i)
{
	struct pt v[8];
	v[2].y = 1;
	use(v);
	return v[i].x;
}

// in with_alloca: struct dog +0x8 (bark)
// in with_alloca: struct cat +0x8 (purr)
long with_alloca(int n)
{
	struct cat c;
	struct dog *d = alloca(n * sizeof *d);
	d->bark = 1;
	c.purr = 2;
	use(d);
	use(&c);
	return c.lives + d[1].tail;
}

/* Block moves name what they cover, not the first element alone. */

// in copy_tri: struct hold +0x8 (t.a
void copy_tri(struct hold *h, struct tri *t)
{
	h->t = *t;
}

// in copy_cat: struct hold +0x20 (c.lives
void copy_cat(struct hold *h, struct cat *c)
{
	h->c = *c;
}

#include <string.h>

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
