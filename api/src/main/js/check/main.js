// The bundle for `check`, `inspect` and `profile`.
import "./inspect.js";
import "./layout.js";
import "./profile.js";
