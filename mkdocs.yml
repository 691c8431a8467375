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
            filters: ["!^_"]
            inherited_members: true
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
  - Start:
      - index.md
      - games/gallery.md
      - glossary.md
  - Your own board:
      - guides/boards.md
      - guides/special-squares.md
      - guides/own-game.md
      - guides/print.md
      - guides/odds.md
  - Your own rules:
      - guides/house-rules.md
      - guides/own-rule.md
      - guides/plugins.md
      - guides/own-ruleset.md
  - Your own program:
      - guides/your-game.md
      - guides/multiplayer.md
      - guides/languages.md
      - guides/dice.md
      - guides/saves.md
      - guides/pictures.md
      - guides/table.md
  - Programs that play:
      - guides/bots.md
      - guides/hints.md
      - guides/learning.md
  - Games:
      - games/snakes-and-ladders.md
      - games/standard-odds.md
      - games/ludo.md
      - games/ludo-family.md
      - games/ludo-german.md
      - games/ludo-danish.md
      - games/ludo-indian.md
      - games/ludo-rush.md
      - games/ludo-two-dice.md
      - games/parchis.md
      - games/parcheesi.md
      - games/game-of-the-goose.md
      - games/royal-game-of-ur.md
      - games/yut-nori.md
      - games/pachisi.md
  - Reference:
      - reference/config.md
      - reference/command-line.md
      - reference/events.md
      - reference/save-format.md
      - reference/limits.md
      - reference/compatibility.md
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
