"""The recipe that builds the bundled models."""
