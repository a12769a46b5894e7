/** The desk's unix socket and its JSON-RPC protocol. */
@NullMarked
package dev.sidedesk.desk.server;

import org.jspecify.annotations.NullMarked;
