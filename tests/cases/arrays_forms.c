#include "forms.h"

struct grid {
	int n;
	struct pt at[4];
	int m[3][5];
	struct pt g[2][3];
	long last;
};
struct flex {
	int n;
	int cap;
	struct pt v[];
};
struct tab1 {
	int n;
	int m;
	long v[1];
};
struct arr2 {
	int a[4];
	int b[4];
	long z;
};

/* Stepped and indexed pointers. */

// in indexed: struct item +0x20 (val)
long indexed(struct item *p, int n)
{
	long s = 0;
	for (int i = 0; i < n; i++)
		s += p[i].val;
	return s;
}

// in stepped_back: struct item +0x20 (val)
void stepped_back(struct item *p, int n)
{
	for (int i = n - 1; i >= 0; i--) {
		p[i].val = i;
		tick();
	}
}

// in stepped_member: struct grid +0x8 (at[].y)
void stepped_member(struct grid *g, int n)
{
	for (int i = 0; i < n; i++) {
		g->at[i].y = i;
		tick();
	}
}

// in next_elem: struct pt +0 (x) [p[1].x]
int next_elem(struct pt *p)
{
	return p[1].x;
}

// in ptr_array: [v[]->y]
// in ptr_array: [v[2]->x]
int ptr_array(struct pt **v, int i)
{
	return v[i]->y + v[2]->x;
}

/* Two dimensions, and constants folded into the index. */

// in two_d: (m[][])
int two_d(struct grid *g, int i, int j)
{
	return g->m[i][j];
}

// in two_d_const: struct grid +0x58 (m[2][3])
int two_d_const(struct grid *g)
{
	return g->m[2][3];
}

// in two_d_col: (m[][3])
int two_d_col(struct grid *g, int i)
{
	return g->m[i][3];
}

// in two_d_struct: (g[][].y)
int two_d_struct(struct grid *g, int i, int j)
{
	return g->g[i][j].y;
}

// in at_minus: (at[].y)
int at_minus(struct grid *g, long i)
{
	return g->at[i - 1].y;
}

// in at_plus: (at[].x)
int at_plus(struct grid *g, long i)
{
	return g->at[i + 1].x;
}

// in second_arr3: (a[])
// in second_arr3: (b[])
int second_arr3(struct arr2 *p, int i)
{
	return p->b[i] + p->a[i];
}

/* Flexible arrays. */

// in flex_const: struct flex +0x24 (v[3].y)
int flex_const(struct flex *f)
{
	return f->v[3].y;
}

// in flex_one: struct tab1 +0x8 (v[])
long flex_one(struct tab1 *t, long i)
{
	return t->v[i];
}

// in flex_one_const: struct tab1 +0x18 (v[2])
long flex_one_const(struct tab1 *t)
{
	return t->v[2];
}

struct pt table[16];
int mat[4][6];
struct tab {
	long n;
	void *slot[];
};
struct tab0 {
	long n;
	long cap;
	struct cat v[0];
};

/* The element before the one pointed at. */

// in prev_elem: struct pt +0x4 (y)
int prev_elem(struct pt *p)
{
	return p[-1].y;
}

/* b[i - 1] is not in the array before b. */

// not in second_arr: (a[])
int second_arr(struct arr2 *p, long i)
{
	return p->b[i - 1];
}

/* A struct that ends in a flexible array is never an element, even if the sizes agree. */

// in flex_var: struct flex +0xc (v[].y)
int flex_var(struct flex *f, int i)
{
	return f->v[i].y;
}

// in flex_last: struct flex +0xc (v[].y)
int flex_last(struct flex *f)
{
	return f->v[f->n - 1].y;
}

// in flex_ptr: struct tab +0x8 (slot[])
void *flex_ptr(struct tab *t, long i)
{
	return t->slot[i];
}

// in flex_zero: struct tab0 +0x18 (v[].purr)
long flex_zero(struct tab0 *t, long i)
{
	return t->v[i].purr;
}

// in flex_loop: struct tab +0x8 (slot[])
void flex_loop(struct tab *t)
{
	for (long i = 0; i < t->n; i++)
		use(t->slot[i]);
}

/* A variable that DWARF shows already stepped gives no subscript that the source lacks. */

// not in post_inc: [-1]
void post_inc(char *d, const char *s)
{
	while ((*d++ = *s++))
		;
}

/* Constant subscripts of a two-dimensional variable. */

// in glob_const: [mat[2][1]]
int glob_const(void)
{
	return table[3].y + mat[2][1];
}
