PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench soak trials reference wheels champion

play: .venv/installed
	@$(BIN)/gloam

# Many tests start a process. Where Python is told to keep no bytecode, each would compile it all.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q agents apps components engine systems
	$(BIN)/pytest -q -n 2 -rfEs

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright

bench: .venv/installed-dev
	$(BIN)/python benchmarks/run.py

soak: .venv/installed-dev
	$(BIN)/python tests/soak.py

trials: .venv/installed-dev
	$(BIN)/python tests/trials.py

reference: .venv/installed
	$(BIN)/python docs/make_reference.py
	$(BIN)/python docs/make_api.py

champion: .venv/installed
	$(BIN)/pip install --quiet --editable ".[train]"
	$(BIN)/python training/champion.py --out assets/agents/champion.npz

wheels: $(BIN)/uv
	$(BIN)/python tests/wheels.py

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet uv

# An environment that `uv run` made has no pip, and running venv over it adds one.
$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing Gloam into .venv ..."
	@$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/installed
