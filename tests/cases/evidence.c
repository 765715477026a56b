/* Evidence that flows backward and sideways, and evidence that conflicts. */
struct account {
	long id;
	long balance;
	struct account *next;
	int open;
};
struct ticket {
	int row, seat;
	long price;
	char code[8];
};
struct holder {
	void *cookie;
	struct account *account;
};

void *opaque(void);
void pause_once(void);
__attribute__((weak, noinline)) void audit(struct account *a)
{
	(void)a;
}

// levels: -O1 -O2

// in passed_on: struct account +0x8 (balance)
void passed_on(void)
{
	void *p = opaque();

	((struct account *)p)->balance = 1;
	audit(p);
}

// in stored: struct account +0x18 (open)
void stored(struct holder *h)
{
	void *p = opaque();

	((struct account *)p)->open = 1;
	h->account = p;
}

// in returned: struct ticket +0x8 (price)
struct ticket *returned(void)
{
	void *p = opaque();

	((struct ticket *)p)->price = 7;
	return p;
}

// in through_pointer: struct ticket +0x4 (seat)
int through_pointer(struct ticket *(*next)(void))
{
	return next()->seat + 1;
}

// not in never_typed: data-type: struct
// not in never_typed: data-type: long
long never_typed(void)
{
	return ((long *)opaque())[1] + 1;
}

/* Past the end of a struct lies the rest of an outer one, not a second of the same. */
struct base {
	long a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r;
};
struct derived {
	struct base base;
	long x, y;
};
// not in downcast: struct base +0x8
long downcast(struct base *b)
{
	return ((struct derived *)b)->y;
}

/* Before a list node lies its container, not another node. */
struct node {
	struct node *next, *prev;
};
// not in upcast: struct node +0x8
long upcast(struct node *n)
{
	return ((long *)n)[-1];
}

/* A struct of callbacks is the base of an object, not an element of an array. */
struct driver {
	void (*start)(void);
	void (*stop)(void);
};
struct device {
	struct driver driver;
	long state;
};
// not in from_base: struct driver
long from_base(struct driver *d)
{
	return ((struct device *)d)->state;
}

/* A pointer to a struct's flags is no array that reaches over the rest of it. */
struct socket {
	long id;
	unsigned long flags;
};
struct tcp_socket {
	struct socket socket;
	long rest[20];
	long window;
};
static inline __attribute__((always_inline)) int is_set(const unsigned long *word)
{
	return *word & 1;
}
// not in past_flags: word[
long past_flags(struct socket *s)
{
	return is_set(&s->flags) ? ((struct tcp_socket *)s)->window : 0;
}

/* With no variable for the cast, the only struct that starts with the base and fits is meant. */
struct codec {
	int (*scan)(void);
	int kind;
};
struct byte_codec {
	struct codec codec;
	unsigned char classes[256];
};
struct byte_codec *keep_byte_codec;
// in only_derived: struct byte_codec +0x10 (classes[])
int only_derived(struct codec *c, unsigned char byte)
{
	return ((struct byte_codec *)c)->classes[byte];
}

/* Where two fit, neither is named. */
struct shape {
	void (*draw)(void);
	long id;
};
struct circle {
	struct shape shape;
	long radius;
} *keep_circle;
struct square {
	struct shape shape;
	long side;
} *keep_square;
// not in two_derived: data-type: struct
long two_derived(struct shape *s)
{
	return ((struct square *)s)->side;
}
