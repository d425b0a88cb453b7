"""Keeps a C object from being used after its end, by two callers at once, or across a fork."""

import functools
import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from types import TracebackType
from typing import Concatenate, ParamSpec, TypeVar

from ._native import CData, Error, call, ffi, lib

P = ParamSpec("P")
T = TypeVar("T")

WAKING_S = 0.001


class Slot:
    """Where a call puts the object that it makes, so that no interrupt can lose that."""

    def __init__(self, ctype: str, destroy: CData) -> None:
        self.out = ffi.new(ctype + " **")
        self._destroy = destroy

    @property
    def pointer(self) -> CData:
        return self.out[0]

    def empty(self) -> None:
        pointer, self.out[0] = self.out[0], ffi.NULL
        self._destroy(pointer)


class Handle:
    """An object, with its OpenGL context and its parts, such as checkpoints."""

    def __init__(self, noun: str, ctype: str, destroy: CData) -> None:
        self.object = Slot(ctype, destroy)
        self.context = Slot("throng_py_context", lib.throng_py_context_close)
        self.closed = False
        self._noun = noun
        self._parts: set[Slot] = set()
        self._unwanted: deque[Slot] = deque()
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._busy = self._awaited = False

    def add_part(self, owner: object, ctype: str, destroy: CData) -> Slot:
        """The collector may drop `owner` at any time, so the next use destroys its part."""
        part = Slot(ctype, destroy)
        self._parts.add(part)
        weakref.finalize(owner, self._unwanted.append, part)
        return part

    def use(self, work: Callable[[], T]) -> T:
        """Not a context manager: a Ctrl-C inside one that is written in Python can keep a lock."""
        if os.getpid() != self._process:
            raise Error(f"this {self._noun} is of another process; make a new one in this one")
        self._queue_up()
        with self._lock:
            self._awaited = False
            if self.closed:
                raise Error(f"this {self._noun} is closed")
            self._refuse_if_busy()
            context = self.context.pointer
            try:
                self._busy = True
                self._destroy_unwanted()
                if context:
                    call(lib.throng_py_context_enter, context)
                return work()
            finally:
                self._busy = False
                if context:
                    lib.throng_py_context_leave(context)

    def close(self) -> None:
        if os.getpid() != self._process:  # Its threads did not come along.
            return
        self._queue_up()
        with self._lock:
            self._awaited = False
            self._refuse_if_busy()
            self.closed = True
            try:
                self._busy = True
                self._unwanted.extend(self._parts)
                self._destroy_unwanted()
                call(lib.throng_py_context_enter, self.context.pointer)
                self.object.empty()
                self.context.empty()
            finally:
                self._busy = False
                lib.throng_py_context_leave(self.context.pointer)

    def _queue_up(self) -> None:
        # Locks are not fair: a long step would take this one back before a waiting thread woke.
        if self._awaited:
            time.sleep(WAKING_S)
        self._awaited = True

    def _refuse_if_busy(self) -> None:
        # Other threads wait at the lock, so this is a signal handler or an argument's own code.
        if self._busy:
            raise Error(f"this {self._noun} is in the middle of another call")

    def _destroy_unwanted(self) -> None:
        while self._unwanted:
            part = self._unwanted.popleft()
            self._parts.discard(part)
            part.empty()


class User:
    """An object whose methods may be `exclusive`."""

    _handle: Handle


U = TypeVar("U", bound=User)


def exclusive(method: Callable[Concatenate[U, P], T]) -> Callable[Concatenate[U, P], T]:
    """Only such a method may touch the C object. It may not call another, or keep a pointer."""

    @functools.wraps(method)
    def guarded(self: U, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        return self._handle.use(lambda: method(self, *arguments, **keywords))

    return guarded


class Owner(User):
    """Ends its C object on `close`, at the end of a `with`, or when it is collected."""

    def _own(self, handle: Handle) -> None:
        self._handle = handle
        weakref.finalize(self, handle.close)

    @property
    def closed(self) -> bool:
        """Whether it has been closed."""
        return self._handle.closed

    def close(self) -> None:
        """Frees it now. Any later use raises `Error`, but the arrays that it gave stay good."""
        self._handle.close()

    def __enter__(self: U) -> U:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        self.close()
