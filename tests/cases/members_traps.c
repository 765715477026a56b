#include <stdbool.h>
enum fl {
	FA = 1,
	FB = 2,
	FC = 4
};
struct bits {
	unsigned a : 1, b : 3, c : 4, d : 10, e : 14;
	int s : 5;
	bool f : 1;
	unsigned long w : 40;
	enum fl m : 3;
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
void tick(void);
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
