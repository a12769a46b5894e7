"""The probe of a Python process. docs/architecture.md has its protocol.

The audit hook and the line callback only take notes. A thread of the probe's own answers the desk.
"""

from __future__ import annotations

import _thread
import os
import sys
import time
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

ROOT = os.environ.get("SIDEDESK_PROBE_ROOT", "") + "/"
MOST_BYTES = 1 << 20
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
    _, _, loaded = owners[id(code)]
    loaded.ran.append(line)
    return sys.monitoring.DISABLE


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
            yield {"path": path, "version": version_of(loaded), "code": sorted(loaded.code), "ran": ran}


def answer(asked: dict[str, Any]) -> dict[str, object]:
    return {
        "answer": asked["ask"],
        "files": [
            {"path": path, "how": how, "version": version_of(loaded), "time": loaded.time}
            for (path, how), loaded in list(files.items())
            if asked.get("files")
        ],
        "lines": list(take_lines()) if asked.get("coverage") else [],
        "watches": [],
    }


class Link:
    """The connection to the desk. It uses _socket, which gevent and eventlet leave unpatched."""

    def __init__(self) -> None:
        import _socket

        self.socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
        self.socket.settimeout(None)

    def serve(self) -> None:
        self.socket.connect(os.environ["SIDEDESK_PROBE_SOCKET"])
        self.socket.sendall(b'{"pid":%d}\n' % os.getpid())
        rest = b""
        while received := self.socket.recv(1 << 16):
            import json

            *lines, rest = (rest + received).split(b"\n")
            for line in lines:
                self.socket.sendall(json.dumps(answer(json.loads(line))).encode() + b"\n")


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
    if link:
        link.socket.close()
    start_thread()


def start() -> None:
    global measuring
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(TOOL) is None:
        sys.monitoring.use_tool_id(TOOL, "sidedesk")
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.LINE, on_line)
        measuring = True
    sys.addaudithook(audit)
    os.register_at_fork(before=before_fork, after_in_child=in_child)
    start_thread()
