#include <stdatomic.h>
struct cat {
	long lives;
	long purr;
};
struct dog {
	int legs;
	int tail;
	long bark;
};
struct base {
	int kind;
	int refs;
};
void use_cat(struct cat *);
struct pt {
	int x, y;
};
struct three {
	long id;
	struct cat *cat;
	struct dog *dog;
};
struct two {
	long a, b;
};
struct sides {
	long id;
	int lo, hi;
	long z;
};
struct hdr {
	int len, kind;
};
void tick(void);
struct un {
	int tag;
	union {
		long l;
		double d;
		struct cat *c;
		struct dog *g;
		int i;
		char b[8];
		struct {
			short lo, hi;
		};
	} u;
	union {
		int p;
		unsigned q;
	};
};
typedef struct {
	int a;
	long b;
} anon_t;

/* A cast on one branch says nothing of the other. */

// not in by_branch_half: struct cat
long by_branch_half(void *p, int k)
{
	if (k) {
		use_cat(p);
		return 0;
	}
	return ((struct dog *)p)->bark;
}

/* What follows a header is not another header. */

// not in payload_i: (len)
int payload_i(struct hdr *h, long i)
{
	return ((int *)(h + 1))[i];
}

/* A register that is overwritten loses its type. */

// not in stale_xchg: struct cat +
long stale_xchg(void **s, struct cat *c)
{
	return ((struct dog *)__atomic_exchange_n(s, c, 5))->bark;
}

/* A choice between two members is no subscript of the pointer. */

// not in sel_two: t[]
long sel_two(struct two *t, int k)
{
	return k ? t->a : t->b;
}

// not in sel_side: t[]
int sel_side(struct sides *t, int k)
{
	return *(k ? &t->lo : &t->hi);
}

// not in sel_ptr: t[]
long sel_ptr(struct three *t, int k)
{
	void *p = k ? (void *)t->cat : t->dog;
	return ((long *)p)[1];
}
