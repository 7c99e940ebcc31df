# make test-browser    drives the page in headless Chromium and Firefox; FILTER=word picks tests
# make lint-web        type-checks the page's JavaScript, and lints it and those tests

.PHONY: test-browser lint-web

# Debian keeps its modules in NODE_PATH, and only Debian's own node knows to look.
test-browser:
	@scripts/setup build browser
	@+$(SUBMAKE) build/sanitized/decant
	@DECANT=build/sanitized/decant NODE_PATH=/usr/share/nodejs timeout 1200 \
	    node tests/pipeline/ui/browser/run.js "$(FILTER)"

lint-web:
	@scripts/setup web
	@tsc --checkJs --strict --noEmit --project $(WEB)
	@NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 $(WEB) tests
	@echo "Lint found nothing in the JavaScript."
