"""Starts Sidedesk's probe, and then the sitecustomize that this one hides."""

import os
import sys


def _start() -> None:
    here = os.path.dirname(__file__)
    try:
        if sys.version_info >= (3, 9) and os.environ.get("SIDEDESK_PROBE_SOCKET"):
            __import__("_sidedesk_probe").start()
    finally:
        sys.path[:] = [each for each in sys.path if each != here]
        own = sys.modules.pop("sitecustomize")
        try:
            __import__("sitecustomize")
        except ImportError as missing:
            sys.modules["sitecustomize"] = own
            if missing.name != "sitecustomize":
                raise


_start()
