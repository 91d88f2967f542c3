"""Making a collection: index each segment, fit a model on a sample, place each segment."""
