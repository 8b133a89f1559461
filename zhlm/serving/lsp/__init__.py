"""The language server behind `zhlm lsp`."""
