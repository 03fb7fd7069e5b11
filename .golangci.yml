version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    depguard:
      rules:
        binary:
          files: ["${base-path}/ecs/**", "${base-path}/internal/**", "${base-path}/wasm/**", "!$test"]
          deny:
            - { pkg: fmt$, desc: it would bloat the binary }
            - { pkg: reflect$, desc: it would bloat the binary }
            - { pkg: os$, desc: it would bloat the binary }
            - { pkg: encoding/json, desc: JSON belongs to the browser }
            - { pkg: net/http, desc: fetching belongs to the browser }
        library:
          files: ["${base-path}/ecs/**"]
          deny:
            - { pkg: syscall/js, desc: the library also runs natively }
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # This package is reached only through //go:wasmexport, which the linter does not count as a use.
      - path: ^wasm/hot/
        linters: [unused]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
