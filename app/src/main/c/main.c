// The sidedesk command. It passes a call to a running desk, and becomes the launcher for all else.
// It parses no options and words no failure of a call: ThinClient.java does, behind the launcher.
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "json.h"
#include "link.h"

// As Limits.REQUEST_BYTES and Console.UNUSABLE.
enum { REQUEST_BYTES = 8 * 1024 * 1024, UNUSABLE = 3 };

// The plugin's launcher looks for this line in the file.
__attribute__((used)) static const char VERSION_LINE[] = "\n# version " VERSION "\n";

// The commands that a desk carries out. NativeCommandTest holds them to Subcommand.java.
static const char *const CALLS[] = {"open", "term", "look",  "click", "type",    "select", "keys",
                                    "run",  "shot", "up",    "check", "inspect", "read",   "log",
                                    "flow", "tabs", "watch", "close", "window",  NULL};

static char launcher[PATH_MAX + sizeof "/libexec/launcher"];
static struct buffer input, request, answer, out, err;

static int contains(const char *const *words, const char *word) {
  while (*words && strcmp(*words, word)) words++;
  return *words != NULL;
}

// It is found before the call, during which an upgrade may move this program's file.
static int find_launcher(void) {
  char self[PATH_MAX] = "/proc/self/exe", image[PATH_MAX];
#ifdef __APPLE__
  uint32_t size = sizeof self;
  if (_NSGetExecutablePath(self, &size) != 0) return 0;
#endif
  if (!realpath(self, image)) return 0;
  for (int i = 0; i < 2; i++) {
    char *slash = strrchr(image, '/');
    if (slash) *slash = '\0';
  }
  snprintf(launcher, sizeof launcher, "%s/libexec/launcher", image);
  return 1;
}

// Reads standard input to its end. Returns 0 if it fails, or is past the limit.
static int read_input(void) {
  while (input.length <= REQUEST_BYTES) {
    char chunk[16384];
    ssize_t count = read(STDIN_FILENO, chunk, sizeof chunk);
    if (count == 0) return 1;
    if (count > 0) append(&input, chunk, (size_t)count);
    else if (errno != EINTR) break;
  }
  return 0;
}

// Makes what was read the standard input again, through a pipe, since it may hold a secret.
static int replay_input(void) {
  int ends[2];
  if (pipe(ends) != 0) return 0;
  pid_t writer = fork();
  if (writer == 0) {
    close(ends[0]);
    _exit(write_all(ends[1], &input) ? 0 : 1);
  }
  close(ends[1]);
  return writer > 0 && dup2(ends[0], STDIN_FILENO) >= 0 && close(ends[0]) == 0;
}

static int become_launcher(char **argv) {
  argv[0] = launcher;
  execv(launcher, argv);
  fprintf(stderr, "sidedesk: Cannot run %s: %s. Link to the command rather than copy it, or install again.\n",
          launcher, strerror(errno));
  return UNUSABLE;
}

static void write_request(char **arguments, int with_input) {
  append_text(&request, "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"command\",\"params\":{\"arguments\":[");
  for (char **argument = arguments; *argument; argument++) {
    if (argument != arguments) append_text(&request, ",");
    json_quote(&request, *argument, strlen(*argument));
  }
  append_text(&request, "]");
  if (with_input) {
    append_text(&request, ",\"stdin\":");
    json_quote(&request, input.bytes, input.length);
  }
  append_text(&request, "}}\n");
}

// Sends the call and prints its reply. Returns the exit code, or -1 if there is no reply.
static int exchange(int desk) {
  if (!link_ask(desk, &request, &answer)) return -1;
  const char *result = json_member(answer.bytes, "result");
  const char *digit = json_member(result, "exit");
  if (!digit || !isdigit((unsigned char)*digit) || !json_unquote(&out, json_member(result, "stdout")) ||
      !json_unquote(&err, json_member(result, "stderr")))
    return -1;
  unsigned code = 0;
  while (isdigit((unsigned char)*digit)) code = code * 10 + (unsigned)(*digit++ - '0');
  if (out.length > 0) append_text(&out, "\n");
  if (write_all(STDOUT_FILENO, &out) && write_all(STDERR_FILENO, &err)) link_acknowledge(desk);
  return (int)(code & 255);
}

// Has the launcher report the failure. It must not send the call again, which may have had its effect.
static int report_failure(char **argv) {
  static struct buffer why;
  int refused = json_unquote(&why, json_member(json_member(answer.bytes, "error"), "message"));
  if (setenv("_SIDEDESK_FAILURE", refused ? why.bytes : "", 1) == 0) return become_launcher(argv);
  perror("sidedesk: The call got no reply");
  return UNUSABLE;
}

int main(int argc, char **argv) {
  if (argc < 1 || !find_launcher()) {
    perror("sidedesk: The command cannot find its own file");
    return UNUSABLE;
  }
  if (argc < 2 || !contains(CALLS, argv[1])) return become_launcher(argv);

  int with_input = !strcmp(argv[1], "window") && contains((const char *const *)argv + 2, "-");
  if (with_input && !read_input() && input.length <= REQUEST_BYTES) {
    perror("sidedesk: Standard input cannot be read");
    return UNUSABLE;
  }
  write_request(argv + 1, with_input);

  void (*inherited)(int) = signal(SIGPIPE, SIG_IGN);
  int desk = request.length <= REQUEST_BYTES ? link_join() : -1;
  if (desk >= 0) {
    int code = exchange(desk);
    close(desk);
    return code >= 0 ? code : report_failure(argv);
  }
  signal(SIGPIPE, inherited);
  if (with_input && !replay_input()) {
    perror("sidedesk: Standard input cannot be passed on");
    return UNUSABLE;
  }
  return become_launcher(argv);
}
