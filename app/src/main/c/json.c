#include "json.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HEX[] = "0123456789abcdef";

void append(struct buffer *to, const char *bytes, size_t length) {
  if (to->capacity - to->length <= length) {
    size_t capacity = 2 * (to->length + length) + 256;
    char *grown = realloc(to->bytes, capacity);
    if (!grown) {
      fputs("sidedesk: Out of memory. The call may or may not have had its effect.\n", stderr);
      exit(3);
    }
    to->bytes = grown;
    to->capacity = capacity;
  }
  memcpy(to->bytes + to->length, bytes, length);
  to->length += length;
  to->bytes[to->length] = '\0';
}

void append_text(struct buffer *to, const char *text) { append(to, text, strlen(text)); }

void json_quote(struct buffer *to, const char *bytes, size_t length) {
  append_text(to, "\"");
  for (size_t i = 0; i < length; i++) {
    unsigned char c = (unsigned char)bytes[i];
    if (c < ' ') {
      const char escape[] = {'\\', 'u', '0', '0', HEX[c >> 4], HEX[c & 15]};
      append(to, escape, sizeof escape);
    } else {
      if (c == '"' || c == '\\') append_text(to, "\\");
      append(to, bytes + i, 1);
    }
  }
  append_text(to, "\"");
}

static const char *skip_space(const char *at) { return at + strspn(at, " \t\r\n"); }

const char *json_member(const char *object, const char *name) {
  if (!object || *(object = skip_space(object)) != '{') return NULL;
  size_t length = strlen(name);
  int depth = 0;
  for (const char *at = object; *at; at++) {
    if (*at == '{' || *at == '[') depth++;
    if ((*at == '}' || *at == ']') && --depth == 0) break;
    if (*at != '"') continue;
    const char *start = ++at;
    while (*at && *at != '"') at += at[0] == '\\' && at[1] ? 2 : 1;
    if (!*at) break;
    const char *next = skip_space(at + 1);
    if (depth == 1 && *next == ':' && (size_t)(at - start) == length && !memcmp(start, name, length))
      return skip_space(next + 1);
  }
  return NULL;
}

// The UTF-16 unit of a \uXXXX escape, or -1.
static long unit_at(const char *at) {
  if (at[0] != '\\' || at[1] != 'u') return -1;
  long unit = 0;
  for (int i = 2; i < 6; i++) {
    if (!isxdigit((unsigned char)at[i])) return -1;
    unit = unit * 16 + (strchr(HEX, tolower((unsigned char)at[i])) - HEX);
  }
  return unit;
}

static void append_code_point(struct buffer *to, long point) {
  static const long FIRST_BYTE[] = {0, 0xc0, 0xe0, 0xf0};
  if (point >= 0xd800 && point < 0xe000) point = '?';
  int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
  for (int i = more; i >= 0; i--) {
    long bits = point >> (6 * i);
    char byte = (char)(i == more ? FIRST_BYTE[more] | bits : 0x80 | (bits & 0x3f));
    append(to, &byte, 1);
  }
}

int json_unquote(struct buffer *to, const char *value) {
  static const char ESCAPES[] = "\"\\/bfnrt";
  if (!value || *value != '"') return 0;
  for (const char *at = value + 1;;) {
    size_t plain = strcspn(at, "\"\\");
    append(to, at, plain);
    at += plain;
    if (*at != '\\') return *at == '"';
    long point = unit_at(at);
    if (point < 0) {
      const char *escape = at[1] ? strchr(ESCAPES, at[1]) : NULL;
      if (!escape) return 0;
      append(to, &"\"\\/\b\f\n\r\t"[escape - ESCAPES], 1);
      at += 2;
      continue;
    }
    at += 6;
    long low = unit_at(at);
    if (point >= 0xd800 && point < 0xdc00 && low >= 0xdc00 && low < 0xe000) {
      point = 0x10000 + ((point - 0xd800) << 10) + (low - 0xdc00);
      at += 6;
    }
    append_code_point(to, point);
  }
}
