#include <stdatomic.h>
#include <stddef.h>
struct list {
	struct list *next, *prev;
};
struct item {
	long key;
	int flags;
	struct list link;
	long val;
};
struct cat {
	long lives;
	long purr;
};
struct dog {
	int legs;
	int tail;
	long bark;
};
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
void tick(void);
void *get(void);
#define container_of(p, T, m) ((T *)((char *)(p)-offsetof(T, m)))
void use(void *);
void use_cat(struct cat *);
struct cat *next_cat(void);
enum state {
	IDLE,
	RUN,
	STOP = 5,
	BAD = -1
};
enum fl {
	FA = 1,
	FB = 2,
	FC = 4
};
struct task {
	long id;
	enum state st;
	enum fl fl;
	_Atomic int refs;
	_Atomic(struct cat *) pet;
	struct dog *dog;
	struct cat *cat;
};
typedef struct {
	int a;
	long b;
} anon_t;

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
