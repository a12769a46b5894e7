/**
 * What a call can do in a tab, one record to a file, and the parser that makes them of a call's
 * JSON. The schema, help, MCP tools and the reference are read off these records.
 */
@NullMarked
package dev.sidedesk.call.operation;

import org.jspecify.annotations.NullMarked;
