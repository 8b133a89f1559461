"""The language server behind `zhlm lsp`. Only `protocol` needs pygls."""
