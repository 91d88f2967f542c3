"""`textscape verse`: help with lyrics, and poems found in any texts."""

from cyclopts import App, Group

from textscape.cli import verse_lyrics, verse_poems

app = App(name="verse", help="Help with lyrics, and poems found in any texts.")

for _title, _commands in {"Lyrics": verse_lyrics.COMMANDS, "Poems": verse_poems.COMMANDS}.items():
    _panel = Group.create_ordered(_title)
    for _place, _command in enumerate(_commands):
        app.command(_command, group=_panel, sort_key=_place)
