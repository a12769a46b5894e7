// Just enough JSON to write a request, and to read what a desk wrote.
#ifndef SIDEDESK_JSON_H
#define SIDEDESK_JSON_H

#include <stddef.h>

// Bytes that grow as needed. Once there are any, a NUL follows them. All zeros is an empty buffer.
struct buffer {
  char *bytes;
  size_t length;
  size_t capacity;
};

// Ends the program if memory runs out.
void append(struct buffer *to, const char *bytes, size_t length);
void append_text(struct buffer *to, const char *text);

// Appends a JSON string. Bytes that are not UTF-8 pass, for the desk to replace.
void json_quote(struct buffer *to, const char *bytes, size_t length);

// Where the value of an object's own member starts. NULL if there is none, or the object is NULL.
const char *json_member(const char *object, const char *name);

// Appends the text of a JSON string as UTF-8. Returns 0 if the value is NULL or no whole string.
int json_unquote(struct buffer *to, const char *value);

#endif
