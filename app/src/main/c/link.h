// One connection to the desk, as Address.java and Link.java make it.
#ifndef SIDEDESK_LINK_H
#define SIDEDESK_LINK_H

#include "json.h"

// A socket to a desk of this version that has answered the handshake, or -1 for any other outcome.
int link_join(void);

// Sends a line and reads the next, for as long as that takes. Returns 0 if the desk went away.
int link_ask(int desk, const struct buffer *request, struct buffer *answer);

// Tells the desk that the reply reached the agent, so that the comments in it count as read.
void link_acknowledge(int desk);

// Writes all of a buffer. Returns 0 if nobody reads it.
int write_all(int file, const struct buffer *from);

#endif
