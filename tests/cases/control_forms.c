#include "forms.h"

_Noreturn void die(const char *);
__attribute__((cold)) void warn(void);
static __attribute__((noinline)) int leaf(int x)
{
	return x * 3;
}
struct ops {
	void (*open)(void);
	long (*rd)(void *);
	void (*v[4])(int);
	struct cat *(*find)(int);
	union {
		void (*f1)(int);
		long (*f2)(void);
	};
};
void (*hook)(int);
void (*hooks[4])(int);
struct ops gops;

/* Switch tables, computed goto, noreturn calls, cold parts and preserved registers. */

// in sw: struct cat +0x8 (purr)
// in sw: struct big +0x1c (e)
long sw(struct big *b, struct cat *c, int k)
{
	switch (k) {
	case 0:
		return b->a;
	case 1:
		tick();
		return b->b;
	case 2:
		return c->purr;
	case 3:
		b->d++;
		break;
	case 4:
		b->e = 1;
		break;
	case 5:
		return c->lives * 3;
	}
	return 0;
}

// in cgoto: struct cat +0 (lives)
// in cgoto: struct cat +0x8 (purr)
long cgoto(struct cat *c, unsigned char *pc)
{
	static void *ops[] = { &&a, &&b, &&e };
	goto *ops[*pc++];
a:
	c->lives++;
	goto *ops[*pc++];
b:
	c->purr++;
	goto *ops[*pc++];
e:
	return c->purr;
}

// in noret: struct dog +0x8 (bark)
long noret(struct cat *c, struct dog *d)
{
	if (!c->lives)
		die("x");
	return d->bark;
}

// in coldp: struct dog +0x4 (tail)
// in coldp: struct cat +0x8 (purr)
long coldp(struct cat *c, struct dog *d)
{
	if (c->lives < 0) {
		warn();
		d->tail = c->purr;
		warn();
	}
	return d->bark;
}

// in ipara: struct dog +0x8 (bark)
// in ipara: struct cat +0x8 (purr)
long ipara(struct cat *c, struct dog *d, int x)
{
	int y = leaf(x);
	return y + d->bark + c->purr;
}

/* Calls through variables, arrays and members. */

// in call_param: void (*)(int) +0 [fn]
void call_param(void (*fn)(int))
{
	fn(1);
	fn(2);
}

// in call_global: [hook]
void call_global(void)
{
	hook(1);
	tick();
}

// in call_array: [hooks[]]
// in call_array: [hooks[2]]
void call_array(int i)
{
	hooks[i](1);
	hooks[2](2);
}

// in call_member: [o->v[]]
// in call_member: [gops.open]
void call_member(struct ops *o, int i)
{
	o->v[i](1);
	gops.open();
}

// in call_result: struct cat +0x8 (purr)
long call_result(struct ops *o)
{
	return o->find(1)->purr;
}

/* The bracket of open union arms is not the whole struct. */

// not in call_union: [*o]
void call_union(struct ops *o)
{
	o->f1(1);
}
