"""The probe of a Python process. docs/architecture.md has its protocol.

The audit hook and the line callback only take notes. A thread of the probe's own answers the desk.
"""

from __future__ import annotations

import _thread
import os
import sys
import time
from types import CodeType, FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

ROOT = os.environ.get("SIDEDESK_PROBE_ROOT", "") + "/"
MOST_BYTES = 1 << 20
MOST_LISTED = 10
MOST_HITS = 1000
RETRY_SECONDS = 0.5
# sys.monitoring keeps 0, 1, 2 and 5 for debuggers, coverage, profilers and optimizers.
TOOL = 4
LIBRARIES = ("-packages/", "/node_modules/", "/.git/", "/__pycache__/", "/lib/python3")


class Loaded:
    """One version of a file. Its content is None where Python ran an older one from its cache."""

    def __init__(self, content: bytes | None, how: str) -> None:
        self.content = content
        self.how = how
        self.time = int(time.time() * 1000)
        self.code: set[int] = set()
        self.ran: list[int] = []
        self.reported = False
        self.version = ""


files: dict[tuple[str, str], Loaded] = {}
compiled: dict[str, bytes] = {}
stamps: dict[str, tuple[int, int]] = {}
# By id, since equal code objects may be of different files. Each is kept, so that its id stays its own.
owners: dict[int, tuple[CodeType, str, Loaded]] = {}
reading: set[int] = set()
unsent: list[bytes] = []
sending = _thread.allocate_lock()
measuring = False


def own_path(name: object) -> str:
    """The absolute path of a project's file, or else nothing."""
    path = os.fspath(name) if isinstance(name, os.PathLike) else name
    if not isinstance(path, str) or path.startswith("<") or any(part in path for part in LIBRARIES):
        return ""
    path = os.path.abspath(path)
    return path if path.startswith(ROOT) else ""


def read(path: str) -> bytes:
    reading.add(_thread.get_ident())
    try:
        with open(path, "rb") as file:
            return file.read(MOST_BYTES)
    finally:
        reading.discard(_thread.get_ident())


def note_read(path: str) -> None:
    status = os.stat(path)
    stamp = (status.st_ctime_ns, status.st_size)
    if stamps.get(path) != stamp and os.path.isfile(path):
        stamps[path] = stamp
        content = read(path)
        if b"\0" not in content:
            files[path, "READ"] = Loaded(content, "READ")


def source_of(path: str) -> bytes | None:
    """Python takes its cache for current if the size and the whole seconds agree."""
    if path in compiled:
        return compiled.pop(path)
    folder, name = os.path.split(path)
    cache = f"{folder}/__pycache__/{name[:-3]}.{sys.implementation.cache_tag}.pyc"
    stale = os.path.exists(cache) and os.stat(cache).st_mtime_ns < os.stat(path).st_mtime_ns
    return None if stale else read(path)


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def note_module(path: str, code: CodeType) -> None:
    loaded = files[path, "MODULE"] = Loaded(source_of(path), "MODULE")
    if sys.version_info >= (3, 12) and measuring:
        for each in nested(code):
            loaded.code.update(line for _, _, line in each.co_lines() if line)
            owners[id(each)] = (each, path, loaded)
            sys.monitoring.set_local_events(TOOL, each, sys.monitoring.events.LINE)


def audit(event: str, args: tuple[Any, ...]) -> None:
    if event not in {"open", "exec", "compile"}:
        return
    try:
        if event == "open":
            if not args[2] & (os.O_WRONLY | os.O_RDWR) and _thread.get_ident() not in reading:
                if path := own_path(args[0]):
                    note_read(path)
        elif event == "compile":
            if (path := own_path(args[1])) and path.endswith(".py"):
                # The main script is compiled straight from its file.
                compiled[path] = args[0] if isinstance(args[0], bytes) else read(path)
        elif (path := own_path(getattr(args[0], "co_filename", None))) and path.endswith(".py"):
            note_module(path, args[0])
    except (OSError, ValueError):
        # The app is about to meet the same error by itself.
        pass


def on_line(code: CodeType, line: int) -> object:
    _, path, loaded = owners[id(code)]
    if line not in loaded.ran:
        loaded.ran.append(line)
    active = [watch for watch in watches if watch.path == path and watch.line_in(loaded) == line]
    for watch in active:
        watch.hit(sys._getframe(1))
    return None if any(watch.hits <= MOST_HITS for watch in active) else sys.monitoring.DISABLE


def data(value: object, depth: int = 0) -> object:
    """A value as JSON can hold it, bounded."""
    if value is None or isinstance(value, bool) or (isinstance(value, (int, float)) and abs(value) < 2**53):
        return value
    if isinstance(value, str):
        return value[:400]
    if depth < 3 and type(value) is dict:
        return {str(key): data(item, depth + 1) for key, item in list(value.items())[:20]}
    if depth < 3 and isinstance(value, (list, tuple)):
        return [data(item, depth + 1) for item in value[:20]] + ["[cut]"] * (len(value) > 20)
    return repr(value)[:400]


class Watch:
    """A logpoint, from the fields of Logpoint.java."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.id: int = given["id"]
        self.path: str = given["path"]
        self.line: int = given["line"]
        self.text: str = given["text"]
        self.hits = 0
        self.lines: dict[Loaded, int] = {}
        self.problem = "" if measuring else "watches need Python 3.12 or later"
        try:
            self.code = compile(given["log"].strip(), "<watch>", "eval")
        except (SyntaxError, ValueError) as error:
            self.problem = f"SyntaxError: {error.args[0]}"

    def line_in(self, loaded: Loaded) -> int:
        """The nearest line with the watched text, or else the same number."""
        if loaded not in self.lines:
            lines = (loaded.content or b"").decode("utf-8-sig", "replace").split("\n")
            same = [row for row, text in enumerate(lines, 1) if text.strip() == self.text]
            self.lines[loaded] = min(same, key=lambda row: abs(row - self.line), default=self.line)
        return 0 if self.problem else self.lines[loaded]

    def hit(self, frame: FrameType) -> None:
        self.hits += 1
        if self.hits > MOST_LISTED:
            return
        watched: dict[str, object] = {"id": self.id, "threw": False, "time": time.time() * 1000}
        try:
            # One namespace, since a comprehension would not see separate locals.
            watched["value"] = data(eval(self.code, {**frame.f_globals, **frame.f_locals}))
        except Exception as error:
            watched.update(threw=True, value=f"{type(error).__name__}: {error}")
        send({"watched": watched})

    def take_state(self) -> Iterator[dict[str, object]]:
        loaded = files.get((self.path, "MODULE"))
        if loaded or self.problem:
            armed = bool(loaded and self.line_in(loaded) in loaded.code)
            problem = self.problem or ("" if armed else "the server has no code for that line")
            yield {"id": self.id, "armed": armed, "problem": problem, "hits": self.hits}
        self.hits = 0


watches: list[Watch] = []
watches_given = b"[]"


def load_watches() -> None:
    """Takes up the desk's present list."""
    global watches, watches_given
    file = os.path.join(os.path.dirname(os.environ["SIDEDESK_PROBE_SOCKET"]), "watches.json")
    given = read(file) if os.path.exists(file) else b"[]"
    if given != watches_given:
        import json

        watches_given = given
        watches = [Watch(each) for each in json.loads(given) if each["path"].endswith(".py")]
    if sys.version_info >= (3, 12) and watches:
        sys.monitoring.restart_events()


def send(message: dict[str, object]) -> None:
    import json

    line = json.dumps(message).encode() + b"\n"
    with sending:
        if len(unsent) < 200:
            unsent.append(line)
        try:
            while link and link.connected and unsent:
                link.socket.sendall(unsent.pop(0))
        except OSError:
            # The desk has gone, which the probe's thread is about to learn.
            pass


def version_of(loaded: Loaded) -> str:
    import hashlib

    if loaded.content is None:
        return "older"
    if not loaded.version:
        text = loaded.content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        loaded.version = hashlib.sha256(text.encode()).hexdigest()[:24]
    return loaded.version


def take_lines() -> Iterator[dict[str, object]]:
    for (path, _), loaded in list(files.items()):
        if loaded.code and (loaded.ran or not loaded.reported):
            ran, loaded.ran, loaded.reported = loaded.ran, [], True
            lines = {"code": sorted(loaded.code), "ran": ran, "bodies": []}
            yield {"path": path, "version": version_of(loaded), **lines}


def answer(asked: dict[str, Any]) -> dict[str, object]:
    if asked.get("watches"):
        load_watches()
    return {
        "answer": asked["ask"],
        "files": [
            {"path": path, "how": how, "version": version_of(loaded), "time": loaded.time}
            for (path, how), loaded in list(files.items())
            if asked.get("files")
        ],
        "lines": list(take_lines()) if asked.get("coverage") else [],
        "watches": [state for watch in watches if asked.get("watches") for state in watch.take_state()],
    }


class Link:
    """The connection to the desk. It uses _socket, which gevent and eventlet leave unpatched."""

    def __init__(self) -> None:
        import _socket

        self.socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
        self.socket.settimeout(None)
        self.connected = False

    def serve(self) -> None:
        self.socket.connect(os.environ["SIDEDESK_PROBE_SOCKET"])
        self.socket.sendall(b'{"pid":%d}\n' % os.getpid())
        self.connected = True
        rest = b""
        while received := self.socket.recv(1 << 16):
            import json

            *lines, rest = (rest + received).split(b"\n")
            for line in lines:
                send(answer(json.loads(line)))


link: Link | None = None


def stay_connected(sleep: Any = time.sleep) -> None:
    global link
    while True:
        try:
            link = Link()
            link.serve()
        except Exception:
            # No desk listens now. Whatever went wrong, the app must not hear of it.
            pass
        link = None
        sleep(RETRY_SECONDS)


def start_thread(start: Any = _thread.start_new_thread) -> None:
    start(stay_connected, ())


def before_fork() -> None:
    """Python warns of a fork beside threads, which it would not do if the probe's were not there."""
    threading = sys.modules.get("threading")
    if sys.version_info >= (3, 12) and (threading is None or threading.active_count() == 1):
        import warnings

        warnings.filterwarnings("ignore", "This process .* is multi-threaded", DeprecationWarning)


def in_child() -> None:
    global sending
    sending = _thread.allocate_lock()
    if link:
        link.socket.close()
    start_thread()


def start() -> None:
    global measuring
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(TOOL) is None:
        sys.monitoring.use_tool_id(TOOL, "sidedesk")
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.LINE, on_line)
        measuring = True
    load_watches()
    sys.addaudithook(audit)
    os.register_at_fork(before=before_fork, after_in_child=in_child)
    start_thread()
