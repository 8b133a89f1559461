"""The HTTP server behind `zhlm serve`: a page for writers, and LanguageTool's API."""
