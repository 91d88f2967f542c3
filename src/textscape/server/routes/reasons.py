"""Why two documents, or the selected ones, are together."""

from fastapi import APIRouter
from pydantic import BaseModel

from textscape.reports.reasons import Reasons
from textscape.server.schemas import Preview
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["reasons"])


class Explanation(BaseModel):
    reasons: Reasons
    # The two documents, if two were asked about, and those of `reasons.elsewhere`.
    pair: list[Preview]
    strays: list[Preview]


@router.get("/reasons")
def reasons(
    collection: Served, selected: Selecting, a: str | None = None, b: str | None = None
) -> Explanation:
    """The words that tie the documents with the ids `a` and `b` or, without them, the selection."""
    ids = [id for id in (a, b) if id is not None]
    found = collection.explain(*ids) if ids else collection.explain(within=selected.mask)

    def previews(rows: list[int]) -> list[Preview]:
        return list(map(Preview.of, collection.documents(rows, " ".join(found.words[:3]))))

    return Explanation(
        reasons=found,
        pair=previews([collection.row_of(id) for id in ids]),
        strays=previews([stray.row for stray in found.elsewhere]),
    )
