version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    # misspell has no locale on purpose: prose is British, but APIs say "color" and "center".
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Only the type checker reads a privileged.Access; see internal/base/privileged.
      - linters: [unused]
        text: '(Access|grants) is unused'
    presets:
      - std-error-handling # closing a file that was only read, and printing

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
