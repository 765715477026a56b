#include "stream/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/status.h"
#include "output/message.h"

enum {
	PIPE_SIZE = 1 << 20 /* the most that Linux grants by default */
};

static bool should_retry(int descriptor, short event)
{
	if (errno == EAGAIN)
		return poll(&(struct pollfd){ descriptor, event, 0 }, 1, -1) >= 0 || errno == EINTR;
	return errno == EINTR;
}

void write_output(struct span text)
{
	while (text.length) {
		ssize_t written = write(STDOUT_FILENO, text.start, text.length);

		if (written >= 0) {
			text = span_between(text.start + written, span_end(text));
		} else if (errno == EPIPE) {
			message_progress(NULL);
			_exit(STATUS_FOUND);
		} else if (!should_retry(STDOUT_FILENO, POLLOUT)) {
			message("cannot write the output: %s", strerror(errno));
			_exit(STATUS_ERROR);
		}
	}
}

ssize_t read_input(int descriptor, char *bytes, size_t size)
{
	ssize_t count;

	do
		count = read(descriptor, bytes, size);
	while (count < 0 && should_retry(descriptor, POLLIN));
	return count;
}

bool input_arrives_within(int descriptor, int milliseconds)
{
	return poll(&(struct pollfd){ descriptor, POLLIN, 0 }, 1, milliseconds) != 0;
}

bool widen_pipe(int descriptor)
{
	return fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE) >= 0;
}
