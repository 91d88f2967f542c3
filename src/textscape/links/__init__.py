"""Links between documents: finding them, and the graph that they make."""
