package dev.sidedesk.page.code;

/**
 * A script that a page has compiled.
 *
 * @param url its address or the name that it gave itself; a document's for an inline one
 * @param mapLink its source map's address, or empty
 * @param line the line of its document on which it starts, from 0
 * @param time when it was compiled, in the system's milliseconds; 0 if before the debugger listened
 */
public record CompiledScript(
    String id, String url, String mapLink, int line, int column, long time) {}
