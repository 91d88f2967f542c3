"""A graph as GraphML or GEXF, with the names, sizes, colours and positions that Gephi reads."""

import re
from collections.abc import Iterator
from colorsys import hls_to_rgb
from pathlib import Path
from xml.sax.saxutils import escape

import polars as pl

from textscape.errors import TextscapeError
from textscape.store.disk import replacing

# XML has no way to hold these, so they are spelled out, which keeps distinct ids distinct.
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_GRAPHML_TYPES = {
    "label": "string",
    "cluster": "int",
    "cluster_name": "string",
    "pagerank": "double",
    "x": "float",
    "y": "float",
    "size": "float",
    "r": "int",
    "g": "int",
    "b": "int",
}
_GEXF_TYPES = {"cluster": "integer", "cluster_name": "string", "pagerank": "double"}


def save_graph(nodes: pl.DataFrame, edges: pl.DataFrame, path: Path) -> None:
    write = {".graphml": _graphml, ".gexf": _gexf}.get(path.suffix.lower())
    if not write:
        raise TextscapeError(
            f'Cannot tell a format from "{path.name}". End the name in .graphml or .gexf.'
        )
    with replacing(path) as staged, staged.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.writelines(f"{line}\n" for line in write(_drawn(nodes), edges))


def _drawn(nodes: pl.DataFrame) -> pl.DataFrame:
    """In Gephi's terms, where y runs upwards and a node is some units wide."""
    clusters = nodes["cluster"].unique().sort()
    colours = [hls_to_rgb(place / len(clusters), 0.55, 0.6) for place in range(len(clusters))]
    scale, rank = 20 * max(nodes.height, 100) ** 0.5, pl.col("pagerank")
    return nodes.with_columns(
        *(
            pl.col("cluster")
            .replace_strict(
                clusters, [round(255 * it[at]) for it in colours], return_dtype=pl.Int32
            )
            .alias(channel)
            for at, channel in enumerate("rgb")
        ),
        x=pl.col("x") * scale,
        y=pl.col("y") * -scale,
        size=2 + 18 * (rank / rank.max()).sqrt(),
    )


def _graphml(nodes: pl.DataFrame, edges: pl.DataFrame) -> Iterator[str]:
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for name, kind in _GRAPHML_TYPES.items():
        yield f'<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>'
    yield '<key id="kind" for="edge" attr.name="kind" attr.type="string"/>'
    yield '<graph edgedefault="directed">'
    for node in _records(nodes):
        data = "".join(f'<data key="{name}">{node[name]}</data>' for name in _GRAPHML_TYPES)
        yield f'<node id="{node["id"]}">{data}</node>'
    for edge in _records(edges):
        yield (
            '<edge source="{source}" target="{target}"><data key="kind">{kind}</data></edge>'
        ).format_map(edge)
    yield "</graph></graphml>"


def _gexf(nodes: pl.DataFrame, edges: pl.DataFrame) -> Iterator[str]:
    space = "http://www.gexf.net/1.2draft"
    yield f'<gexf xmlns="{space}" xmlns:viz="{space}/viz" version="1.2">'
    yield '<graph defaultedgetype="directed" mode="static"><attributes class="node">'
    for name, kind in _GEXF_TYPES.items():
        yield f'<attribute id="{name}" title="{name}" type="{kind}"/>'
    # Gephi gives an edge's own `kind` another meaning, so ours is its label.
    yield "</attributes><nodes>"
    for node in _records(nodes):
        values = "".join(f'<attvalue for="{name}" value="{node[name]}"/>' for name in _GEXF_TYPES)
        yield (
            '<node id="{id}" label="{label}"><attvalues>{values}</attvalues>'
            '<viz:color r="{r}" g="{g}" b="{b}"/><viz:position x="{x}" y="{y}" z="0"/>'
            '<viz:size value="{size}"/></node>'
        ).format(values=values, **node)
    yield "</nodes><edges>"
    for number, edge in enumerate(_records(edges)):
        yield '<edge id="{}" source="{source}" target="{target}" label="{kind}"/>'.format(
            number, **edge
        )
    yield "</edges></graph></gexf>"


def _records(table: pl.DataFrame) -> Iterator[dict[str, str]]:
    """Each row with its cells as XML text, which is safe in an attribute too."""
    for record in table.iter_rows(named=True):
        yield {
            name: escape(_ILLEGAL.sub(lambda it: f"\\u{ord(it[0]):04x}", str(cell)), _ENTITIES)
            for name, cell in record.items()
        }
