struct pt {
	int x, y;
};
struct flex {
	int n;
	int cap;
	struct pt v[];
};
struct pt table[16];
int mat[4][6];
struct cat {
	long lives;
	long purr;
};
struct tab {
	long n;
	void *slot[];
};
struct tab0 {
	long n;
	long cap;
	struct cat v[0];
};
struct arr2 {
	int a[4];
	int b[4];
	long z;
};
void use(void *);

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
