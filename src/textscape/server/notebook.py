"""The workbench in a notebook's cell."""

from contextlib import ExitStack

from textscape.collection import Collection
from textscape.server.app import assemble
from textscape.server.guards import new_token
from textscape.server.loopback import running

# A cell's result may be collected while its frame is still in use.
_OPEN: set["Workbench"] = set()


class Workbench:
    """A server on loopback, behind a token, that runs until `close` or the end of the kernel."""

    def __init__(self, collection: Collection, height: int) -> None:
        token, self._height, self._stack = new_token(), int(height), ExitStack()
        origin = self._stack.enter_context(running(assemble(collection, token, framed=True)))
        self.url = f"{origin}{token}/"
        _OPEN.add(self)

    def close(self) -> None:
        self._stack.close()
        _OPEN.discard(self)

    def __repr__(self) -> str:
        return f"<Workbench at {self.url}>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe src="{self.url}" title="Textscape" width="100%" height="{self._height}" '
            'style="border: 0"></iframe>'
        )
