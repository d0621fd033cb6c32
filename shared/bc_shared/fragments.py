"""Putting a websocket message together from its frames."""

from websockets.frames import Frame, Opcode


class Fragments:
    """The protocol has already checked the frames' order, and the size of the whole."""

    __slots__ = ("_data", "_is_text")

    def __init__(self) -> None:
        self._data = bytearray()
        self._is_text = False

    def add(self, frame: Frame) -> bytes | str | None:
        """The message that this frame completes, if any. Raises UnicodeDecodeError."""
        opcode = frame.opcode
        if opcode is Opcode.BINARY and frame.fin:
            return bytes(frame.data)
        if opcode is Opcode.BINARY or opcode is Opcode.TEXT:
            self._is_text = opcode is Opcode.TEXT
        elif opcode is not Opcode.CONT:
            return None
        self._data += frame.data
        if not frame.fin:
            return None
        data = bytes(self._data)
        self._data.clear()
        return data.decode() if self._is_text else data
