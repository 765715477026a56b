struct cat {
	long lives;
	long purr;
};
typedef struct {
	int a;
	long b;
} anon_t;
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

/* The bracket of open union arms is not the whole struct. */

// not in call_union: [*o]
void call_union(struct ops *o)
{
	o->f1(1);
}
