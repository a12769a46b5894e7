/** The MCP server on standard input and output, a client of the desk like any other. */
@NullMarked
package dev.sidedesk.app.mcp;

import org.jspecify.annotations.NullMarked;
