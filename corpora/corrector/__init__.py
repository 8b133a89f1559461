"""The recipes of the corrector's files. Their steps are in language.py, context.py and build.py."""
