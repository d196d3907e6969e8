PYTHON ?= python3
BIN := .venv/bin
RUN := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: run test lint docs wheel oldest install

run: .venv/.run  ## Solve a Dogfight, learn it, compare the two, and write a report
	$(BIN)/flyer solve stormhawk valkyrie
	$(BIN)/flyer train configs/ppo.yaml --out $(RUN)
	$(BIN)/flyer report stormhawk valkyrie --run $(RUN) --out $(RUN)/report.html

test: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

docs: .venv/.dev  ## Write the generated tables and the playthroughs again
	$(BIN)/python scripts/generate_docs.py
	$(BIN)/python scripts/playthroughs.py

wheel: .venv/.dev  ## Install a wheel and a git URL outside the checkout, and use them
	scripts/check_install.sh

oldest:  ## Try the lowest version of every dependency that pyproject.toml allows
	PYTHON=$(PYTHON) scripts/check_oldest.sh

install: .venv/.dev

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e ".[train,report]"
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	$(BIN)/pip install -q -c constraints.txt --no-deps openapi-python-client  # it asks for older typer and httpx than it needs
	touch $@ .venv/.run
