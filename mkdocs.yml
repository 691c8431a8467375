site_name: boardrace
site_description: Rules for dice race games.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, navigation.footer]
  palette:
    primary: teal

markdown_extensions:
  - attr_list
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/reference.py]
            filters: ["!^_", "^__(call|version)__$"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Start: index.md
  - Play or print a board:
      - guides/play.md
      - guides/table.md
      - guides/questions.md
      - guides/boards.md
      - guides/pictures.md
      - guides/house-rules.md
      - guides/languages.md
  - Put a game in your program:
      - guides/your-game.md
      - guides/larger-game.md
      - guides/multiplayer.md
      - guides/saves.md
      - guides/dice.md
  - Make a new game:
      - guides/own-game.md
      - guides/own-rule.md
      - guides/plugins.md
      - guides/own-ruleset.md
  - Study a game's odds:
      - guides/odds.md
      - guides/bots.md
      - guides/learning.md
  - Rules of the games:
      - games/gallery.md
      - games/snakes-and-ladders.md
      - games/ludo.md
      - games/ludo-family.md
      - games/game-of-the-goose.md
      - games/royal-game-of-ur.md
      - games/yut-nori.md
      - games/pachisi.md
      - games/juego-de-la-oca.md
      - games/petits-chevaux.md
      - games/aeroplane-chess.md
      - games/chowka-bara.md
      - reference/rulings.md
  - Reference:
      - reference/config.md
      - reference/files.md
      - reference/command-line.md
      - reference/events.md
      - reference/observations.md
      - reference/notation.md
      - reference/save-format.md
      - reference/limits.md
      - reference/compatibility.md
      - glossary.md
      - API:
          - reference/api/boardrace.md
          - reference/api/snakes.md
          - reference/api/ludo.md
          - reference/api/race-game.md
          - reference/api/events.md
          - reference/api/languages.md
          - reference/api/bots.md
          - reference/api/analysis.md
          - reference/api/race.md
          - reference/api/plugins.md
          - reference/api/testing.md
          - reference/api/rl.md
  - Project:
      - figures.md
      - architecture.md
