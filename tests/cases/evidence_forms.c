#include "forms.h"

#include <stdatomic.h>
#include <stddef.h>
struct box {
	long tag;
	void *priv;
	struct item *it;
};
struct base {
	int kind;
	int refs;
};
struct derived {
	struct base b;
	long extra;
	long more;
};
struct pair {
	struct item *a;
	struct cat *b;
};
void *get(void);
#define container_of(p, T, m) ((T *)((char *)(p) - offsetof(T, m)))
struct cat *next_cat(void);

/* Evidence flows backward, from a store or a return. */

// in back_store: struct item +0x20 (val)
void back_store(struct box *b)
{
	void *p = get();
	((struct item *)p)->val = 1;
	b->it = p;
}

// in back_return: struct item +0x20 (val)
struct item *back_return(void)
{
	void *p = get();
	((struct item *)p)->val = 1;
	return p;
}

/* Each branch keeps its own cast of a void pointer. */

// in by_branch: struct cat +0x8 (purr)
// in by_branch: struct dog +0x8 (bark)
long by_branch(void *p, int k)
{
	if (k) {
		struct cat *c = p;
		tick();
		return c->purr;
	} else {
		struct dog *d = p;
		return d->bark + d->tail;
	}
}

// in priv: struct dog +0x8 (bark)
long priv(struct box *b)
{
	struct dog *d = b->priv;
	return d->bark;
}

/* container_of and downcasts. */

// in cont: struct item +0 (key)
// in cont: struct item +0x20 (val)
long cont(struct list *l)
{
	struct item *i = container_of(l, struct item, link);
	return i->key + i->val;
}

// not in cont_anon: struct list +
long cont_anon(struct list *l)
{
	return container_of(l, struct item, link)->val;
}

// not in downcast: struct base +
long downcast(struct base *b)
{
	return ((struct derived *)b)->extra;
}

// not in trailer: struct item +
long trailer(struct item *i)
{
	return ((struct cat *)(i + 1))->purr;
}

/* Entry values and pieces. */

// in entry: struct item +0x20 (val) [i->val]
long entry(struct item *i)
{
	long v = i->val;
	tick();
	return v;
}

// in pieces: struct item +0x20 (val)
// in pieces: struct cat +0x8 (purr)
long pieces(struct pair p)
{
	tick();
	return p.a->val + p.b->purr;
}

/* A register that is overwritten loses its type. */

// not in stale_call: struct cat +
long stale_call(struct cat *c)
{
	use_cat(c);
	return ((struct dog *)get())->bark;
}

// not in escaped: struct cat +
long escaped(struct cat *c)
{
	void *p = c;
	use(&p);
	return ((struct dog *)p)->bark;
}

// in after_assign: struct cat +0 (lives) [c->lives]
long after_assign(struct cat *c)
{
	long a = c->purr;
	c = next_cat();
	return a + c->lives;
}

// in at_xchg: struct task +0x18 (pet)
// in at_xchg: struct cat +0x8 (purr)
long at_xchg(struct task *t, struct cat *c)
{
	return atomic_exchange(&t->pet, c)->purr;
}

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
