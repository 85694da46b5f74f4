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
  features:
    - navigation.tabs
    - navigation.tabs.sticky
    - navigation.sections
    - navigation.footer
    - content.code.copy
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
  - attr_list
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
            heading_level: 2
            show_root_heading: true
            show_root_full_path: true
            # In this order, since the second works on the constructors that the first writes.
            extensions: [dataclasses, docs/tools/linking.py]
            signature_crossrefs: true
            show_source: true
            show_overloads: false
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
  - Library:
      - Home: index.md
      - Quick start: start.md
      - How cribbage is scored: scoring.md
      - Recipes: recipes.md
      - Games:
          - Keep score of a real game: scorekeeper.md
          - Run and serve games: games.md
          - Compare bots: duels.md
          - Self-play and learning: learning.md
      - Analysis:
          - Arrays and frames: arrays.md
          - Studies: studies.md
  - API:
      - Every name: api/index.md
      - Conventions and promises: api/conventions.md
      - Cards and scoring:
          - api/cards.md
          - api/hands.md
          - api/play.md
          - api/scores.md
          - api/errors.md
      - Discards:
          - api/throws.md
          - api/discards.md
          - api/keeps.md
      - Games:
          - api/game.md
          - api/scorekeeper.md
          - api/rules.md
          - api/view.md
          - api/moves.md
          - api/players.md
          - api/deals.md
          - api/matches.md
          - api/events.md
      - Strategy:
          - api/chances.md
          - api/advice.md
          - api/checks.md
          - api/reviews.md
          - api/bots.md
          - api/duels.md
      - Arrays:
          - api/batch.md
          - api/table.md
          - api/batch-games.md
          - api/env.md
      - Clubs and output:
          - api/club.md
          - api/pictures.md
  - App:
      - The app: using-the-app.md
  - Command:
      - The command: command.md
      - What to throw: discards.md
      - Check a deal or a game: checking.md
      - Play to the board: position.md
      - Play and review a game: playing.md
      - Other games: other-games.md
      - Run a club night: club.md
      - Spreadsheets: spreadsheets.md
  - Look up:
      - Glossary: glossary.md
      - The rules: rules.md
      - Card notation: notation.md
      - Average cribs: crib-tables.md
      - What works where: what-works-where.md
      - Saved games and data: records.md
      - Speed and strength: performance.md
      - Methods: methods.md
      - Architecture: architecture.md
