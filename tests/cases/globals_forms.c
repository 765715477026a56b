#include "forms.h"

struct pt table[16];
int mat[4][6];
__thread struct cat t_gd __attribute__((tls_model("global-dynamic")));
static __thread struct dog t_ld __attribute__((tls_model("local-dynamic"))),
	t_ld2 __attribute__((tls_model("local-dynamic")));
__thread struct item t_ie __attribute__((tls_model("initial-exec")));
__thread struct pt t_arr[8];

/* Arrays and function-local statics. */

// in glob_2d: [mat[][]]
int glob_2d(int i, int j)
{
	return mat[i][j];
}

// in glob_minus: [table[].y]
int glob_minus(long i)
{
	return table[i - 1].y + mat[i - 1][0];
}

// in local_static: struct pt +0x4 (y) [seen.y]
// in local_static: [cnt[2]]
int local_static(int i)
{
	static struct pt seen;
	static int cnt[8];
	use(&seen);
	cnt[i]++;
	return ++seen.y + cnt[2];
}

/* Thread-local variables in each model. */

// in tls_gd: struct cat +0x8 (purr) [t_gd.purr]
long tls_gd(void)
{
	return t_gd.purr;
}

// in tls_ld: [t_ld.bark]
// in tls_ld: [t_ld2.tail]
long tls_ld(void)
{
	return ++t_ld.bark + ++t_ld2.tail;
}

// in tls_ie: struct item +0x20 (val) [t_ie.val]
long tls_ie(void)
{
	return t_ie.val;
}

// in tls_arr: [t_arr[].y]
int tls_arr(int i)
{
	return t_arr[i].y;
}

// in tls_local: [mine.purr]
long tls_local(void)
{
	static __thread struct cat mine;
	return ++mine.purr;
}
