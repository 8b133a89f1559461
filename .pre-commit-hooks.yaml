- id: zhlm-check
  name: zhlm check
  description: Find spelling errors in Chinese text.
  entry: zhlm check
  language: python
  require_serial: true  # zhlm uses all cores itself
  files: &files |
    (?xi)
    (^|/)(readme|changelog|license|makefile|dockerfile)$ |
    \.(
      txt|text|md|markdown|mkd|mdown|qmd|rmd|mdx|html|htm|xhtml|jinja|njk|ejs|hbs|xml|
      vue|svelte|rst|rest|tex|ltx|po|pot|srt|vtt|docx|json|jsonc|jsonl|ipynb|yaml|yml|
      toml|ini|cfg|properties|py|pyi|pyw|pyx|pxd|js|mjs|cjs|json5|jsx|ts|mts|cts|tsx|c|
      h|cc|cpp|cxx|hh|hpp|cu|m|mm|cs|java|kt|kts|scala|groovy|gradle|go|rs|swift|dart|
      rb|php|pl|pm|lua|r|jl|hs|sh|bash|zsh|ps1|bat|cmd|sql|css|scss|less|proto|cmake|
      mk|csv|tsv|ndjson|adoc|asciidoc|org|typ|ass|ssa
    )(\.(gz|xz|bz2))?$

- id: zhlm-check-neural
  name: zhlm check
  description: The same, with the extra that `neural = true` in the settings needs.
  entry: zhlm check
  language: python
  additional_dependencies: [".[neural]"]
  require_serial: true
  files: *files
