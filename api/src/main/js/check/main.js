// The bundle for `check` and `inspect`.
import "./inspect.js";
import "./layout.js";
