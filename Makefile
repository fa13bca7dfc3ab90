# Each target first sees to a tmux to embed. The rest is plain cargo.

.PHONY: review install test lint tmux

PYTHON = $(shell git ls-files '*.py')
TYPED = $(shell git ls-files '*.py' ':!:tests/*' ':!:*/test_*.py')
SCRIPTS = .ci/run vendor-tmux/stage $(shell git ls-files '*.sh')

# Builds Klaub and opens a review, of this checkout or of REPO.
review: tmux
	cargo build --release --locked
	cd "$(or $(REPO),.)" && cargo run --quiet --release --locked --manifest-path "$(CURDIR)/Cargo.toml" -- review

install: tmux
	cargo install --locked --path .

test: tmux
	cargo test --locked

lint: tmux
	cargo fmt --check
	cargo clippy --all-targets --locked -- -D warnings
	ruff check --no-cache $(PYTHON)
	ruff format --no-cache --check $(PYTHON)
	$(if $(TYPED),mypy --strict --cache-dir /dev/null $(TYPED))
	shellcheck $(SCRIPTS)

tmux:
	@vendor-tmux/stage
