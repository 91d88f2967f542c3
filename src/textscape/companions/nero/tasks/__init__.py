"""The NEAT paper's test problems."""
