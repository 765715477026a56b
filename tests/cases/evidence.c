/* Evidence that flows backward and sideways, and evidence that conflicts. */
struct account { long id; long balance; struct account *next; int open; };
struct ticket { int row, seat; long price; char code[8]; };
struct holder { void *cookie; struct account *account; };

void *opaque(void);
void pause_once(void);
__attribute__((weak, noinline)) void audit(struct account *a) { (void)a; }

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
int through_pointer(struct ticket *(*next)(void)) { return next()->seat + 1; }

// not in never_typed: data-type: struct
// not in never_typed: data-type: long
long never_typed(void) { return ((long *)opaque())[1] + 1; }

/* Past the end of a struct lies the rest of an outer one, not a second of the same. */
struct base { long a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r; };
struct derived { struct base base; long x, y; };
// not in downcast: struct base +0x8
long downcast(struct base *b) { return ((struct derived *)b)->y; }

/* Before a list node lies its container, not another node. */
struct node { struct node *next, *prev; };
// not in upcast: struct node +0x8
long upcast(struct node *n) { return ((long *)n)[-1]; }
