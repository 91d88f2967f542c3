"""How long work tells whoever is waiting. This one tells nobody; the CLI's draws bars."""


class Progress:
    def stage(self, name: str, steps: int | None = None) -> None:
        """A new stage begins, of so many steps if that is known."""

    def advance(self, steps: int = 1) -> None:
        """Some steps of the stage are done."""

    def note(self, message: str) -> None:
        """Something that the user should read."""
