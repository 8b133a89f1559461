"""The spelling linter behind `zhlm check`."""
