"""A filter that picks one piece of a view's result, such as a topic or a branch."""

from typing import Self

import numpy as np
from pydantic import BaseModel, ValidationError

from textscape.collection import Collection
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Offsets
from textscape.server import routes
from textscape.server.selection import Selection, Selector


class Pick(BaseModel):
    """It holds all that the result was made from, so an address means the same when reopened."""

    id: int
    selection: Selection = Selection()

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            reason = error.errors()[0]["msg"]
            raise TextscapeError(f"A filter in the address cannot be read: {reason}.") from error

    def within(self, collection: Collection) -> Bools:
        return Selector(collection, routes.parts()).resolve(self.selection).mask


def mask_of(collection: Collection, rows: Offsets) -> Bools:
    mask = np.zeros(len(collection), np.bool_)
    mask[rows] = True
    return mask
