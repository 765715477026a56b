/* Exit statuses, as grep has them. */
#pragma once

enum {
	STATUS_FOUND, /* or, where nothing was asked, done */
	STATUS_NOT_FOUND,
	STATUS_ERROR,
};
