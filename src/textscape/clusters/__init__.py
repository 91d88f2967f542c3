"""The cluster tree and the clusters' names."""
