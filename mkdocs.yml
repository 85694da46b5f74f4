site_name: cribscore
site_description: Cribbage for Python
site_dir: build/manual
exclude_docs: |
  *.py
  __pycache__/
# The whole site's build puts the app in place of this page.
not_in_nav: app/index.md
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
extra_javascript: [copying.js]
markdown_extensions:
  - md_in_html
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }
plugins:
  - search:
      # A dot too, so that score_hand is a word of cribscore.score_hand.
      separator: '[\s\-.,()]+'
  - mkdocstrings:
      custom_templates: docs/templates
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: true
            # In this order, since the second works on the constructors that the first writes.
            extensions: [dataclasses, docs/tools/linking.py]
            signature_crossrefs: true
            show_source: true
            show_bases: false
            show_attribute_values: false
            separate_signature: true
            show_signature_annotations: true
            merge_init_into_class: true
            members_order: source
            filters: ["!^_"]
            docstring_section_style: list
            line_length: 72
nav:
  - Home: index.md
  - For players:
      - The app: using-the-app.md
      - What to throw: discards.md
      - Check a deal or a game: checking.md
      - Play to the board: position.md
      - Play and review a game: playing.md
      - Other games: other-games.md
      - Run a club night: club.md
      - Average cribs: crib-tables.md
  - For programmers:
      - Quick start: start.md
      - How cribbage is scored: scoring.md
      - Recipes: recipes.md
      - Run and serve games: games.md
      - Compare bots: duels.md
      - Self-play and learning: learning.md
  - For analysts:
      - Spreadsheets: spreadsheets.md
      - Arrays and frames: arrays.md
      - Studies: studies.md
  - Reference:
      - Glossary: glossary.md
      - The rules: rules.md
      - What works where: what-works-where.md
      - Card notation: notation.md
      - The command: command.md
      - Saved data: records.md
      - Python API:
          - Every name: api/index.md
          - Conventions and promises: api/conventions.md
          - Which function for a throw?: api/throws.md
          - Cards and scoring: api/scoring.md
          - Games: api/game.md
          - Discards and strategy: api/strategy.md
          - Arrays and learning: api/batch.md
          - Bots, duels, clubs and pictures: api/bots.md
      - Speed and strength: performance.md
      - Methods: methods.md
      - Architecture: architecture.md
