site_name: cribscore
site_description: Cribbage for Python
exclude_docs: |
  *.py
  __pycache__/
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
theme:
  name: material
  font: false
  icon:
    logo: material/cards-playing
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      toggle: { icon: material/weather-night, name: Use dark colours }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      toggle: { icon: material/weather-sunny, name: Use light colours }
extra_css: [extra.css]
markdown_extensions:
  - md_in_html
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            show_attribute_values: false
            separate_signature: true
            show_signature_annotations: true
            merge_init_into_class: true
            members_order: source
            filters: ["!^_", "!^outlook$"]
            docstring_section_style: list
            line_length: 72
hooks: [docs/site.py, docs/copying.py]
nav:
  - Home: index.md
  - For players:
      - The app: using-the-app.md
      - What to throw: discards.md
      - Check a deal: checking.md
      - Play to the board: position.md
      - Play and review a game: playing.md
      - Three, four and five-card: other-games.md
      - Average cribs: crib-tables.md
  - For programmers:
      - Quick start: start.md
      - Run and serve games: games.md
      - Compare bots: duels.md
      - Self-play and learning: learning.md
  - For analysts:
      - Spreadsheets: spreadsheets.md
      - Arrays and frames: arrays.md
      - Study every deal: every-deal.md
      - Keeps and opponents: keeps-and-opponents.md
  - Reference:
      - Glossary: glossary.md
      - The rules: rules.md
      - Card notation: notation.md
      - The command: command.md
      - Saved data: records.md
      - Python API:
          - Overview and promises: api/index.md
          - Cards and scoring: api/scoring.md
          - Games: api/game.md
          - Discards and strategy: api/strategy.md
          - Arrays and learning: api/batch.md
          - Bots, duels and pictures: api/bots.md
      - Speed and strength: performance.md
      - Methods: methods.md
      - Architecture: architecture.md
