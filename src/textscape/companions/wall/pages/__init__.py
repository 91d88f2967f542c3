"""The wall's pages, rendered on the server."""
