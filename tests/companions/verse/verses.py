"""Made-up lines whose rhymes and metres are known."""

from datetime import datetime, timedelta

WORDS = [
    ("night", "light", "kite"), ("rain", "train", "chain"), ("sea", "tree", "key"),
    ("moon", "spoon", "tune"), ("hill", "mill", "bill"), ("snow", "crow", "dough"),
    ("bell", "shell", "smell"), ("gate", "plate", "freight"), ("coat", "boat", "note"),
]  # fmt: skip
OPENINGS = {
    "iambic pentameter": ("The sailor sang a song about the", "A farmer walked across to find the"),
    "anapaestic trimeter": ("The sailor was watching the", "A farmer had spoken of"),
    "anapaestic dimeter": ("The sailor had", "A farmer with"),
    "none": ("Yesterday everybody remembered strange",),
}
METRE_OF = {
    f"{opening} {word}": metre
    for metre, openings in OPENINGS.items()
    for opening in openings
    for family in WORDS
    for word in family
}


def posts(texts=METRE_OF):
    start = datetime(2024, 3, 1)
    return [
        {"text": text, "author": f"writer{at}", "date": start + timedelta(hours=at)}
        for at, text in enumerate(texts)
    ]
