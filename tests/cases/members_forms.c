#include "forms.h"

#include <stdatomic.h>
#include <stdbool.h>
struct bits {
	unsigned a : 1, b : 3, c : 4, d : 10, e : 14;
	int s : 5;
	bool f : 1;
	unsigned long w : 40;
	enum fl m : 3;
};
struct __attribute__((packed)) pk {
	char c;
	unsigned x : 12, y : 20;
	long l;
};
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
typedef struct cat cat_t;
typedef unsigned long ulong_t;

/* Bitfields, by mask and shift. */

// in bf_a: (a) [p->a]
int bf_a(struct bits *p)
{
	return p->a;
}

// in bf_b: (b) [p->b]
int bf_b(struct bits *p)
{
	return p->b;
}

// in bf_d: (d) [p->d]
int bf_d(struct bits *p)
{
	return p->d;
}

// in bf_s: (s) [p->s]
int bf_s(struct bits *p)
{
	return p->s;
}

// in bf_set: (a) [p->a]
void bf_set(struct bits *p)
{
	p->a = 1;
}

// in bf_packed: (y) [p->y]
int bf_packed(struct pk *p)
{
	return p->y + p->l;
}

/* A mask held in a register, and updates of a field in a wide unit. */

// in bf_inc: (c) [p->c]
void bf_inc(struct bits *p)
{
	p->c++;
}

/* Union arms, by width and use. */

// in un_d: (u.d)
double un_d(struct un *p)
{
	return p->u.d * 2;
}

// in un_i: (u.i)
int un_i(struct un *p)
{
	return p->u.i;
}

// in un_b: (u.b[])
int un_b(struct un *p, int i)
{
	return p->u.b[i];
}

// in un_g: [p->u.g->tail]
long un_g(struct un *p)
{
	return p->u.g->tail;
}

// in un_pass: u.c
void un_pass(struct un *p)
{
	use_cat(p->u.c);
}

// in un_store: (u.g)
void un_store(struct un *p, struct dog *g)
{
	p->u.g = g;
}

/* Enumerators. */

// in en_store: [t->st = STOP]
void en_store(struct task *t)
{
	t->st = STOP;
}

// in en_neg: [t->st = BAD]
void en_neg(struct task *t)
{
	t->st = BAD;
}

// in en_zero: [t->st = IDLE]
void en_zero(struct task *t)
{
	t->st = IDLE;
}

// not in en_add: RUN
void en_add(struct task *t)
{
	t->st += 1;
}

/* Atomics and typedefs. */

// in at_add: struct task +0x10 (refs)
int at_add(struct task *t)
{
	return atomic_fetch_add(&t->refs, 1);
}

// in td: anon_t +0x8 (b)
// in td: struct cat +0x8 (purr)
// in td: ulong_t +0
long td(anon_t *a, cat_t *c, const volatile ulong_t *u)
{
	return a->b + c->purr + *u;
}

struct uw {
	long id;
	union {
		long l;
		unsigned long ul;
		char *s;
	} v;
};

/* Integer arms convert silently, so the value's type does not choose one. */

// in un_anon: (p|q)
int un_anon(struct un *p)
{
	return p->q;
}

// in un_ul: v.ul
void un_ul(struct uw *w, long v)
{
	w->v.ul = v;
}
