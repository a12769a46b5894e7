#include "link.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

extern char **environ;

// A desk that takes longer to shake hands is left to the launcher, which has more patience.
enum { HANDSHAKE_SECONDS = 1 };

int write_all(int file, const struct buffer *from) {
  for (size_t done = 0; done < from->length;) {
    ssize_t count = write(file, from->bytes + done, from->length - done);
    if (count >= 0) {
      done += (size_t)count;
    } else if (errno == EAGAIN && file <= STDERR_FILENO) {
      // A stream that is shared with another program may have been made non-blocking by it.
      poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      return 0;
    }
  }
  return 1;
}

int link_ask(int desk, const struct buffer *request, struct buffer *answer) {
  if (!write_all(desk, request)) return 0;
  for (;;) {
    char chunk[16384];
    ssize_t count = read(desk, chunk, sizeof chunk);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return 0;
    append(answer, chunk, (size_t)count);
    if (memchr(chunk, '\n', (size_t)count)) return 1;
  }
}

// Returns 0 for a name beyond ASCII, whose hash is over UTF-16.
static int append_instance(struct buffer *path, const char *instance) {
  uint64_t hash = 0xcbf29ce484222325U;
  int kept = 0;
  append_text(path, "/i-");
  for (const char *at = instance; *at; at++) {
    unsigned char c = (unsigned char)*at;
    if (c >= 128) return 0;
    if ((isalnum(c) || c == '-') && kept++ < 10) append(path, at, 1);
    hash = (hash ^ c) * 0x100000001b3U;
  }
  char digits[16] = "";
  char *first = digits + sizeof digits - 1;
  hash >>= 13;
  do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[hash % 36];
  while (hash /= 36);
  append_text(path, "-");
  append_text(path, first);
  return 1;
}

// Returns 0 unless the socket's folder is this user's alone, so that nobody else can have put it there.
static int find_socket(struct sockaddr_un *address) {
  char temporary[PATH_MAX] = "/tmp/", name[32];
#ifdef __APPLE__
  if (!confstr(_CS_DARWIN_USER_TEMP_DIR, temporary, sizeof temporary)) return 0;
#endif
  snprintf(name, sizeof name, "sidedesk-%lu", (unsigned long)getuid());
  struct buffer path = {0};
  append_text(&path, temporary);
  append_text(&path, name);
  struct stat folder;
  const char *instance = getenv("SIDEDESK_INSTANCE");
  int found = lstat(path.bytes, &folder) == 0 && S_ISDIR(folder.st_mode) && folder.st_uid == getuid() &&
              (folder.st_mode & 077) == 0 && (!instance || !*instance || append_instance(&path, instance));
  append_text(&path, "/desk.sock");
  found = found && path.length < sizeof address->sun_path;
  if (found) memcpy(address->sun_path, path.bytes, path.length + 1);
  free(path.bytes);
  return found;
}

// Zero seconds is no limit.
static int limit_waits(int desk, int seconds) {
  struct timeval limit = {.tv_sec = seconds};
  return setsockopt(desk, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit) == 0 &&
         setsockopt(desk, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) == 0;
}

static int shake_hands(int desk) {
  char cwd[PATH_MAX];
  if (!getcwd(cwd, sizeof cwd)) return 0;
  struct buffer hello = {0}, answer = {0}, version = {0};
  append_text(&hello, "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\","
                      "\"params\":{\"protocol\":1,\"acknowledges\":true,\"cwd\":");
  json_quote(&hello, cwd, strlen(cwd));
  append_text(&hello, ",\"env\":{");
  const char *comma = "";
  for (char **variable = environ; *variable; variable++) {
    const char *equals = strchr(*variable, '=');
    if (!equals || equals == *variable) continue;
    append_text(&hello, comma);
    json_quote(&hello, *variable, (size_t)(equals - *variable));
    append_text(&hello, ":");
    json_quote(&hello, equals + 1, strlen(equals + 1));
    comma = ",";
  }
  append_text(&hello, "}}}\n");
  int joined = link_ask(desk, &hello, &answer) &&
               json_unquote(&version, json_member(json_member(answer.bytes, "result"), "version")) &&
               !strcmp(version.bytes, VERSION);
  free(hello.bytes);
  free(answer.bytes);
  free(version.bytes);
  return joined;
}

int link_join(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (!find_socket(&address)) return -1;
  int desk = socket(AF_UNIX, SOCK_STREAM, 0);
  if (desk < 0) return -1;
  // In the place of a closed standard stream, the socket would be sent the reply's text.
  if (desk > STDERR_FILENO && limit_waits(desk, HANDSHAKE_SECONDS) &&
      connect(desk, (struct sockaddr *)&address, sizeof address) == 0 && shake_hands(desk) &&
      limit_waits(desk, 0))
    return desk;
  close(desk);
  return -1;
}

void link_acknowledge(int desk) {
  struct buffer request = {0}, answer = {0};
  append_text(&request, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"acknowledge\",\"params\":{\"id\":0}}\n");
  // The answer is awaited, or the next command could overtake this. If it fails, the comments come again.
  if (limit_waits(desk, HANDSHAKE_SECONDS)) link_ask(desk, &request, &answer);
  free(request.bytes);
  free(answer.bytes);
}
