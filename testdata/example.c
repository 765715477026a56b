/* A small program for `./dev demo` and the examples in the documentation. */
#include <stddef.h>

struct link {
	struct link *next, *prev;
};

struct conn;

struct transport {
	const char *name;
	long (*send)(struct conn *conn, const void *data, size_t size);
};

struct conn {
	int id;
	unsigned closed : 1, encrypted : 1;
	const struct transport *transport;
	struct {
		long packets, bytes;
	} sent;
	struct link peers;
};

void conn_send(struct conn *conn, const void *data, size_t size)
{
	conn->sent.bytes += conn->transport->send(conn, data, size);
}

int count_encrypted(struct link *head)
{
	int count = 0;

	for (struct link *at = head->next; at != head; at = at->next) {
		struct conn *conn = (struct conn *)((char *)at - offsetof(struct conn, peers));

		if (conn->encrypted)
			count++;
	}
	return count;
}
