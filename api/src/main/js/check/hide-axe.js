// axe-core makes itself a global, and the page may have a copy of its own.
const before = Reflect.getOwnPropertyDescriptor(window, "axe");

export function restore() {
  if (before) Reflect.defineProperty(window, "axe", before);
  else Reflect.deleteProperty(window, "axe");
}
