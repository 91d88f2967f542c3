"""Small products that share the package. The core imports none of them, nor one another."""
