/* Arms of unions, and pointers from them, where nothing but their use says which is meant. */
// levels: -O2
struct file {
	long count;
	struct file *next;
	int mode;
};
struct parameter {
	int kind;
	union {
		char *string;
		struct file *file;
	};
};

// in first_letter: struct parameter +0x8 (string)
// in first_letter: char +0 [*parameter->string]
// not in first_letter: struct file
int first_letter(struct parameter *parameter)
{
	return *parameter->string == 'v';
}

// not in before_file: data-type: char
long before_file(struct parameter *parameter)
{
	return ((long *)parameter->file)[-40];
}

struct map {
	long a, b, c;
	unsigned char name[8];
};
struct table {
	long a, b, c;
	void *rows;
};
struct holder {
	union {
		struct table *table;
		struct map *map;
	};
};

// in is_named: struct holder +0 (map)
// in is_named: struct map +0x18 (name[0])
int is_named(struct holder *holder)
{
	return holder->map->name[0] == 7;
}

struct point {
	long pad[4];
	long name;
};
struct event {
	int flags;
	union {
		const char *name;
		struct point *point;
	};
};

// in name_of: struct point +0x20 (name)
// not in name_of: ->name->name
const char *name_of(struct event *event)
{
	const char *name = event->name;

	return event->flags ? (const char *)event->point->name : name;
}

struct page {
	union {
		struct file *mapping;
		unsigned long _mapping_pad;
	};
	union {
		struct page *parent;
		unsigned long total;
	};
};

// in is_anonymous: struct page +0 (mapping)
int is_anonymous(struct page *page)
{
	return (unsigned long)page->mapping & 1 ? 5 : 9;
}

// in at_root: (parent
void at_root(struct page *page, void (*visit)(void))
{
	if ((unsigned long)page->parent & 1)
		visit();
}

struct value {
	unsigned long size;
	void *data;
};
struct database {
	struct value name;
	int (*compare)(void);
};
struct database database;

// not in second_size: (compare)
unsigned second_size(struct value *values)
{
	return (unsigned)values[1].size;
}

struct area {
	long id;
	union {
		char bytes[256];
		short halves[128];
		struct {
			long count[4];
			int words[16];
		} body;
	};
};

// in word_at: struct area +0x28 (body.words[])
int word_at(struct area *area, long i)
{
	return area->body.words[i];
}

union row {
	long cells[16];
	struct {
		long length;
		long items[15];
	} list;
};

// in item_at: (cells[]|list.items[])
long item_at(union row *row, long i)
{
	return row->list.items[i];
}

struct link {
	struct link *next, *previous;
};
struct route {
	long device;
};
struct packet {
	long length;
	union {
		unsigned long tagged_route;
		struct link anchor;
	};
};

// not in tagged_device: struct link
long tagged_device(struct packet *packet)
{
	return ((struct route *)(packet->tagged_route & ~1UL))->device;
}

struct locked_file {
	unsigned char locked;
	long count;
};
struct option {
	int kind;
	union {
		char *text;
		struct locked_file *file;
	};
};

// not in is_empty: struct locked_file
// not in is_empty: (file)
int is_empty(struct option *option)
{
	return !*option->text;
}

struct operations {
	long (*open)(void), (*release)(void);
};
struct node {
	union {
		struct link *target;
		const struct operations *operations;
	};
};

// in release_node: struct operations +0x8 (release)
// in release_node: struct node +0 (operations)
long release_node(struct node *node)
{
	return node->operations->release() + 1;
}

struct request {
	long opcode;
	union {
		unsigned long reserved[1];
		unsigned char command[0];
	};
};

// in command_word: (command[16])
// not in command_word: reserved
unsigned long command_word(struct request *request)
{
	return *(unsigned long *)(request->command + 16);
}

struct window {
	struct file *filter;
};
struct view {
	struct map *columns;
};
struct expression {
	union {
		struct view *view;
		struct window *window;
	};
};

void close_file(struct file *file);
void print_text(const char *text);

// in close_filter: struct expression +0 (window)
// in close_filter: struct window +0 (filter)
void close_filter(struct expression *expression)
{
	close_file(expression->window->filter);
}

struct source {
	union {
		struct window *window;
		char **arguments;
	};
};

// in print_argument: struct source +0 (arguments)
// not in print_argument: struct window
void print_argument(struct source *source)
{
	print_text(source->arguments[0]);
}

struct part {
	union {
		struct link *next;
		unsigned long tagged_head;
	};
};

// in head_word: tagged_head
long head_word(struct part *part)
{
	unsigned long head = *(volatile unsigned long *)&part->tagged_head;

	return head & 1 ? *(long *)(head - 1) : 0;
}

struct inode {
	union {
		struct file *device;
		char *link;
	};
};

// in cpu_of: (device
void cpu_of(struct inode *inode, int *cpu)
{
	*cpu = (int)(long)inode->device - 1;
}

struct processor {
	union {
		unsigned features[4];
		unsigned long features_alignment;
	};
};

// in first_features: (features[0])
unsigned long first_features(struct processor *processor)
{
	return *(volatile unsigned long *)processor->features;
}

struct version {
	int major, minor;
};
struct hook {
	long id;
	void (*call)(void);
};
struct cookie {
	union {
		struct version *version;
		void *opaque;
	};
	union {
		struct hook *hook;
		void *context;
	};
};

// not in follow_opaque: struct version
long follow_opaque(struct cookie *cookie)
{
	return **(long **)cookie->opaque;
}

// not in follow_context: struct hook
long follow_context(struct cookie *cookie)
{
	return *((long **)cookie->context)[1];
}
