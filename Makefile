# make run [ARGS="plaza --camera off"]   install what is missing, build the game and play
# make test                              install what is missing and run every check; each is also a target below
# make dist [BUILDS="server windows"]    install what is missing and build the archives into dist
# make api                               list the public names, flags, keys and scripts' functions anew, and check them against the release
# make soak [SOAK=30m]                   play at random through the real window, and check that nothing leaks
# make pictures [NAMES="play glass"]     remake the pictures in docs

LINT_VERSION := v2.12.2
LINT := .tools/$(LINT_VERSION)/golangci-lint

# The packages that start goroutines. Without OpenCV, their race build takes seconds instead of minutes.
CONCURRENT := ./facetrack/... ./plugins/headtrack/... ./internal/platform/speaker ./internal/net/transport/...

# Outside plugins, each a module of its own, which ./... does not reach.
EXAMPLES := $(patsubst %/go.mod,%,$(wildcard examples/*/go.mod))

# This takes in Homebrew's keg of OpenCV 4.
export PKG_CONFIG_PATH := $(shell . scripts/opencv.sh && echo "$$PKG_CONFIG_PATH")

.PHONY: run test soak api dist pictures packages format lint builds tests race examples
.NOTPARALLEL:

run:
	@scripts/install-packages run
	@scripts/build bin
	bin/flinch $(ARGS)

test: packages format lint builds tests race examples

dist:
	@scripts/install-packages dist
	scripts/dist $(BUILDS)

api:
	go test -tags nocv -count 1 -run TestWhatWasReleasedIsKept ./cmd/flinch -record
	go test -tags nocv -count 1 -run TestTheReferenceIsCurrent ./plugins/scripts -update

SOAK ?= 30m

soak: packages
	go test ./e2e -run Soak -v -count 1 -timeout 0 -soak $(SOAK)

pictures: packages
	scripts/pictures $(NAMES)

packages:
	@scripts/install-packages test

format:
	@files=$$(gofmt -l .) && test -z "$$files" || { echo "Run gofmt -w on:" $$files >&2; exit 1; }

lint: $(LINT)
	go vet ./...
	$(LINT) run ./...

builds:
	go build -tags nocv ./...
	CGO_ENABLED=0 go build ./...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build ./...

tests:
	go test ./...

race:
	go test -race -tags nocv $(CONCURRENT)
	go test -race -tags nocv -run 'Load|GoesOnDrawing' ./states
	go test -race -tags nocv -run SideBySide ./internal/host

examples: $(LINT)
	@for module in $(EXAMPLES); do \
		echo "Checking $$module"; \
		(cd "$$module" && go vet ./... && "$(CURDIR)/$(LINT)" run ./... && go test ./...) || exit 1; \
	done

$(LINT):
	@echo "Building golangci-lint $(LINT_VERSION) into .tools. This happens once."
	GOBIN="$(CURDIR)/.tools/$(LINT_VERSION)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
