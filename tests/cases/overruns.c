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

struct device {
	long state[40];
	unsigned long flags[1];
};
struct clock_device {
	struct device device;
	long frequency;
};
struct clock_device system_clock;

// not in frequency_of: (flags[
long frequency_of(struct device *device)
{
	return ((struct clock_device *)device)->frequency;
}

struct port {
	long number[20];
};
struct bridge {
	struct port port;
	long private[];
};
struct bridge *root_bridge;

// not in far_from_port: struct bridge
long far_from_port(struct port *port)
{
	return ((long *)port)[90];
}

struct hooks {
	long count;
	struct {
		void (*call)(void);
		void *context;
	} entries[];
};

// not in owner_after_hooks: entries[]
void *owner_after_hooks(struct hooks *hooks, long i)
{
	return ((void **)&hooks->entries[hooks->count])[i];
}

struct file_header {
	unsigned char magic[16];
	long table;
};

// not in first_of_table: magic
int first_of_table(struct file_header *file)
{
	return *((unsigned char *)file + file->table);
}

struct profile {
	int counts[3];
	long rest[4];
};

// not in eighth_word: counts
long eighth_word(struct profile *profile, long i)
{
	return ((long *)profile)[i];
}

struct table_header {
	unsigned short log, mode;
};

// not in entry_byte: (mode)
int entry_byte(struct table_header *header, long i)
{
	return ((unsigned char *)header)[4 * i + 2] + header->log;
}

struct owner {
	long id[2];
	struct group *group;
};

void charge(struct group *group);

// not in charge_owner: data-type: struct group
void charge_owner(unsigned long tagged)
{
	void *group = (void *)(tagged & ~3UL);

	if (tagged & 2)
		group = *(struct group *volatile *)&((struct owner *)group)->group;
	charge(group);
	charge(group);
}

struct chain {
	struct chain *next, **previous;
};

// not in signal_of: (next)
long signal_of(struct chain *link, int is_embedded)
{
	void *timer = is_embedded ? (char *)link - 16 : (char *)link;

	return *(long *)((char *)timer + 0x60);
}

struct buffer {
	struct buffer *next, *previous;
	long device;
};
struct queue {
	struct buffer *next, *previous;
	int length, lock;
};

// in empty_queue: struct queue +0x10 (length, lock)
// not in empty_queue: (device)
void empty_queue(volatile struct queue *queue)
{
	queue->next = queue->previous = (struct buffer *)queue;
	*(volatile long *)&queue->length = 0;
}

struct bytes {
	int length;
	unsigned char data[1];
};

// in every_eighth: struct bytes +0x4 (data[])
int every_eighth(struct bytes *bytes, long i)
{
	return ((unsigned char *)bytes)[8 * i + 8];
}

struct disk {
	struct port port;
	struct head *head;
};
struct head {
	long id;
	struct port port;
	long effects;
};

void show_head(struct head *head);

static inline struct head *head_of(struct port *port)
{
	return ((struct disk *)port)->head;
}

// not in show_port: (effects)
void show_port(struct port *port)
{
	show_head(head_of(port));
}

// not in resource_of: (flags[
long resource_of(struct device *device, long i)
{
	return ((long *)device)[50 + i];
}

struct options {
	int length;
	unsigned char data[];
};
struct packet {
	long id;
	char control[48];
};

void send_options(struct options *options);

// in clear_control: struct packet +0x28 (control[32])
// not in clear_control: (data[
void clear_control(struct packet *packet)
{
	*(long *)(packet->control + 32) = 0;
	if (packet->id)
		send_options((struct options *)packet->control);
}

struct totals {
	long id;
	struct lock lock;
	int reads, writes;
};

// in clear_totals: struct totals +0x10 (reads, writes)
// not in clear_totals: (flags)
long clear_totals(struct totals *totals)
{
	long result = guarded((const struct guard *)&totals->lock);

	*(volatile long *)&totals->reads = 0;
	return result;
}
