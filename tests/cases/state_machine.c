/* A switch whose index is a constant the first time that it is reached. */
// levels: -O2
// only with: gcc -fno-thread-jumps

struct link {
	long id;
	struct link *next;
};

struct machine {
	unsigned state;
	long steps, total;
	struct link *link;
};

// in run: struct machine +0x10 (total)
// in run: struct link +0x8 (next)
// in run: (jump table)
long run(struct machine **owner)
{
	struct machine *machine = *owner;

	for (unsigned state = 0;; state = machine->state) {
		switch (state) {
		case 0:
			machine->steps = 0;
			break;
		case 1:
			machine->steps++;
			break;
		case 2:
			machine->link = machine->link->next;
			break;
		case 3:
			machine->total += 3;
			break;
		case 4:
			return machine->link->id;
		default:
			return 0;
		}
		__asm__ volatile("" ::: "memory");
	}
}
