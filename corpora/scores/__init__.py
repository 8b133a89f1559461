"""Scripts that measure the bundled models."""
