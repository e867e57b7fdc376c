"""Another program as a method of the bench: `--command "node game.js"`."""

from dataclasses import replace

from .asking import measured
from .border import Pixels
from .conversation import Conversation
from .live import UserMethod
from .mover import Mover
from .program import Command, Program
from .spec import Calling


class UserProgram(UserMethod):
    def __init__(self, command: str, calling: Calling) -> None:
        self.command = command
        self._conversation: Conversation | None = None
        super().__init__(command, calling)
        self.name = self.function.name

    @property
    def mover(self) -> Mover:
        return self._conversation.mover(self.name) if self._conversation else replace(super().mover, trace=None)

    def _load(self) -> tuple[Program, Pixels]:
        program = Command(self.command, timeout=self.calling.timeout, folder=self.calling.folder, echo=True)
        self._conversation = Conversation(program) if program.hello else None
        if program.hello or self.calling.whole_pixels:
            return program, Pixels(program.rect, float(self.calling.whole_pixels), self.calling.whole_pixels)
        with program.twin() as twin:
            return program, measured(twin.ask, twin.rect)
