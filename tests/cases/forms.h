/* What the *_forms.c cases share. */
#pragma once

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
struct cat {
	long lives;
	long purr;
};
struct dog {
	int legs;
	int tail;
	long bark;
};
struct big {
	long a, b, c;
	int d, e;
	long rest[36];
};
enum state {
	IDLE,
	RUN,
	STOP = 5,
	BAD = -1
};
enum fl {
	FA = 1,
	FB = 2,
	FC = 4
};
struct task {
	long id;
	enum state st;
	enum fl fl;
	_Atomic int refs;
	_Atomic(struct cat *) pet;
	struct dog *dog;
	struct cat *cat;
};

void tick(void);
void use(void *);
void use_cat(struct cat *);
