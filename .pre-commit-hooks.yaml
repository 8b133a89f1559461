- id: zhlm-check
  name: zhlm check
  description: Find spelling errors in Chinese text.
  entry: zhlm check
  language: python
  types_or: [markdown, rst, plain-text]
  require_serial: true
