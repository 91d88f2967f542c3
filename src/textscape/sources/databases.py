"""Reads the result of a SQL query, through SQLAlchemy."""

import os
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from textscape.errors import TextscapeError, missing_extra
from textscape.sources import names
from textscape.sources.addresses import PASSWORD_PARAMETER, Address
from textscape.sources.batch import Batch
from textscape.sources.memory import batches_of_records
from textscape.sources.options import ReadOptions

if TYPE_CHECKING:
    from sqlalchemy import URL, Connection

PASSWORD_VARIABLE = "TEXTSCAPE_DB_PASSWORD"
_DRIVERS = {
    **dict.fromkeys(("mysql", "mariadb"), "mysql+pymysql"),
    **dict.fromkeys(("postgres", "postgresql"), "postgresql+psycopg"),
    "sqlite": "sqlite",
}
_READ_ONLY = {
    **dict.fromkeys(("mysql", "mariadb"), "SET SESSION TRANSACTION READ ONLY"),
    "postgresql": "SET TRANSACTION READ ONLY",
    "sqlite": "PRAGMA query_only = ON",
}


def read_database(
    source: Address | Path, options: ReadOptions, notes: list[str]
) -> Iterator[Batch]:
    """The rows of the query, or of the only table. The session is read-only."""
    return batches_of_records(_rows(source, options.query), str(source), unit="row")


def _rows(source: Address | Path, query: str | None) -> Iterator[dict[str, Any]]:
    try:
        import sqlalchemy
    except ImportError:
        raise missing_extra("Reading a database", "sql") from None
    url = _url(source)
    try:
        engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
        with engine.connect() as connection:
            connection.exec_driver_sql(_READ_ONLY[url.get_backend_name()])
            query = query or _only_table(connection, source)
            # Without parameters, a % or a colon in the query is only itself.
            connection.execution_options(stream_results=True, no_parameters=True)
            result = connection.exec_driver_sql(query)
            columns: list[str] = []
            for name in result.keys():  # noqa: SIM118
                columns.append(names.unused(name, columns))
            for row in result:
                yield dict(zip(columns, map(_plain, row), strict=True))
        return
    except ImportError:
        raise missing_extra("Reading this database", "sql") from None
    except (sqlalchemy.exc.SQLAlchemyError, TypeError, UnicodeError) as error:
        reason = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
    # Raised out here, the error holds no reference to the driver's, which may know the password.
    if url.password:
        reason = reason.replace(url.password, "***")
    raise TextscapeError(f"{source} cannot be read: {reason}. Check the address and --query.")


def _url(source: Address | Path) -> "URL":
    import sqlalchemy

    if isinstance(source, Path):
        return sqlalchemy.URL.create("sqlite", database=str(source))
    scheme, _, rest = source.url.partition("://")
    if (backend := scheme.lower().partition("+")[0]) not in _DRIVERS:
        raise TextscapeError(
            f"Cannot read {scheme}:// addresses. Give one that starts with http, https, "
            f"{', '.join(_DRIVERS)}."
        )
    parameter = PASSWORD_PARAMETER.search(rest)
    rest = PASSWORD_PARAMETER.sub("", rest)
    # The last @ ends the login, so a password may hold any character.
    login = backend != "sqlite" and re.match(r"(?s)([^:/?]*)(?::(.*))?@", rest)
    try:
        driver = scheme if "+" in scheme else _DRIVERS[backend]
        url = sqlalchemy.make_url(f"{driver}://{rest[login.end() :] if login else rest}")
    except (sqlalchemy.exc.ArgumentError, ValueError):
        raise TextscapeError(
            f"The address is malformed. Write it as {backend}://user:password@host:port/database."
        ) from None
    if backend == "sqlite":
        if not Path(url.database or "").is_file():  # Connecting would create it.
            raise TextscapeError(f"There is no database file {url.database}. Check the path.")
        return url
    user, password = (unquote(part or "") for part in (login.groups() if login else ("", "")))
    password = unquote(parameter[1]) if parameter else password
    return url.set(username=user or None, password=password or os.environ.get(PASSWORD_VARIABLE))


def _only_table(connection: "Connection", source: Address | Path) -> str:
    import sqlalchemy

    tables = sqlalchemy.inspect(connection).get_table_names()
    if len(tables) != 1:
        raise TextscapeError(
            f"{source} has the tables {', '.join(tables[:40]) or '(none)'}. Say what to read, as "
            f'in --query "select * from {tables[0] if tables else "posts"}".'
        )
    return f"select * from {connection.dialect.identifier_preparer.quote(tables[0])}"


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == int(value) else float(value)
    return value
