"""Where each document goes on the map."""
