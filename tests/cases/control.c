/* Control flow that the listing does not spell out. */
struct inner {
	long a, b, c, d, e, f;
};
struct outer {
	long kind;
	struct inner *inner;
};

void pause_once(void);
void use(long);
_Noreturn void die(void);

/* No variable names the inner pointer, so its type has to come through the table's edges. */
// in switched: struct inner +0x28 (f)
// in switched: struct inner +0x10 (c)
void switched(struct outer *o, int which)
{
	void *p = o->inner;

	pause_once();
	switch (which) {
	case 0:
		use(((struct inner *)p)->a + 1);
		break;
	case 1:
		use(((struct inner *)p)->b * 3);
		pause_once();
		break;
	case 2:
		use(((struct inner *)p)->c - 5);
		break;
	case 3:
		pause_once();
		use(((struct inner *)p)->d);
		break;
	case 4:
		use(((struct inner *)p)->e ^ 9);
		break;
	case 5:
		use(((struct inner *)p)->f / 7);
		break;
	}
	pause_once();
}

// in after_death: struct inner +0x8 (b)
long after_death(struct outer *o)
{
	if (!o->kind)
		die();
	return o->inner->b;
}

void fill(struct inner *);
// in realigned: struct inner +0x18 (d) [local.d]
long realigned(void)
{
	_Alignas(16) struct inner local;

	fill(&local);
	return local.d;
}

// in with_alloca: struct inner +0x20 (e) [local.e]
long with_alloca(unsigned long n)
{
	struct inner local;

	fill(__builtin_alloca(n));
	fill(&local);
	return local.e;
}
