PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test check bench stress pictures messages app installer wheels system

run: .venv/compiled system
	$(BIN)/python main.py $(FILE)

test: $(READY) system
	$(BIN)/python -c "import tests.conftest as c; c.engine.compiled()"
	$(BIN)/pytest -q -n 2 --dist worksteal

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.messages --check

bench: $(READY) system
	$(BIN)/python -m tests.benchmarks $(ONLY)

stress: $(READY) system
	LEAFWISE_WALK_STEPS=1000 LEAFWISE_WALKS=12 $(BIN)/pytest -q -n 2 tests/gui/test_random_walk.py

pictures: $(READY) system
	$(BIN)/python -m tests.pictures

messages: $(READY)
	$(BIN)/python -m tests.messages $(NEW)

app: $(READY) system
	$(BIN)/pip install -q -c .ci/constraints.txt -e ".[build]"
	$(BIN)/pyinstaller --noconfirm --log-level WARN resources/leafwise.spec
	$(BIN)/python -m tests.frozen dist/leafwise

installer: $(READY)
	$(BIN)/python -m resources.packaging.installer

wheels: $(READY)
	$(BIN)/pip install -q -c .ci/constraints.txt uv
	$(BIN)/python -m resources.packaging.wheels

$(READY): pyproject.toml .ci/constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c .ci/constraints.txt -e ".[dev]"
	$(BIN)/python -m compileall -q core gui
	touch $@

# Once, so that the first window is as quick as any later one.
.venv/compiled: $(READY)
	@echo "Compiling the search, which takes half a minute."
	$(BIN)/python -m core.tree.engine
	touch $@

# Qt's system libraries, on Debian and Ubuntu.
system: $(READY)
	@missing=$$($(BIN)/python -m gui.startup); \
	if [ -z "$$missing" ] || ! command -v apt-get >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ]; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $$missing; \
	else echo "Qt needs system libraries. Run: sudo apt-get install $$missing"; fi
