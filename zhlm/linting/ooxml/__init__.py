"""Word documents (ECMA-376): their text, and copies with tracked changes and comments."""
