"""Calling the library: errors, progress and Ctrl+C, and what every result may hold."""

from __future__ import annotations

import atexit
import ctypes
import itertools
import json
import threading
import time
from collections.abc import Generator, Iterator
from typing import Any, Callable, Optional

from ._errors import error_for, option_error
from ._library import CControl, CError, Handle, ProgressFunction, from_c, library
from ._values import Diagnostic, Lump

Progress = Callable[[float], object]


def checked(function: Any, *arguments: Any) -> Handle:
    """Calls one of the functions that end with an error."""
    error = ctypes.POINTER(CError)()
    try:
        handle: Handle = function(*arguments, error)
        if handle:
            return handle
        texts = {name: from_c(getattr(error[0], name)) for name, *_ in CError._fields_[1:]}
        raise error_for(Diagnostic("error", **texts))
    finally:
        library.cleave_free(error)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


_reporting: dict[int, threading.Thread] = {}  # the calls on other threads that report their progress
_is_exiting = False


@atexit.register
def _stop_reporting_calls() -> None:
    """Python ends a daemon thread that calls it after this, by unwinding its stack, and the library would abort."""
    global _is_exiting
    _is_exiting = True
    until = time.monotonic() + 5  # a progress function may itself be waiting for the main thread
    while time.monotonic() < until and any(thread.is_alive() for thread in list(_reporting.values())):
        time.sleep(0.005)


def _follow(progress: Optional[Progress], failures: list[BaseException]) -> Generator[int, float, None]:
    """The library's progress function is this generator's `send`.

    Python raises KeyboardInterrupt in the first code that it runs after Ctrl+C. In a plain function that would be
    before any `try`, and ctypes would drop it. A generator resumes inside one.
    """
    try:
        while True:
            fraction = yield 0
            if _is_exiting and not _is_main_thread():
                raise SystemExit
            if progress is not None:
                progress(fraction)
    except GeneratorExit:
        raise
    except BaseException as failure:
        failures.append(failure)
    yield 1  # which cancels the call


def controlled(function: Any, *arguments: Any, threads: int, progress: Optional[Progress]) -> Handle:
    """Calls one of the functions that end with a control and an error."""
    if not 0 <= threads < 1 << 32:
        raise option_error("threads", f"{threads} is not a number of threads")
    control = CControl(threads)
    failures: list[BaseException] = []
    if progress is not None or _is_main_thread():  # where signals arrive
        follower = _follow(progress, failures)
        next(follower)
        control.progress = ProgressFunction(follower.send)
    try:
        if progress is not None and not _is_main_thread():
            _reporting[id(control)] = threading.current_thread()
            if _is_exiting:
                raise SystemExit
        return checked(function, *arguments, control)
    finally:
        _reporting.pop(id(control), None)
        if failures:
            raise failures.pop() from None


def json_of(result: Handle) -> Any:
    return json.loads(library.cleave_get_json(result))


def _files_in(result: Handle) -> Iterator[tuple[str, bytes]]:
    for index in itertools.count():
        if not (pointer := library.cleave_get_file(result, index)):
            return
        file = pointer[0]
        yield from_c(file.name), bytes((ctypes.c_char * file.size).from_address(file.data or 0))


def lumps_of(result: Handle) -> list[Lump]:
    return [Lump(*file) for file in _files_in(result)]


def files_of(result: Handle) -> dict[str, bytes]:
    return dict(_files_in(result))


def file_of(result: Handle) -> bytes:
    return next(_files_in(result))[1]
