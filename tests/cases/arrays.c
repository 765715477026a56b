/* Indices, strides and pointers that step. */
struct point {
	int x, y, z;
};
struct shape {
	long id;
	long flags;
	struct point corners[8];
	short weights[16];
};
struct frame {
	long a, b, head, c;
};

void pause_once(void);

// in stepped: struct point +0x4 (y)
int stepped(const struct point *p, int n)
{
	int sum = 0;

	for (int i = 0; i < n; i++) {
		sum += p[i].y;
		pause_once();
	}
	return sum;
}

// in odd_stride: (corners[].z)
int odd_stride(struct shape *s, long i)
{
	return s->corners[i].z;
}

// in second_array: (weights[])
int second_array(struct shape *s, int i)
{
	return s->weights[i];
}

// in one_before: (weights[])
// not in one_before: corners
int one_before(struct shape *s, long i)
{
	return s->weights[i - 1];
}

// in neighbour: struct frame +0x10 (head) [f[1].head]
long neighbour(struct frame *f)
{
	return f[1].head;
}

// in scalars: +0 [p[3]]
long scalars(long *p)
{
	return p[3];
}

static short before[40], digits[10];
short *keep_tables(int which)
{
	return which ? before : digits;
}
// not in biased: before
int biased(int c)
{
	return digits[c - '0'];
}
