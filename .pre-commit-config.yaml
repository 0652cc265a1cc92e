# The hooks use the tools that `./run test` installs, so run that once first.
# Their versions are in requirements/lock.txt and package-lock.json.
repos:
  - repo: local
    hooks:
      - id: ruff
        name: ruff
        language: system
        entry: ./run python -m ruff check --fix --force-exclude
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        language: system
        entry: ./run python -m ruff format --force-exclude
        types: [python]
        require_serial: true
      - id: mypy
        name: mypy
        language: system
        entry: ./run python -m mypy
        types: [python]
        pass_filenames: false
      - id: import-linter
        name: import-linter
        language: system
        entry: ./run python -c "import sys; from importlinter.cli import lint_imports; sys.exit(lint_imports())"
        types: [python]
        pass_filenames: false
      - id: eslint
        name: eslint
        language: system
        entry: npm run --silent lint
        types: [javascript]
        pass_filenames: false
      - id: tsc
        name: tsc
        language: system
        entry: npm run --silent types
        types_or: [javascript, ts]
        pass_filenames: false
