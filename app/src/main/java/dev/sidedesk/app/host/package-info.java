/** Agent hosts: registering with them, answering their hooks, and checking this machine. */
@NullMarked
package dev.sidedesk.app.host;

import org.jspecify.annotations.NullMarked;
