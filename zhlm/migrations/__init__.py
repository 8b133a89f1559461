"""All that opens what an earlier release saved. tests/fixtures holds a sample of each thing that must keep opening.

`modules` finds what old pickles name, `states` brings their attributes up to date, and `correctors` converts files.
"""
