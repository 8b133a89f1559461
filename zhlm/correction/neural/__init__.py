"""The second opinion of a masked language model."""
