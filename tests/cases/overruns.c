/* Pointers to one member of a struct, beside accesses to its other members. */
// levels: -O2
struct lock {
	long word;
};
struct guard {
	struct lock *lock;
	long flags;
};
struct group {
	long id;
	struct lock lock;
	long total;
	long faults[];
};
struct task {
	struct group *group;
};

__attribute__((pure)) long take(struct lock *lock);
__attribute__((pure)) long leave(const struct guard *guard);

static inline long locked(struct lock *lock)
{
	return take(lock);
}

// in indexed_beside_lock: struct group +0x18 (faults[])
// not in indexed_beside_lock: data-type: struct lock +
long indexed_beside_lock(struct task *task)
{
	return task->group->faults[locked(&task->group->lock)];
}

static inline long guarded(const struct guard *guard)
{
	return leave(guard);
}

// in cast_of_lock: struct group +0x10 (total)
// not in cast_of_lock: (flags)
long cast_of_lock(struct task *task)
{
	return guarded((const struct guard *)&task->group->lock) ? task->group->total : 0;
}

struct attribute {
	unsigned short length, kind;
};

// in payloads: struct attribute +0x2 (kind)
// not in payloads: (length, kind)
unsigned payloads(const struct attribute *attribute)
{
	unsigned sum = 0;

	for (; attribute->kind;
	     attribute = (const void *)attribute + ((attribute->length + 3) & ~3))
		sum += *(const unsigned *)(attribute + 1);
	return sum;
}

struct message_hdr {
	unsigned length, kind;
};

// in payload_word: struct message_hdr +0 (length)
// not in payload_word: [1]
unsigned payload_word(struct message_hdr *message)
{
	return message->length + *(unsigned *)(message + 1);
}
