package dev.sidedesk.workflow.up;

import java.nio.file.Path;
import java.util.Map;

/**
 * One server that a project names.
 *
 * @param port the one that it was told to use, or 0
 * @param listens whether it is waited for; a Procfile's workers are not
 * @param script what a package manager runs for the command, or the command again
 * @param url its page, or empty for the address that it prints
 */
record ServerSpec(
    String name,
    String command,
    Path folder,
    Map<String, String> env,
    int port,
    boolean listens,
    String script,
    String url) {}
