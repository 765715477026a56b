struct pt {
	int x, y;
};
struct list {
	struct list *next, *prev;
};
struct item {
	long key;
	int flags;
	struct list link;
	long val;
};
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
void tick(void);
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
