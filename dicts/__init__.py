"""The bundled models; LICENSES.md gives their sources."""
