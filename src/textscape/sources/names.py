"""What a column's name says about its part, however the name is written."""

import re
import unicodedata

# The likeliest first, in English and then in other widely written languages.
_NAMES = {
    "text": "text fulltext body content contents review comment comments message tweet post "
    "abstract article document description feedback transcript sentence paragraph passage "
    "response answer question plot lyrics narrative summary notes note inhalt kommentar texte "
    "contenu commentaire texto contenido comentario текст 内容 正文 本文",
    "title": "title headline subject heading summary name titel betreff titre titulo заголовок "
    "标题 タイトル",
    "id": "id docid documentid uuid guid identifier",
    "date": "date datetime timestamp published publishedat pubdate created createdat createdutc "
    "createdon posted postedat sent time datum fecha data дата 日期 日付 "
    "timestampms ts updated updatedat day year",
    "label": "label labels class category sentiment target topic genre intent newsgroup polarity "
    "labelname labeltext classname classindex kategorie categorie categoria категория 类别",
}
_RANKS = {
    role: {name: rank for rank, name in enumerate(names.split())} for role, names in _NAMES.items()
}
_USUAL = frozenset(" ".join(_NAMES.values()).split())
_WRAPPER = re.compile(r"\.(?:rendered|\$\w+)$")  # as WordPress and MongoDB wrap a plain value
_SUFFIX = 100  # "review_text" ranks below every plain name


def key(name: str) -> str:
    """The same for "Created At", "created_at" and "createdAt"."""
    return "".join(_words(name)) or name


def rank(name: str, role: str) -> int | None:
    """How surely the name means this part: 0 is surest, and None is not at all."""
    ranks, words = _RANKS[role], _words(_WRAPPER.sub("", name))
    if (plain := ranks.get("".join(words))) is not None:
        return plain
    # A user_id is not the document's id, nor a user_name its title.
    # The last word of a survey's question says little.
    if role == "id" or not words or words[-1] in ("name", "data") or name.endswith("?"):
        return None
    last = ranks.get("date" if words[0] == "date" else words[-1])
    return None if last is None else _SUFFIX + last


def is_known(name: str) -> bool:
    """Whether this is one of the usual names, with nothing added."""
    return key(name) in _USUAL


def unused(name: str, taken: list[str]) -> str:
    """The name, numbered if it is taken."""
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 3))
    return name if name not in taken else next(other for other in numbered if other not in taken)


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain).casefold())
