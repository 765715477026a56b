/* The exact member: bitfields, union arms, enumerators, wide moves. */
enum state {
	IDLE,
	RUNNING = 3,
	DONE = 9
};
struct task {
	long id;
	unsigned ready : 1, queued : 1, level : 4, pinned : 1;
	enum state state;
	union {
		long count;
		double ratio;
		struct task *parent;
	};
};

void pause_once(void);

// levels: -O1 -O2

// in test_bit: (pinned)
void test_bit(struct task *t)
{
	if (t->pinned)
		pause_once();
}

// in set_bit: (queued)
// not in set_bit: ready
void set_bit(struct task *t)
{
	t->queued = 1;
}

// in clear_bit: (pinned)
void clear_bit(struct task *t)
{
	t->pinned = 0;
}

// in write_field: (level)
// not in write_field: queued
void write_field(struct task *t, unsigned level)
{
	t->level = level;
}

// in read_field: (level)
unsigned read_field(struct task *t)
{
	return t->level;
}

// in start: [t->state = RUNNING]
void start(struct task *t)
{
	t->state = RUNNING;
}

// in when_done: [t->state vs DONE]
void when_done(struct task *t)
{
	if (t->state == DONE)
		pause_once();
}

// in as_float: (ratio)
double as_float(struct task *t, double by)
{
	return t->ratio * by;
}

// in as_pointer: (parent)
void as_pointer(struct task *t, struct task *parent)
{
	t->parent = parent;
}

// in left_open: (count|ratio|parent)
void left_open(struct task *t)
{
	t->count = 0;
}

/* Only a pointer to a function can be called. */
struct buffer {
	long id;
	union {
		struct task *owner;
		void (*release)(void);
	};
};
// in released: (release)
// not in released: owner
void released(struct buffer *b)
{
	b->release();
	pause_once();
}
