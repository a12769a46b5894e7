package dev.sidedesk.workflow.up;

import java.nio.file.Path;
import java.util.List;

/**
 * The servers of one file.
 *
 * @param part the script or process of the file that was taken; empty for all of it
 * @param leftOut the file's other processes, and the folder's other sources, as the reply names
 *     them
 */
record ServerSource(Path file, String part, List<ServerSpec> servers, List<String> leftOut) {}
