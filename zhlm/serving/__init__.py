"""Servers: the language server for editors, and the HTTP server with its page."""
